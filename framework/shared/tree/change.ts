/** What an action has done to a tree, in the form that an assertion needs. */
import type { Query, QueryStep } from '../query.ts'
import { toLocatorPattern } from '../text-pattern.ts'
import { asFragment, type TreeChild } from './match.ts'
import type { NodeStates, TreeNode } from './node.ts'
import { nodesOf } from './outline.ts'
import { splitVolatile } from './volatile.ts'

/** A node that is new or has changed, or that leads to one. */
export interface ChangedNode extends NodeStates {
  role: string
  name: string
  children: (ChangedNode | ChangedText)[]
  ref?: string
  /** `new` goes for all that is below it too. `context` is as it was, and tells its row from the others. */
  how?: 'new' | 'renamed' | 'state' | 'context'
  /** Its name before. */
  was?: string
  /** `getByRole` finds it alone: by its role, or by that and its name. */
  unique?: 'role' | 'name'
}

export interface ChangedText {
  text: string
  was?: string
  how?: 'context'
}

export interface TreeChange {
  /** A fragment, cut down to what is new. */
  tree?: ChangedNode
  /** Each of these found something before, and finds nothing now. */
  gone?: Query[]
}

export const ROW_ROLES: ReadonlySet<string> = new Set(['row', 'listitem', 'article', 'treeitem'])
const AREA_ROLES: ReadonlySet<string> = new Set(
  'alertdialog banner complementary contentinfo dialog form main navigation region tabpanel'.split(' '),
)
const TOGGLES = ['checked', 'pressed', 'selected', 'expanded'] as const
const MAX_NODES = 300
/** Past `MAX_NODES`, only these are kept. */
const TELLING = new Set(['heading', 'status', 'alert'])

const signatures = new WeakMap<TreeNode, string>()

function signatureOf(child: TreeChild): string {
  if (typeof child === 'string') return `"${child}`
  let signature = signatures.get(child)
  if (signature === undefined) {
    const states = TOGGLES.map((state) => (child[state] ? state : '')).join('')
    signature = `${child.role}"${child.name}"${states}(${child.children.map(signatureOf).join('\n')})`
    signatures.set(child, signature)
  }
  return signature
}

function textsOf(child: TreeChild): string[] {
  if (typeof child === 'string') return [child]
  if (child.role === 'button' || child.role === 'checkbox') return []
  return child.children.length > 0 ? child.children.flatMap(textsOf) : child.name ? [child.name] : []
}

/** The children of `list` that `others` lacks, counting repeats. */
function lacking(list: TreeChild[], others: TreeChild[]): Set<number> {
  const spare = new Map<string, number>()
  for (const other of others) spare.set(signatureOf(other), (spare.get(signatureOf(other)) ?? 0) + 1)
  const indexes = new Set<number>()
  for (const [index, child] of list.entries()) {
    const count = spare.get(signatureOf(child)) ?? 0
    if (count > 0) spare.set(signatureOf(child), count - 1)
    else indexes.add(index)
  }
  return indexes
}

/** The first text of `child` that `other` lacks, or for choice the first such that lasts. */
function telling(child: TreeChild, other: TreeChild): TreeChild {
  if (typeof child === 'string' || typeof other === 'string') return child
  const own = [...lacking(child.children, other.children)].map((i) => child.children[i]!).filter((it) => textsOf(it)[0])
  const part = own.find((it) => /\p{L}/u.test(textsOf(it)[0]!) && isStable(textsOf(it)[0]!)) ?? own[0]
  return part === undefined ? child : { ...child, children: [part] }
}

/** Of the same children in another order, the first two neighbours that were the other way round. Others prove nothing. */
function swapped(before: TreeChild[], after: TreeChild[]): [index: number, child: TreeChild][] {
  const places = new Map<string, number[]>()
  for (const [i, child] of before.entries())
    if (!places.get(signatureOf(child))?.push(i)) places.set(signatureOf(child), [i])
  const old = after.map((child) => places.get(signatureOf(child))!.shift()!)
  const i = old.findIndex((place, n) => place > (old[n + 1] ?? Infinity))
  const [first, second] = [after[i], after[i + 1]]
  if (first === undefined || second === undefined) return []
  return [
    [i, telling(first, second)],
    [i + 1, telling(second, first)],
  ]
}

/** A page that draws itself anew makes new elements, so the same element is only the best sign of the same node. */
function takeCounterpart(child: TreeChild, left: TreeChild[]): TreeChild | undefined {
  const alike = (old: TreeChild): boolean => {
    if (typeof child === 'string' || typeof old === 'string') return typeof child === typeof old
    if (old.role !== child.role) return false
    if (ROW_ROLES.has(child.role)) return textsOf(old)[0] === textsOf(child)[0]
    return old.name === child.name || old.children.length + child.children.length === 0
  }
  const isSame = (old: TreeChild): boolean =>
    typeof old !== 'string' && typeof child !== 'string' && child.ref !== undefined && old.ref === child.ref
  const index = left.some(isSame) ? left.findIndex(isSame) : left.findIndex(alike)
  return index < 0 ? undefined : left.splice(index, 1)[0]
}

class Comparison {
  readonly removed: TreeNode[] = []
  readonly #areas: TreeNode[]
  #budget = MAX_NODES

  constructor(after: TreeNode) {
    this.#areas = nodesOf(after).filter((node) => AREA_ROLES.has(node.role))
  }

