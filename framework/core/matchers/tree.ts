import { relative } from 'node:path'
import type { RunnerTask } from 'vitest'
import { formatDuration, RidealongError } from '../../shared/errors.ts'
import { escapeRegex } from '../../shared/escape-regex.ts'
import { alignTree } from '../../shared/tree/align.ts'
import { asFragment, matchesTree } from '../../shared/tree/match.ts'
import type { TemplateText, TreeNode, TreeTemplate } from '../../shared/tree/node.ts'
import { parseTemplate } from '../../shared/tree/parse.ts'
import { renderTemplate, renderTree, toTemplate } from '../../shared/tree/render.ts'
import { writeWhole } from '../files/write-whole.ts'
import { checkOptionNames } from '../options/arguments.ts'
import { migrated } from '../options/playwright-config.ts'
import { patternWithoutSecrets } from '../secrets/pattern.ts'
import type { Assertable } from '../steps/assertable.ts'
import { assertionFailure, type MatcherCall } from './define.ts'
import { howToWrite, readSnapshot, snapshotPath, updateMode, writeInlineSnapshot } from './snapshot-files.ts'
import { templatePath } from './snapshot-templates.ts'

export interface TreeMatchOptions {
  /** A file in `__snapshots__/<spec file>/` that holds the tree, such as `cart.aria.yml`. */
  name?: string
  /** How long to retry, in milliseconds. By default the test's `timeout` option, 5 s. */
  timeout?: number
}

/** Where a tree is kept. */
interface Store {
  place: string
  yaml: string | undefined
  write(yaml: string): void | Promise<void>
}

async function storeOf(
  call: MatcherCall<Assertable>,
  inline: string | undefined,
  name: string | undefined,
): Promise<Store> {
  const templated =
    inline === undefined && migrated.project && templatePath(call.state.task as RunnerTask, { kind: 'aria', name })
  if (name === undefined && !templated) {
    return {
      place: 'in the spec',
      yaml: inline?.trim() ? inline : undefined,
      write: (yaml) => writeInlineSnapshot(call, yaml, inline),
    }
  }
  const path = templated || snapshotPath(call.state, /\.ya?ml$/.test(name!) ? name! : `${name}.aria.yml`)
  const yaml = (await readSnapshot(path))?.toString()
  return { place: `at ${relative(process.cwd(), path)}`, yaml, write: (text) => writeWhole(path, `${text}\n`) }
}

/** A snapshot is a file like any other, so a text with a secret in it becomes a pattern that leaves that part open. */
function withoutSecrets(node: TreeTemplate): TreeTemplate {
  const safe = (text: TemplateText): TemplateText => {
    if (typeof text !== 'string') return text
    const regex = patternWithoutSecrets(text)
    if (regex !== undefined) return { regex }
    // Written as it is, a path such as /shop/ would be read back as a pattern that fits any URL with "shop" in it.
    return /^\/.+\/$/.test(text) ? { regex: `^${escapeRegex(text)}$` } : text
  }
  return {
    ...node,
    name: node.name && safe(node.name),
    props: node.props && Object.fromEntries(Object.entries(node.props).map(([key, text]) => [key, safe(text)])),
    children: node.children.map((child) => ('text' in child ? { text: safe(child.text) } : withoutSecrets(child))),
  }
}

function toSnapshot(tree: TreeNode, old?: TreeTemplate): string {
  const aligned = old && alignTree(tree, old)
  const template = aligned?.children.length && matchesTree(tree, aligned) ? aligned : toTemplate(asFragment(tree))
  return renderTemplate(withoutSecrets(template)) || '- /children: equal'
}

/** A Playwright config may say how strictly the top of each tree is matched. */
function withUsualChildren(yaml: string): string {
  const children = migrated.project?.expect.toMatchAriaSnapshot?.children
  const indent = /^( *)-/m.exec(yaml)?.[1]
  if (!children || indent === undefined || new RegExp(`^${indent}- /children:`, 'm').test(yaml)) return yaml
  return `${yaml.trimEnd()}\n${indent}- /children: ${children}`
}

function noTree(): Error {
  const remedy = 'Run with -u to have the tree written there. `- /children: equal` stands for an empty one.'
  return new RidealongError('InvalidArgument', 'the tree to look for is empty, and any page would match it', remedy)
}

export async function toMatchTree(
  call: MatcherCall<Assertable>,
  ...args: (string | TreeMatchOptions)[]
): Promise<void> {
  const { subject, negate, title, state } = call
  // Vitest writes an inline snapshot after the options, where a person would put it before them.
  const inline = args.find((arg) => typeof arg === 'string')
  const options = args.find((arg) => typeof arg !== 'string')
  checkOptionNames('toMatchTree()', options, ['name', 'signal', 'timeout'])
  if (args.length > 0 && typeof args[0] !== 'object' && !inline?.trim() && updateMode(state) !== 'all') throw noTree()
  if (migrated.project?.ignoreSnapshots) return subject.scope.note('Not compared, because of `ignoreSnapshots`.')
  const timeout = subject.scope.timeoutOf(options)
  const store = await storeOf(call, inline, options?.name)
  const write = (yaml: string): Promise<void> => subject.scope.beforeBaseline().then(() => store.write(yaml))

  if (store.yaml === undefined) {
    if (negate) throw new RidealongError('InvalidArgument', '.not.toMatchTree() needs a tree to look for')
    if (updateMode(state) === 'none') {
      throw assertionFailure(`${title} has no tree ${store.place}`, [
        howToWrite('Run the test locally, or with -u, and commit it.'),
      ])
    }
    return write(toSnapshot(await subject.steadyTree(timeout)))
  }

  const template = parseTemplate(withUsualChildren(store.yaml))
  if (!/^\s*[^\s#]/m.test(store.yaml)) {
    if (negate || updateMode(state) !== 'all') throw noTree()
    return write(toSnapshot(await subject.steadyTree(timeout)))
  }
  const { met, received, note } = await subject.check({ is: 'tree', template }, { negate, timeout })
  if (met) return
  const summary = `${title} was not met within ${formatDuration(timeout)}`
  const tree = received as TreeNode | undefined
  if (!tree) throw assertionFailure(summary, [note ?? 'No element matches it.'])
  if (negate) throw assertionFailure(summary, ['The tree still matches:', renderTree(tree)])
  if (updateMode(state) === 'all') return write(toSnapshot(tree, template))

  const expected = renderTemplate(template)
  const aligned = renderTemplate(alignTree(tree, template))
  throw assertionFailure(summary, [note], { expected, actual: aligned === expected ? renderTree(tree) : aligned })
}
