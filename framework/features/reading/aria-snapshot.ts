/** The accessibility tree in the two forms that Playwright gives it. */
import { checkOptionNames } from '../../core/options/arguments.ts'
import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { oneOf } from '../../core/steps/waits.ts'
import type { Target } from '../../driver/tab/target.ts'
import { asFragment } from '../../shared/tree/match.ts'
import type { Box, NodeStates, TreeNode } from '../../shared/tree/node.ts'
import { renderTree, statesShown } from '../../shared/tree/render.ts'
import { checkedNumber } from '../input/gestures.ts'
import { treeWithRefs } from './tree.ts'

export interface AriaSnapshotOptions extends TimeoutOptions {
  /** With `ai`, each node has a ref and iframes are read too, as in `tree()`. By default `default`. */
  mode?: 'ai' | 'default'
  /** How many levels below the top one are shown. By default all. */
  depth?: number
  /** Adds where each element is in its frame's viewport. By default false. */
  boxes?: boolean
}

/** One node of `ariaSnapshotJSON()`. States that are off are left out. */
export interface AriaNode extends NodeStates {
  /** Its ARIA role. */
  role: string
  /** Its accessible name. */
  name?: string
  /** The text, where that is all that the node holds. */
  text?: string
  /** The nodes and texts inside it. */
  children?: (AriaNode | string)[]
  /** Where a link leads. */
  url?: string
  /** A field's placeholder. */
  placeholder?: string
  /** Its short name, for `locator('aria-ref=…')`. */
  ref?: string
  /** Where it is in the viewport. */
  box?: Box
}

const VERB = 'read the tree of'

function isOnlyText({ children }: TreeNode): boolean {
  return children.length === 1 && typeof children[0] === 'string'
}

function pruned(node: TreeNode, levels: number): TreeNode {
  if (isOnlyText(node)) return node
  const children = levels < 0 ? [] : node.children
  return { ...node, children: children.map((child) => (typeof child === 'string' ? child : pruned(child, levels - 1))) }
}

function read<T>(
  target: Target,
  options: AriaSnapshotOptions,
  format: (root: TreeNode, refs: boolean) => T,
): Promise<T> {
  return target.step(VERB, async () => {
    checkOptionNames('ariaSnapshot()', options, ['boxes', 'depth', 'mode', 'signal', 'timeout'])
    const { boxes, depth, mode = 'default' } = options
    const refs = oneOf(mode, ['ai', 'default'], 'mode') === 'ai'
    const root = await (refs
      ? treeWithRefs(target, options, boxes)
      : target.send(VERB, 'element.tree', { steady: false, boxes }, options))
    return format(depth ? pruned(asFragment(root), checkedNumber('depth', depth, 0)) : root, refs)
  })
}

export function ariaSnapshot(target: Target, options: AriaSnapshotOptions = {}): Promise<string> {
  return read(target, options, (root, refs) => renderTree(root, { refs, boxes: options.boxes, required: true }))
}

function toJson(node: TreeNode, refs: boolean): AriaNode {
  const { role, name, props, ref, box } = node
  const states = statesShown(node, { refs, required: true })
  const children = node.children.map((child) => (typeof child === 'string' ? child : toJson(child, refs)))
  return {
    role,
    ...(name && { name }),
    ...Object.fromEntries(states.map((state) => [state, node[state]])),
    ...props,
    ...(ref && { ref }),
    ...(box && { box }),
    ...(isOnlyText(node) ? { text: children[0] as string } : children.length > 0 && { children }),
  }
}

export function ariaSnapshotJson(target: Target, options: AriaSnapshotOptions = {}): Promise<AriaNode[]> {
  return read(target, options, (root, refs) =>
    asFragment(root).children.map((child) =>
      typeof child === 'string' ? { role: 'text', text: child } : toJson(child, refs),
    ),
  )
}
