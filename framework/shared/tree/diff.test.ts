import { expect, test } from 'vitest'
import { diffTrees, renderDiff } from './diff.ts'

const diff = (before: string[], after: string[]) => renderDiff(diffTrees(before.join('\n'), after.join('\n')))

test('shows a change below its ancestors, and nothing else', () => {
  const page = (status: string) => ['- banner:', '  - link "Home"', '- main:', '  - heading "Cart"', `  - ${status}`]
  expect(diff(page('status: Empty'), page('status: One item')).split('\n')).toEqual([
    '  main:',
    '-   status: Empty',
    '+   status: One item',
  ])
})

test('a move of the focus is no change, nor is a parent for having its first child', () => {
  expect(diff(['- button "A" [active]', '- button "B"'], ['- button "A"', '- button "B" [active]'])).toBe('')
  expect(diff(['- list'], ['- list:', '  - listitem: Tea'])).toBe('  list:\n+   listitem: Tea')
})

test('takes nodes, with refs if asked', () => {
  const button = (ref: string) => ({ role: 'button', name: 'Go', ref, children: [] })
  expect(diffTrees(button('e1'), button('e2'))).toEqual([])
  expect(diffTrees(button('e1'), button('e2'), { refs: true })).toEqual([
    { change: 'removed', text: '- button "Go" [ref=e1]' },
    { change: 'added', text: '- button "Go" [ref=e2]' },
  ])
})

test('two large trees with nothing in common lose no line', () => {
  const rows = (word: string) => Array.from({ length: 1500 }, (_, i) => `- text: ${word} ${i}`).join('\n')
  expect(diffTrees(rows('old'), rows('new'))).toHaveLength(3000)
})
