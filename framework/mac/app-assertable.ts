import type { TimeoutOptions } from '../page/page-options.ts'
import type { CheckOptions, Condition, Verdict } from '../protocol/conditions.ts'
import { formatDuration, RidealongError } from '../protocol/errors.ts'
import { describeQuery, type Query } from '../protocol/query.ts'
import type { Assertable } from '../steps/assertable.ts'
import type { Scope } from '../steps/scope.ts'
import { matchesTree } from '../tree/match.ts'
import type { TreeNode, TreeTemplate } from '../tree/node.ts'
import { renderTree } from '../tree/render.ts'
import type { AppLink } from './link.ts'

export interface AppTreeOptions extends TimeoutOptions {
  /** Show each element's ref, for `getByRef`, and where the focus is. */
  refs?: boolean
  /** Include closed menus and whatever else is hidden. */
  includeHidden?: boolean
}

/** How long a tree must stay the same to count as steady. */
const QUIET = 100

function webOnly(condition: Condition): string | undefined {
  if (['values', 'classes', 'css', 'url'].includes(condition.is)) return condition.is
  return 'field' in condition && ['class', 'error'].includes(condition.field) ? condition.field : undefined
}

/** An app, or what a query matches in it, as the shared matchers see it. */
export class AppAssertable implements Assertable {
  readonly scope: Scope
  readonly description: string

  constructor(
    private readonly app: AppLink,
    private readonly query: Query,
  ) {
    this.scope = app.scope
    this.description = describeQuery(query) || app.id
  }

  async check(condition: Condition, { negate, timeout }: CheckOptions): Promise<Verdict> {
    const lacking = webOnly(condition)
    if (lacking) {
      const remedy = 'Assert on its text, value, state or attributes.'
      throw new RidealongError('Unsupported', `a native app has no "${lacking}" to assert on`, remedy)
    }
    if (condition.is === 'tree') return this.#checkTree(condition.template, { negate, timeout })
    return this.app.step(`check ${this.description}`, 'check', { query: this.query, condition, negate }, { timeout })
  }

  yaml({ refs, includeHidden, ...options }: AppTreeOptions = {}): Promise<string> {
    const title = `read the tree of ${this.description}`
    return this.scope.step(title, async () => {
      const { tree } = await this.app.step(title, 'tree', { query: this.query, includeHidden, one: true }, options)
      return renderTree(tree!, { refs })
    })
  }

  /** As it is now. */
  async nodes(): Promise<TreeNode> {
    return (await this.app.step(`read the tree of ${this.description}`, 'tree', { query: this.query, one: true })).tree!
  }

  async steadyTree(timeout: number): Promise<TreeNode> {
    const deadline = Date.now() + this.app.link.timeout({ timeout })
    let last = await this.#tree(undefined, timeout)
    do {
      const next = await this.#tree(last.digest, QUIET)
      if (next.tree && next.digest === last.digest) return next.tree
      last = next
    } while (Date.now() < deadline)
    const summary = `could not read ${this.description} within ${formatDuration(timeout)}`
    throw last.tree
      ? new RidealongError('Timeout', summary, 'Its tree keeps changing.')
      : new RidealongError('ElementNotFound', summary, 'Nothing in the app matches it.', last.note)
  }

  /** The one tree matcher is in TypeScript. The bridge still does the waiting: it answers when the tree has changed. */
  async #checkTree(template: TreeTemplate, { negate, timeout }: CheckOptions): Promise<Verdict> {
    const deadline = Date.now() + this.app.link.timeout({ timeout })
    let unlike: string | undefined
    for (;;) {
      const { tree, digest, note } = await this.#tree(unlike, Math.max(1, deadline - Date.now()))
      const met = tree !== undefined && matchesTree(tree, template) !== negate
      if (met || digest === unlike || Date.now() >= deadline) return { met, received: tree, note }
      unlike = digest
    }
  }

  #tree(unlike: string | undefined, timeout: number): Promise<{ tree?: TreeNode; digest: string; note?: string }> {
    return this.app.step(`read ${this.description}`, 'tree', { query: this.query, unlike }, { timeout })
  }
}