  #head(node: TreeNode): ChangedNode {
    const head: ChangedNode = { role: node.role, name: node.name, children: [] }
    if (node.ref) head.ref = node.ref
    if (node.level && node.role === 'heading') head.level = node.level
    if (!AREA_ROLES.has(node.role)) return head
    const rivals = this.#areas.filter((other) => other !== node && other.role === node.role)
    const name = node.name.toLowerCase()
    if (rivals.length === 0) head.unique = 'role'
    else if (name && rivals.every((other) => !other.name.toLowerCase().includes(name))) head.unique = 'name'
    return head
  }

  #copy(child: TreeChild, telling = false): (ChangedNode | ChangedText)[] {
    const fits = this.#budget-- > 0
    if (typeof child === 'string') return fits || telling ? [{ text: child }] : []
    const kept = telling || (TELLING.has(child.role) && this.#budget > -20 * MAX_NODES)
    const children = child.children.flatMap((inner) => this.#copy(inner, kept))
    return fits || kept || children.length > 0 ? [{ ...this.#head(child), children }] : []
  }

  #whole(child: TreeChild, how: 'new' | 'context'): (ChangedNode | ChangedText)[] {
    return this.#copy(child).map((it) => ('role' in it ? { ...it, how } : how === 'context' ? { ...it, how } : it))
  }

  compare(before: TreeNode, after: TreeNode): ChangedNode | undefined {
    const [fresh, stale] = [lacking(after.children, before.children), lacking(before.children, after.children)]
    const left = [...stale].map((index) => before.children[index]!)
    const changed = after.children.map((child, index) => {
      if (!fresh.has(index)) return []
      const old = takeCounterpart(child, left)
      if (old === undefined) return this.#whole(child, 'new')
      if (typeof child === 'string') return [{ text: child, was: old as string }]
      return [this.compare(old as TreeNode, child) ?? []].flat()
    })
    this.removed.push(...left.filter((old) => typeof old !== 'string'))

    if (fresh.size + stale.size === 0) {
      for (const [i, child] of swapped(before.children, after.children)) changed[i] = this.#whole(child, 'new')
    }
    const key = ROW_ROLES.has(after.role) ? after.children.findIndex((child) => textsOf(child).length > 0) : -1
    if (changed[key]?.length === 0 && changed.flat().length > 0)
      changed[key] = this.#whole(after.children[key]!, 'context')

    const node: ChangedNode = { ...this.#head(after), children: changed.flat() }
    for (const state of TOGGLES) {
      if (!after[state] !== !before[state]) Object.assign(node, { [state]: after[state] ?? false, how: 'state' })
    }
    if (after.name !== before.name && after.name && node.children.length === 0) {
      return { ...node, how: 'renamed', was: before.name }
    }
    return node.how || node.children.length > 0 ? node : undefined
  }
}

function isStable(text: string): boolean {
  return text.length <= 80 && splitVolatile(text, { keepShortNumbers: true }).every((piece) => !piece.pattern)
}

function queryForGone(node: TreeNode, remaining: TreeNode[]): Query | undefined {
  const { role, name } = node
  const rivals = remaining.filter((other) => other.role === role)
  const lacks = (text: string, key: string): boolean => !text.toLowerCase().includes(key.toLowerCase())
  const step: QueryStep = { by: 'role', role }
  if (role.endsWith('dialog') && rivals.length === 0) return [step]
  if (ROW_ROLES.has(role)) {
    const key = textsOf(node).find((it) => isStable(it) && rivals.every((other) => lacks(signatureOf(other), it)))
    if (key === undefined) return undefined
    const pattern = toLocatorPattern(key)
    return role === 'row' ? [{ ...step, name: pattern }] : [step, { by: 'filter', hasText: pattern }]
  }
  if (name && isStable(name) && rivals.every((other) => lacks(other.name, name))) {
    return [{ ...step, name: toLocatorPattern(name) }]
  }
  for (const child of node.children) {
    const query = typeof child === 'string' ? undefined : queryForGone(child, remaining)
    if (query) return query
  }
  const [text] = node.children
  const isGone = typeof text === 'string' && isStable(text) && lacks(signatureOf(remaining[0]!), text)
  return isGone ? [{ by: 'text', pattern: toLocatorPattern(text) }] : undefined
}

/** What `after` has that `before` had not, and what has gone. Without `before`, the document is a new one. */
export function changeBetween(before: TreeNode | undefined, after: TreeNode): TreeChange {
  const root = asFragment(after)
  const comparison = new Comparison(root)
  const tree = comparison.compare(before ? asFragment(before) : { role: 'fragment', name: '', children: [] }, root)
  const remaining = comparison.removed.length > 0 ? nodesOf(root) : []
  const gone = comparison.removed.slice(0, 3).flatMap((node) => {
    const query = queryForGone(node, remaining)
    return query ? [query] : []
  })
  return { ...(tree && { tree }), ...(gone.length > 0 && { gone }) }
}

/** A name for the place of a changed child, which stays the same while a clock or a feed keeps changing it. */
export function placeOf(parent: ChangedNode, child: ChangedNode | ChangedText): string {
  return `${parent.ref ?? ''}>${'role' in child ? child.role : 'text'}`
}

export function placesIn(node: ChangedNode): string[] {
  return node.children.flatMap((child) => {
    if (child.how === 'context') return []
    return 'role' in child && child.how === undefined ? placesIn(child) : [placeOf(node, child)]
  })
}
