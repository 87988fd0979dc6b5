/** How the command line names an element of a native app, and what a spec would call it. */
import { RidealongError } from '../../../shared/errors.ts'
import type { Query } from '../../../shared/query.ts'
import { toLocatorPattern } from '../../../shared/text-pattern.ts'
import type { TreeNode } from '../../../shared/tree/node.ts'
import { nodesOf } from '../../../shared/tree/outline.ts'
import { splitNaming } from './targets.ts'

const REF = /^n\d+$/

function matching(nodes: TreeNode[], text: string): TreeNode[] {
  const byRef = nodes.filter(({ ref }) => ref === text)
  if (byRef.length > 0 || REF.test(text)) return byRef
  const { kind = 'text', name } = splitNaming(text) ?? { name: text }
  const ofKind = nodes.filter(({ role, ref }) => ref !== undefined && (kind === 'text' || role === kind))
  const whole = ofKind.filter((node) => node.name === name)
  return name && whole.length > 0
    ? whole
    : ofKind.filter((node) => node.name.toLowerCase().includes(name.toLowerCase()))
}

export function findNode(tree: TreeNode, text: string): { node: TreeNode; query: Query } {
  const nodes = nodesOf(tree)
  const [node, ...others] = matching(nodes, text)
  if (!node) {
    const code = REF.test(text) ? 'StaleRef' : 'ElementNotFound'
    throw new RidealongError(code, `the app shows no ${text} now`, 'Read `ridealong mac tree` again.')
  }
  if (others.length > 0) {
    const lines = [node, ...others].slice(0, 5).map(({ ref, role, name }) => `${ref}  ${role} ${JSON.stringify(name)}`)
    throw new RidealongError(
      'AmbiguousLocator',
      `${text} matches ${others.length + 1} elements`,
      ...lines,
      'Use a ref.',
    )
  }
  const alike = nodes.filter(({ role, name }) => role === node.role && (!node.name || name === node.name))
  const query: Query = [
    { by: 'role', role: node.role, name: node.name ? toLocatorPattern(node.name, true) : undefined },
  ]
  return { node, query: alike.length > 1 ? [...query, { by: 'nth', index: alike.indexOf(node) }] : query }
}
