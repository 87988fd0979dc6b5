import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { refFor } from '../../driver/tab/refs.ts'
import type { Tab } from '../../driver/tab/tab.ts'
import type { Target } from '../../driver/tab/target.ts'
import { diffTrees, renderDiff } from '../../shared/tree/diff.ts'
import type { TreeNode } from '../../shared/tree/node.ts'
import { renderTree } from '../../shared/tree/render.ts'
import { inFrame, inspect } from './inspect.ts'

export interface TreeOptions extends TimeoutOptions {
  /** Only the lines that have changed since the last read of the same page or locator. */
  diff?: boolean
}

const VERB = 'read the tree of'
const lastRead = new WeakMap<Tab, Map<string, { tree: TreeNode; url: string }>>()

/** The tree with a ref on each node, and with the trees of its iframes in their places. */
export async function treeWithRefs(target: Target, options?: TimeoutOptions, boxes?: boolean): Promise<TreeNode> {
  const root = await inspect(target, VERB, 'tree', { boxes }, options)
  const frames: [TreeNode, string][] = []
  const name = (node: TreeNode | string): void => {
    if (typeof node === 'string') return
    if (node.ref && node.role === 'iframe') frames.push([node, node.ref])
    node.ref &&= refFor(target, node.ref)
    node.children.forEach(name)
  }
  name(root)
  await Promise.all(
    frames.map(async ([node, key]) => {
      const inner = await inFrame(target, key, (frame, wait) => treeWithRefs(frame, wait, boxes))
      if (inner instanceof Error) node.props = { unread: inner.code }
      else node.children = inner.children
    }),
  )
  return root
}

/** At the URL that its tab has now. */
export function hasBeenRead(target: Target): boolean {
  return lastRead.get(target.tab)?.get(target.description)?.url === target.tab.url
}

/** The tree now, and as it was at the last call for the same target. */
export function rereadTree(target: Target, options?: TimeoutOptions): Promise<{ now: TreeNode; before?: TreeNode }> {
  return target.step(VERB, async () => {
    const now = await treeWithRefs(target, options)
    const known = lastRead.get(target.tab) ?? new Map()
    const before = lastRead.get(target.tab)?.get(target.description)?.tree
    lastRead.set(target.tab, known.set(target.description, { tree: now, url: target.tab.url }))
    return { now, before }
  })
}

export async function tree(target: Target, { diff, ...options }: TreeOptions = {}): Promise<string> {
  const { now, before = '' } = await rereadTree(target, options)
  return diff ? renderDiff(diffTrees(before, now, { refs: true })) : renderTree(now, { refs: true })
}
