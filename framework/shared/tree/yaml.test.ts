import fc from 'fast-check'
import { expect, test } from 'vitest'
import { normalizeSpace } from '../text-pattern.ts'
import { alignTree } from './align.ts'
import { matchesTree } from './match.ts'
import type { TreeNode } from './node.ts'
import { parseTemplate } from './parse.ts'
import { renderTemplate, renderTree } from './render.ts'

const node = (role: string, name = '', ...children: TreeNode['children']): TreeNode => ({ role, name, children })
const PAGE = node(
  'main',
  '',
  { ...node('heading', 'Order 17'), level: 1 },
  node('list', '', node('listitem', '', 'Tea'), node('listitem', '', 'Cups: 1.50')),
  { ...node('link', 'Help: me'), props: { url: '/help/' } },
  { ...node('checkbox', 'Gift'), checked: false },
)

test.for([
  ['- heading', true],
  ['- heading /Order \\d+/ [level=1]', true],
  ['- heading "Order"', false],
  ['- heading [level=2]', false],
  ['- listitem: Tea\n- listitem: /1\\.50$/', true],
  ['- listitem: "Cups: 1.50"\n- listitem: Tea', false],
  ['- heading\n- listitem', false],
  ['- list:\n  - /children: equal\n  - listitem: Tea', false],
  ['- \'link "Help: me"\':\n  - /url: /help/', true],
  ['- link /Help: .+/:\n  - /url: /other', false],
  ['- checkbox [checked]', false],
  ['\uFEFF  # a comment\r\n  - checkbox [checked=false] [disabled=false]\r\n', true],
  ['- listitem: ""', false],
  ['- listitem: |\n    Cups:\n    1.50\n- listitem', false],
  ['- list:\n  - listitem: Tea\n  - listitem: >-\n      Cups:\n      1.50', true],
  ['- listitem: "Cups:\n    1.50"', true],
  ['- listitem: Cups: 1.50', true],
  ['- listitem: Tea #2', false],
  ['\t- list:\n\t\t\t- listitem: "/Cups: \\d/"', true],
  ['- list:\n - listitem: Tea', true],
  ['- checkbox [invalid]', false],
  ['- checkbox [invalid=false]', true],
  ['', false],
] as const)('%j matches: %s', ([yaml, matches]) => {
  expect(matchesTree(PAGE, parseTemplate(yaml))).toBe(matches)
})

test.for([
  ['button', 'line 1 of the tree: each line starts with'],
  ['- list:\n  - button Save', 'line 2 of the tree: unexpected `Save`'],
  ['- button [cheked]', '[cheked] is none of'],
  ['- button /(/', 'Invalid regular expression'],
  ['- list: a\n  - listitem', 'already has a value'],
  ['- list:\n    - listitem\n  - listitem', 'does not line up'],
  [Array.from({ length: 300 }, (_, i) => `${' '.repeat(i)}- list:`).join('\n'), 'nested more than 200 deep'],
])('%j is refused', ([yaml, message]) => {
  expect(() => parseTemplate(yaml!)).toThrow(message)
})

test('aligning keeps what fits, shows what differs, and leaves out the rest', () => {
  const template = parseTemplate(
    '- heading /Order \\d+/\n- list:\n  - listitem: Tea\n  - listitem: Pots\n- checkbox [checked]',
  )
  expect(renderTemplate(alignTree(PAGE, template))).toBe(
    '- heading /Order \\d+/\n- list:\n  - listitem: Tea\n  - listitem: "Cups: 1.50"\n- checkbox [checked=false]',
  )
})

const text = fc
  .oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'a:# \'"\\/[]-(1'.split('')) }))
  .map(normalizeSpace)
const { tree } = fc.letrec<{ tree: TreeNode }>((tie) => ({
  tree: fc.record({
    role: fc.constantFrom('button', 'list'),
    name: text,
    checked: fc.constantFrom(true, false, 'mixed'),
    children: fc.array(fc.oneof({ maxDepth: 3 }, text.filter(Boolean), tie('tree')), { maxLength: 3 }),
  }),
}))

test('any tree matches its own YAML, which has no control character', () => {
  fc.assert(
    fc.property(tree, (root) => {
      const yaml = renderTree(root)
      expect(yaml).not.toMatch(/[^\P{Cc}\n]/u)
      expect(matchesTree(root, parseTemplate(`- /children: deep-equal\n${yaml}`))).toBe(true)
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('any text is read as a tree or refused by name', () => {
  const pieces = fc.array(
    fc.constantFrom('- ', '\n', ' ', 'list', 'text', ':', '"', "'", '/', '[', ']', '\\', '=', '#', '/children'),
  )
  fc.assert(
    fc.property(pieces, (parts) => {
      try {
        return typeof matchesTree(PAGE, parseTemplate(`- ${parts.join('')}`)) === 'boolean'
      } catch (error) {
        return (error as Error).name === 'InvalidTree'
      }
    }),
    { seed: 1, numRuns: 2000 },
  )
})
