import { expect, test } from 'vitest'
import { redactor } from '../core/secrets/redactor.ts'
import { toLocatorPattern } from '../shared/text-pattern.ts'
import { redactEvent } from './redact-event.ts'
import { SecretGate } from './secret-gate.ts'
import { specFrom } from './spec-source.ts'

const KEY = 'zebra-Quartz-9931'
redactor.configure([KEY])
const on = (name, action) => ({
  type: 'action',
  action,
  element: name,
  query: [{ by: 'role', role: 'textbox', name: toLocatorPattern(name) }],
})
const OPEN = { type: 'action', action: { do: 'goto', url: 'https://shop.test/' } }
const ENTER = on('Password', { do: 'press', key: 'Enter' })
const beginnings = (text) => [...text].map((_, i) => text.slice(0, i + 1))
const keys = (text) => [...text].map((key) => on('Note', { do: 'type', text: key }))
const password = (value) => beginnings(value).map((text) => on('Password', { do: 'fill', text, secret: 'Password' }))
const timed = (events) => [OPEN, ...events].map((event, i) => ({ ...event, t: i * 10 }))

async function record(...events) {
  const written = []
  const gate = new SecretGate((event) => written.push(redactEvent(event)))
  for (const event of timed(events)) gate.pass(event)
  gate.flush()
  const { source, secrets } = await specFrom(written)
  const env = Object.fromEntries([...secrets].map(([label, variable]) => [variable, gate.labels.values.get(label)]))
  return { written, log: JSON.stringify(written), source, env }
}

test('no beginning of a secret in an ordinary field is written, nor the calls that carry one', async () => {
  const { log, source, env } = await record(
    ...beginnings(KEY).flatMap((text) => [
      on('Note', { do: 'fill', text }),
      { type: 'request', method: 'GET', url: `https://shop.test/find?q=${text}`, status: 200 },
    ]),
  )
  expect(log + source).not.toContain('zeb')
  expect(source).toContain('.fill(noteSecret)')
  expect(env).toEqual({ E2E_NOTE_SECRET: KEY })
})

test('a secret that is typed and corrected in an editor comes from the environment', async () => {
  const erase = on('Note', { do: 'press', key: 'Backspace' })
  const { written, source, env } = await record(...keys('zex'), erase, ...keys(KEY.slice(2)))
  expect(written.slice(1).map(({ action }) => action)).toEqual([{ do: 'type', text: '', secret: 'Note' }])
  expect(source).toContain('.pressSequentially(noteSecret)')
  expect(env).toEqual({ E2E_NOTE_SECRET: KEY })
})

test('a secret that shows only when steps are joined is not in the spec', async () => {
  expect((await specFrom(timed(keys(KEY)))).source).toContain('.pressSequentially(noteSecret)')
})

test('a token that a page shows is not in a recorded tree', () => {
  const node = (role, name, ...children) => ({ role, name, children })
  const shown = node('paragraph', '', 'Client secret:', node('code', '', 'hj4KdLq92MzxPw71Rbe'))
  const tree = node('main', '', node('textbox', 'API token', 'Qm7xK29fLp0aZr5TnW8'), shown)
  const written = JSON.stringify(redactEvent({ type: 'action', t: 0, action: { do: 'assert', that: 'tree', tree } }))
  expect(written.match(/hj4K|Qm7x|redacted/g)).toEqual(['redacted', 'redacted'])
})

test('ordinary typing is written as it came', async () => {
  expect((await record(...keys('hello'))).written).toEqual(timed(keys('hello')))
})

test('each value under one label has its own variable', async () => {
  const { env, source } = await record(...['wr0ng-1', 'r1ght-2', 'wr0ng-1'].flatMap((it) => [...password(it), ENTER]))
  expect(env).toEqual({ E2E_PASSWORD: 'wr0ng-1', E2E_PASSWORD2: 'r1ght-2' })
  expect(source.match(/fill\(\w+/g)).toEqual(['fill(password', 'fill(password2', 'fill(password'])
})

test('the answer to a prompt is a secret if the prompt asks for one', async () => {
  const prompt = (message, text) => [ENTER, { type: 'dialog', kind: 'prompt', message, accepted: true, text }]
  const { log, source, env } = await record(
    ...prompt('Enter your password to go on:', 'tulip-77x'),
    ...prompt('Name of the list?', 'Groceries'),
  )
  expect(log + source).not.toContain('tulip')
  expect(source.match(/accept\(.*?\)/g)).toEqual(['accept(password)', "accept('Groceries')"])
  expect(env).toEqual({ E2E_PASSWORD: 'tulip-77x' })
})

test('a code in a row of boxes is one secret, and its spec does not tell which digits are alike', async () => {
  const boxes = '4474'
    .split('')
    .map((text, i) => on(`Digit ${i + 1}`, { do: 'fill', text, secret: `One-time code #${i + 1}` }))
  const { source, env } = await record(...boxes)
  expect(env).toEqual({ E2E_ONE_TIME_CODE: '4474' })
  expect(source.match(/(?<=fill\().*(?=\))/g)).toEqual([0, 1, 2, 3].map((i) => `oneTimeCode.charAt(${i})`))
})
