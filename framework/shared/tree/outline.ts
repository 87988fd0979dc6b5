import type { TreeNode } from './node.ts'

const CONTROLS = new Set(
  `button canvas checkbox combobox generic link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider
  spinbutton switch tab textbox treeitem`.split(/\s+/),
)
/** They say where one is, or what has happened. */
const SIGNPOSTS = new Set(['heading', 'alert', 'status', 'dialog', 'alertdialog', 'iframe'])
const AREAS = new Set(['banner', 'navigation', 'main', 'contentinfo', 'form', 'search', 'menu', 'listitem', 'row'])

export function nodesOf(root: TreeNode): TreeNode[] {
  return [root, ...root.children.flatMap((child) => (typeof child === 'string' ? [] : nodesOf(child)))]
}

function prune(node: TreeNode | string): TreeNode[] {
  if (typeof node === 'string') return []
  const inner = node.children.flatMap(prune)
  if (CONTROLS.has(node.role) || SIGNPOSTS.has(node.role)) {
    // Its text is its value or its message.
    const text =
      inner.length === 0 ? nodesOf(node).flatMap(({ children }) => children.filter((it) => typeof it === 'string')) : []
    return [{ ...node, children: text.length > 0 && !(node.name && node.role === 'link') ? [text.join(' ')] : inner }]
  }
  const holdsOnlyLink = node.role === 'listitem' && inner.length === 1 && inner[0]!.role === 'link'
  const isKept =
    inner.length > 0 && !holdsOnlyLink && (AREAS.has(node.role) || (node.name !== '' && node.role !== 'cell'))
  return isKept ? [{ ...node, children: inner }] : inner
}

/** What can be acted on, with the headings, messages and areas that tell it apart. */
export function controlsOf(root: TreeNode): TreeNode {
  return { role: 'fragment', name: '', children: prune(root) }
}
