/** Follows a locator's query through a tree that is at hand as data. */
import { RidealongError } from '../errors.ts'
import { describeQuery, type Query, type QueryStep } from '../query.ts'
import { matchesText } from '../text-pattern.ts'
import type { TreeNode } from './node.ts'

type QueryStepOf<By> = Extract<QueryStep, { by: By }>

/** What differs from one kind of tree to the next. */
export interface Dialect<N extends TreeNode> {
  /** The matches of a selector among `nodes`, which are in the tree's order. */
  select(selector: string, nodes: N[]): N[]
  hasRole(node: N, role: string): boolean
  /** All the text that the node shows, with its children's. */
  textOf(node: N): string
  /** Whether `getByText` may find it. */
  isText(node: N): boolean
}

/** Every node below `root`, in the tree's order. */
export function nodesBelow<N extends TreeNode>(root: N, found: N[] = []): N[] {
  for (const child of root.children) {
    if (typeof child === 'string') continue
    found.push(child as N)
    nodesBelow(child as N, found)
  }
  return found
}

function fitsRole<N extends TreeNode>(node: N, step: QueryStepOf<'role'>, dialect: Dialect<N>): boolean {
  const { by: _by, role, name, description: _ofPages, includeHidden: _hidden, ...states } = step
  if (!dialect.hasRole(node, role) || (name && !matchesText(node.name, name))) return false
  return Object.entries(states).every(
    ([state, wanted]) => wanted === undefined || (node[state as keyof typeof states] ?? false) === wanted,
  )
}

function passes<N extends TreeNode>(node: N, step: QueryStepOf<'filter'>, dialect: Dialect<N>): boolean {
  // A tree holds only what shows.
  if (step.visible === false) return false
  if (step.hasText && !matchesText(dialect.textOf(node), step.hasText)) return false
  if (step.hasNotText && matchesText(dialect.textOf(node), step.hasNotText)) return false
  if (step.has && resolveInTree(step.has, node, dialect).length === 0) return false
  return !step.hasNot || resolveInTree(step.hasNot, node, dialect).length === 0
}

function advance<N extends TreeNode>(step: QueryStep, current: N[], root: N, dialect: Dialect<N>): N[] {
  const below = (): N[] => [...new Set(current.flatMap((node) => nodesBelow(node)))]
  switch (step.by) {
    case 'role':
      return below().filter((node) => fitsRole(node, step, dialect))
    case 'text':
      return below().filter((node) => dialect.isText(node) && matchesText(dialect.textOf(node), step.pattern))
    case 'label':
    case 'altText':
    case 'title':
      return below().filter((node) => !dialect.isText(node) && node.name && matchesText(node.name, step.pattern))
    case 'testId':
      return below().filter(({ props }) => props?.testid !== undefined && matchesText(props.testid, step.pattern))
    case 'selector':
      return dialect.select(step.selector, below())
    case 'filter':
      return current.filter((node) => passes(node, step, dialect))
    case 'nth':
      return [current.at(step.index)].filter((node) => node !== undefined)
    case 'and': {
      const others = new Set(resolveInTree(step.query, root, dialect))
      return current.filter((node) => others.has(node))
    }
    case 'or': {
      const either = new Set([...current, ...resolveInTree(step.query, root, dialect)])
      return nodesBelow(root).filter((node) => either.has(node))
    }
    default:
      throw new RidealongError('InvalidSelector', `${describeQuery([step])} finds only elements of a web page`)
  }
}

/** The nodes that the query matches. An empty query matches the root. */
export function resolveInTree<N extends TreeNode>(query: Query, root: N, dialect: Dialect<N>): N[] {
  return query.reduce((current, step) => advance(step, current, root, dialect), [root])
}
