import { refFor } from '../../../driver/tab/refs.ts'
import { TARGET, type Target } from '../../../driver/tab/target.ts'
import { identify, inspect } from '../../../features/reading/inspect.ts'
import { readPage } from '../../../features/reading/read.ts'
import { rereadTree, tree as treeText, treeWithRefs } from '../../../features/reading/tree.ts'
import { Locator } from '../../../fixtures/page/locator.ts'
import { describeQuery } from '../../../shared/query.ts'
import type { TreeNode } from '../../../shared/tree/node.ts'
import { controlsOf, nodesOf } from '../../../shared/tree/outline.ts'
import { renderTree } from '../../../shared/tree/render.ts'
import { report, type LiveRun, type Output } from '../command-line/command.ts'
import { findElement } from '../live/acting.ts'
import { titleOf, type TargetFrame } from '../live/choose-tab.ts'
import { pageNaming, refIn, targetOf } from '../live/targets.ts'
import { paragraphs, placeFor, renderChange, shortened, titled, withNews, type InTab, type Limited } from './outcome.ts'

const MAX_FOUND = 20

export interface Part extends InTab, Limited {
  target?: string
}

export async function partOf(place: TargetFrame, { target }: Part): Promise<Target> {
  return target === undefined ? place.root : targetOf(place, target)
}

export interface Snapshot {
  url: string
  title: string
  tree: string
  text: string
}

export async function snapshot(place: TargetFrame, input: Part): Promise<Snapshot> {
  const part = await partOf(place, input)
  const [{ now }, reading] = [await rereadTree(part), await readPage(part)]
  // The text has the rest.
  return { ...reading, tree: renderTree(controlsOf(now), { refs: true }) }
}

export function renderSnapshot({ url, title, tree, text }: Snapshot, limit: Limited): string {
  return paragraphs(
    `${title}  ${url}`.trim(),
    titled('Tree', shortened(tree, limit)),
    titled('Text', shortened(text, limit)),
  )
}

export async function read(input: Part, run: LiveRun): Promise<Output> {
  return withNews(run, await snapshot(await placeFor(input, run), input), (safe) => renderSnapshot(safe, input))
}

export async function tree(input: Part & { controls?: boolean }, run: LiveRun): Promise<Output> {
  const place = await placeFor(input, run)
  const { now } = await rereadTree(await partOf(place, input))
  const data = {
    url: place.page.url(),
    title: await titleOf(place.page),
    tree: renderTree(input.controls ? controlsOf(now) : now, { refs: true }),
  }
  return withNews(run, data, (safe) => shortened(safe.tree, input) || 'The tree is empty.')
}

export async function diff(input: InTab & Limited, run: LiveRun): Promise<Output> {
  const { root } = await placeFor(input, run)
  return withNews(run, { diff: await treeText(root, { diff: true }) }, (safe) => renderChange(safe.diff, input))
}

export async function text(input: Part, run: LiveRun): Promise<Output> {
  const reading = await readPage(await partOf(await placeFor(input, run), input))
  return withNews(run, reading, (safe) => shortened(safe.text, input))
}

export async function html(input: Part, run: LiveRun): Promise<Output> {
  const part = await partOf(await placeFor(input, run), input)
  const markup = await part.step('read the HTML of', () => inspect(part, 'read the HTML of', 'html', {}))
  return report({ html: markup }, (safe) => shortened(safe.html, input))
}

export async function style(input: InTab & { target: string; properties?: string[] }, run: LiveRun): Promise<Output> {
  const verb = 'read the style of'
  const { target, locator, source } = await findElement(await placeFor(input, run), input.target, verb)
  const values = await inspect(target, verb, 'style', { names: input.properties ?? [] })
  return report({ locator: source, box: await locator.boundingBox(), style: values }, (safe) =>
    [safe.locator, ...Object.entries(safe.style).map(([name, value]) => `  ${name}: ${value}`)].join('\n'),
  )
}

export async function handlers(input: InTab & Limited & { target: string }, run: LiveRun): Promise<Output> {
  const found = await new Locator(await targetOf(await placeFor(input, run), input.target)).handlers()
  return report(found, (safe) => {
    const lines = safe.map(({ element, component, name, source }) => `${element} in ${component}  ${name}: ${source}`)
    return shortened(lines.join('\n'), input) || 'It has no React handlers, nor have its ancestors.'
  })
}

/** Loose text between other nodes is not their container's. */
function ownText({ name, children }: TreeNode): string {
  return [name, ...(children.every((child) => typeof child === 'string') ? children : [])].join(' ')
}

/** Words are looked for in the tree, and so in frames too. What is not there may be plain text, or a selector. */
async function search(place: TargetFrame, query: string): Promise<Target[]> {
  const { kind, name } = pageNaming(query) ?? { kind: undefined, name: query }
  const mentions = (node: TreeNode): boolean => ownText(node).toLowerCase().includes(name.toLowerCase())
  // A row has the words of its cells in its name. The innermost is meant.
  const fits = (node: TreeNode): boolean =>
    node.ref !== undefined && mentions(node) && (kind ? node.role === kind : !nodesOf(node).slice(1).some(mentions))
  const nodes = refIn(query) ? [] : nodesOf(await treeWithRefs(place.root)).filter(fits)
  if (nodes.length > 0) return nodes.map(({ ref }) => place.page[TARGET].extend({ by: 'ref', ref: ref! }))

  for (const text of kind || refIn(query) ? [query] : [`text:${query}`, query]) {
    const [found] = await Promise.allSettled([targetOf(place, text).then((target) => new Locator(target).all())])
    if (found.status === 'fulfilled' && found.value.length > 0) return found.value.map((each) => each[TARGET])
  }
  return []
}

export async function find(input: InTab & { query: string }, run: LiveRun): Promise<Output> {
  const all = await search(await placeFor(input, run), input.query)
  const matches = []
  for (const match of all.slice(0, MAX_FOUND)) {
    const { key, query, role, name } = await identify(match, 'identify')
    matches.push({ ref: refFor(match, key), role, name, locator: describeQuery(query, 'page') })
  }
  return report(
    { matches, total: all.length },
    (safe) => {
      const lines = safe.matches.map(
        ({ ref, role, name, locator }) => `${ref}  ${role} ${JSON.stringify(name)}  ${locator}`,
      )
      const more = safe.total > lines.length ? [`and ${safe.total - lines.length} more`] : []
      return [...lines, ...more].join('\n') || 'Nothing matches.'
    },
    all.length === 0 ? 1 : undefined,
  )
}
