import { STATE_NAMES, type TemplateText, type TreeNode, type TreeTemplate } from './node.ts'

export type TreeChild = TreeNode | string
export type TemplateChild = TreeTemplate['children'][number]

export function matchesTemplateText(text: string, template: TemplateText): boolean {
  if (typeof template === 'string') return text === template
  // A path such as /docs/ reads as a regular expression too.
  return text === `/${template.regex}/` || new RegExp(template.regex).test(text)
}

/** Whether the node's own line fits, whatever its children are. */
export function matchesHead(node: TreeNode, template: TreeTemplate): boolean {
  if (template.role !== 'fragment' && template.role !== node.role) return false
  if (template.name !== undefined && !matchesTemplateText(node.name, template.name)) return false
  return STATE_NAMES.every((state) => template[state] === undefined || template[state] === (node[state] ?? false))
}

export function matchesChild(node: TreeChild, template: TemplateChild, deep = false): boolean {
  if ('text' in template) return typeof node === 'string' && matchesTemplateText(node, template.text)
  if (typeof node === 'string' || !matchesHead(node, template)) return false
  const props = Object.entries(template.props ?? {})
  if (!props.every(([key, text]) => matchesTemplateText(node.props?.[key] ?? '', text))) return false

  const mode = template.mode ?? (deep ? 'deep-equal' : 'contain')
  if (mode !== 'contain') {
    if (node.children.length !== template.children.length) return false
    return template.children.every((child, i) => matchesChild(node.children[i]!, child, mode === 'deep-equal'))
  }
  let found = 0
  for (const child of node.children) {
    if (found === template.children.length) break
    if (matchesChild(child, template.children[found]!)) found++
  }
  return found === template.children.length
}

/** Whether the template's top-level lines fit the children of `root` or of any node below it. */
export function matchesTree(root: TreeNode, template: TreeTemplate): boolean {
  const search = (node: TreeChild): boolean =>
    typeof node !== 'string' && (matchesChild(node, template) || node.children.some(search))
  // An empty template asks for an empty tree: found anywhere, it could never fail.
  if (template.children.length === 0) return asFragment(root).children.length === 0
  return search(asFragment(root))
}

export function asFragment(root: TreeNode): TreeNode {
  return root.role === 'fragment' ? root : { role: 'fragment', name: '', children: [root] }
}
