import { expect, test } from 'vitest'
import type { QueryStep } from '../../shared/query.ts'
import type { TreeNode } from '../../shared/tree/node.ts'
import { nodesBelow, resolveInTree, type Dialect } from '../../shared/tree/resolve.ts'
import { Chain } from './chain.ts'
import { QUERY } from './finder.ts'

class Plain extends Chain<Plain> {
  protected extend(...steps: QueryStep[]): Plain {
    return new Plain([...this[QUERY], ...steps])
  }
}

const node = (role: string, name: string, ...children: TreeNode[]): TreeNode => ({ role, name, children })
const tree = node(
  'fragment',
  '',
  node('group', 'Fruit', node('text', 'Apple'), { ...node('rect', 'Basket'), selected: true }),
  node('group', 'Trees', node('text', 'Apple tree'), node('text', 'Oak')),
)
const dialect: Dialect<TreeNode> = {
  select: () => [],
  hasRole: ({ role }, wanted) => role === wanted,
  isText: ({ role }) => role === 'text',
  textOf: (of) => [of, ...nodesBelow(of)].flatMap(({ role, name }) => (role === 'text' ? name : [])).join(' '),
}
const root = new Plain([])

test.for([
  [root.getByText('apple'), ['Apple', 'Apple tree']],
  [root.getByText('Apple', { exact: true }), ['Apple']],
  [root.getByRole('group', { name: 'Trees' }).getByRole('text').last(), ['Oak']],
  [root.getByRole('rect', { selected: false }), []],
  [root.getByRole('group').filter({ hasNotText: 'Oak' }), ['Fruit']],
  [root.getByRole('group').filter({ has: root.getByRole('rect') }), ['Fruit']],
  [root.getByText('Oak').or(root.getByLabel('Basket')), ['Basket', 'Oak']],
  [root.getByText('Apple').and(root.getByText('tree')), ['Apple tree']],
  [root.getByRole('text').nth(3), []],
] as const)('%s', ([locator, names]) => {
  expect(resolveInTree(locator[QUERY], tree, dialect).map(({ name }) => name)).toEqual(names)
})
