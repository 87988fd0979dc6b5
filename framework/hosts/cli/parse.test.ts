import { expect, test } from 'vitest'
import { helpFor } from './command-line/help.ts'
import { parseWords } from './command-line/parse.ts'
import { splitWords } from './command-line/split-words.ts'
import { inert, jsonText } from './command-line/terminal-text.ts'
import { pageNaming, refIn } from './live/targets.ts'
import { COMMANDS } from './table/index.ts'

const parse = (line: string) => parseWords(COMMANDS, splitWords(line))

test('every example in the help is one of its own command', () => {
  for (const command of COMMANDS) {
    const examples = helpFor(command).split('Examples\n')[1]!.split('\n')
    for (const example of examples)
      expect(parse(example.replace(/ridealong| [<>|].*/g, '')).command, example).toBe(command)
  }
  expect(new Set(COMMANDS.map(({ name }) => name)).size).toBe(COMMANDS.length)
})

test('text stays text', () => {
  for (const text of ['007', '1e3', '-12.50', 'true', '', '$HOME', '-x'])
    expect(parseWords(COMMANDS, ['fill', 'e1', text]).input.text).toBe(text)
  expect(parse('fill e1 -- --json')).toMatchObject({ input: { text: '--json' }, shared: {} })
})

test('options are typed, repeated and told from the shared ones', () => {
  expect(parse('net override /a --query a=1 --timeout 50 --query=b=2 --json')).toMatchObject({
    input: { url: '/a', query: ['a=1', 'b=2'] },
    shared: { timeout: 50, json: true },
  })
})

test.for([
  ['net nope', 'There are net log'],
  ['tree --ful', 'Did you mean `--full`?'],
  ['tree --tab', 'needs a value'],
  ['tree --json=1', 'takes no value'],
  ['tree --timeout soon', 'takes a number'],
  ['click e1 --button top', 'one of left, right, middle'],
  ['dispatch e1 click {', 'takes JSON'],
  ['fill e1 two words', 'too many arguments'],
  ['fill e1 "open', 'not closed'],
])('refuses `%s`', ([line, words]) => {
  expect(() => parse(line!)).toThrow(words)
})

test('splits a line by its quotes', () => {
  expect(splitWords(`fill #a\\ b "say \\"hi\\"" '' x'y z'`)).toEqual(['fill', '#a b', 'say "hi"', '', 'xy z'])
  expect(splitWords('  # a comment')).toEqual([])
})

test('tells refs, names and selectors apart', () => {
  expect(['e5', '[ref=e5]', 'em', '#e5'].map(refIn)).toEqual(['e5', 'e5', undefined, undefined])
  expect(['button:Time: 10', 'link:empty', 'button:"disabled"'].map((text) => pageNaming(text)?.name)).toEqual([
    'Time: 10',
    'empty',
    'disabled',
  ])
  for (const css of ['button:disabled', 'a:hover', 'form:has(input) button', 'input:checked', 'constructor:x'])
    expect(pageNaming(css), css).toBeUndefined()
})

test('output has no controls, and JSON still means the same', () => {
  const text = 'a\u001b]0;b\u0007\r\u007f\u009b\u202e\tc\n'
  expect(inert(text)).toBe('a\\u001b]0;b\\u0007\\u000d\\u007f\\u009b\\u202e\tc\n')
  expect(jsonText({ text })).toMatch(/^[ -~]+$/)
  expect(JSON.parse(jsonText({ text }))).toEqual({ text })
})
