import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fromDevtools } from './devtools.ts'
import { fromInterceptor } from './interceptor.ts'
import { parseLines } from './json-lines.ts'

const monitor = (...lines: object[]) =>
  fromInterceptor(
    [{ event: 'mon_start', url: 'http://site.test/' }, ...lines].map((value, number) => ({ number, value })),
    'file',
  )
const actionsOf = (events) => events.flatMap((event) => (event.type === 'action' ? [event.action] : []))
const notesOf = (events) => events.flatMap((event) => (event.type === 'note' ? [event.text] : []))

test('a text that the monitor has cut is a TODO, unless its keys give the rest', () => {
  const sample = readFileSync(join(import.meta.dirname, 'samples/interceptor-long.jsonl'), 'utf8')
  expect(notesOf(fromInterceptor(parseLines(sample, 'file').lines, 'file'))).toEqual([
    expect.stringContaining('only the start of a text'),
  ])

  const text = 'tea and cake '.repeat(11)
  const field = { ref: 'e1', r: 'textbox', n: 'Note' }
  const typed = text.split('').flatMap((kc, i) => [
    { event: 'key', kc, ...field },
    { event: 'input', v: i < 120 ? text.slice(0, i + 1) : `${text.slice(0, 120)}…`, ...field },
  ])
  expect(actionsOf(monitor(...typed)).at(-1).text).toBe(text)
  expect(notesOf(monitor(...typed))).toEqual([])
  expect(notesOf(monitor(...typed.toSpliced(250, 0, { event: 'key', kc: 'Home', ...field } as never)))).toHaveLength(1)
})

test('an address that was typed is opened, not expected', () => {
  const events = monitor(
    { event: 'click', r: 'button', n: 'Save' },
    { event: 'nav', u: 'http://site.test/cart', typ: 'hard', tt: 'typed' },
  )
  expect(actionsOf(events).at(-1)).toEqual({ do: 'goto', url: 'http://site.test/cart' })
})

test('a popup that navigates stays one popup, and one of another site is a TODO', () => {
  const click = (target: string) => ({ type: 'click', target, selectors: ['#next'] })
  const steps = [
    { type: 'navigate', url: 'http://site.test/' },
    click('main'),
    click('http://other.test/a'),
    click('http://other.test/b'),
    click('main'),
  ]
  const events = fromDevtools({ steps }, 'file')
  expect(events.flatMap((event) => (event.type === 'action' ? [event.tab] : []))).toEqual([0, 0, 1, 1, 0])
  expect(notesOf(events)).toEqual([expect.stringContaining('taken to be in a popup')])
})

test.for(['Mot de passe', 'Пароль', 'パスワード', 'Senha'])('a field labelled %s holds a secret', (label) => {
  const steps = [{ type: 'change', value: 'tea-4-two', selectors: [`aria/${label}`, '#f1'] }]
  expect(actionsOf(fromDevtools({ steps }, 'file'))[0].secret).toBe('')
})
