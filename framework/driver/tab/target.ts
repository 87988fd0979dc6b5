import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import type { Assertable } from '../../core/steps/assertable.ts'
import type { Scope } from '../../core/steps/scope.ts'
import type { Aim } from '../../shared/protocol/actions.ts'
import type { FrameTarget } from '../../shared/protocol/commands/frame.ts'
import type { ContentMethod, Params, Result } from '../../shared/protocol/commands/index.ts'
import { holdsForNone, type CheckOptions, type Condition, type Verdict } from '../../shared/protocol/conditions.ts'
import type { Reading } from '../../shared/protocol/readings.ts'
import { describeQuery, type Query, type QueryStep } from '../../shared/query.ts'
import type { Point, TreeNode } from '../../shared/tree/node.ts'
import { placed } from './inner-queries.ts'
import { expandRef } from './refs.ts'
import type { Tab } from './tab.ts'

/** The key under which a page or a locator keeps its target. */
export const TARGET: unique symbol = Symbol('target')

/** The commands of actions and assertions. */
const GUARDED = new Set<ContentMethod>(['element.act', 'element.aim', 'element.check'])

export function targetOf(subject: unknown): Target | undefined {
  return typeof subject === 'object' && subject !== null && TARGET in subject ? (subject[TARGET] as Target) : undefined
}

/** A query in a tab: what a locator, or with an empty query a page, sends its commands to. */
export class Target implements Assertable {
  /** The debugger's, which notes where each step of a locator is written, and may mend it. */
  static onExtend: ((query: Query) => void) | undefined

  constructor(
    readonly tab: Tab,
    readonly query: Query,
    /** The frame that the query starts from; by default the top one. */
    readonly frame?: number,
    /** The name that a spec has given it. */
    readonly label?: string,
  ) {}

  get scope(): Scope {
    return this.tab.scope
  }

  get description(): string {
    const source = describeQuery(this.query) || 'page'
    return this.label === undefined ? source : `${JSON.stringify(this.label)} (${source})`
  }

  extend(...steps: QueryStep[]): Target {
    const fromTop = this.query.length === 0 && !this.frame
    const expanded = steps.flatMap((step, i) => expandRef(this.tab, step, fromTop && i === 0))
    const query = expanded.reduce((outer, step) => [...outer, ...placed(outer, step)], this.query)
    Target.onExtend?.(query)
    return new Target(this.tab, query, this.frame)
  }

  /** Sends one command. `verb` begins its title: `click`, `read the text of`. */
  send<M extends ContentMethod>(
    verb: string,
    method: M,
    params: Params<M>,
    options?: TimeoutOptions & Pick<FrameTarget, 'ifNoFrame' | 'noWaitAfter'> & { force?: boolean },
  ): Promise<Result<M>> {
    const { tab, query, frame } = this
    const title = `${verb} ${this.description}`
    const { ifNoFrame, noWaitAfter } = options ?? {}
    const send = (timeout: number, cancelKey?: string): Promise<Result<M>> =>
      tab.inFrame(method, { query, frame, title, timeout, ifNoFrame, noWaitAfter, cancelKey }, params)
    const timeout = tab.timeoutOf(options)
    return tab.guard && GUARDED.has(method) && !options?.force ? tab.guard.run(timeout, send) : send(timeout)
  }

  /** Runs `body` as a step named after `verb` and this target. */
  step<T>(verb: string, body: () => Promise<T>): Promise<T> {
    return this.scope.step(`${verb} ${this.description}`, body, 'action', undefined, this)
  }

  aim(verb: string, aim: Aim, options: TimeoutOptions): Promise<Point> {
    return this.send(verb, 'element.aim', { aim }, options)
  }

  read<T>(verb: string, reading: Reading, options?: TimeoutOptions & { ifNoFrame?: T }): Promise<T> {
    return this.step(verb, () => this.send(verb, 'element.read', { reading }, options) as Promise<T>)
  }

  async check(condition: Condition, { negate, timeout }: CheckOptions): Promise<Verdict> {
    const ifNoFrame = holdsForNone(condition) === !negate ? { met: true } : undefined
    const verdict = await this.send('check', 'element.check', { condition, negate }, { timeout, ifNoFrame })
    for (const secret of verdict.secrets ?? []) redactor.learn(secret)
    return verdict
  }

  steadyTree(timeout: number): Promise<TreeNode> {
    return this.send('read the tree of', 'element.tree', { steady: true }, { timeout })
  }
}
