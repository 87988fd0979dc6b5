import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { validateHeaderName, validateHeaderValue } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { zipSync } from 'fflate'
import { afterAll, expect, test } from 'vitest'
import { MAX_FILE_BYTES } from '../../../core/files/user-files.ts'
import { damagedText, damagedValue, expectTakenOrRefused, nested } from '../../../shared/fuzz.test-support.ts'
import { TrafficLog } from '../capture/traffic-log.ts'
import { loadArchive } from './archive.ts'
import { Replay } from './replay.ts'

const folder = mkdtempSync(join(tmpdir(), 'ridealong-har-'))
const file = join(folder, 'a.har')
afterAll(() => rmSync(folder, { recursive: true }))

const entry = (method: string, url: string, request: object, response: object, more: object = {}) => ({
  startedDateTime: '2024-01-01T00:00:00Z',
  request: { method, url, ...request },
  response: { status: 200, statusText: 'OK', headers: [{ name: 'Vary', value: 'Accept' }], ...response },
  ...more,
})
const posting = (text: string) =>
  entry('POST', 'https://shop.example/a?b=1', { postData: { mimeType: 'application/json', text } }, {})
const harOf = (...entries: object[]) => ({ log: { version: '1.2', _ridealong: 1, entries } })

const HAR = harOf(
  posting('{"query":"mutation Add { add }","token":"[redacted]"}'),
  entry('POST', 'https://shop.example/f', { postData: { params: [{ name: 'a', value: 'b' }] } }, { status: 304 }),
  entry('GET', 'https://shop.example/i', {}, { content: { size: 3, text: 'AAAA', encoding: 'base64' } }),
  entry('GET', 'https://shop.example/r', {}, { status: 302, redirectURL: '/i', content: { mimeType: 'text/html' } }),
  entry(
    'GET',
    'wss://shop.example/s',
    {},
    {},
    { _webSocketMessages: [{ type: 'send', time: 1, opcode: 2, data: 'AA' }] },
  ),
  entry('GET', 'https://shop.example/e', {}, {}, { _eventSourceMessages: [{ time: 1, eventName: 'a', data: 'b' }] }),
)

/** What is taken has to answer each of its own requests, with headers that can be sent. */
function replay(content: string | Uint8Array, body = '{}') {
  writeFileSync(file, content)
  const entries = loadArchive(file)
  const archive = new Replay(entries)
  for (const { method, url } of entries) {
    const exchange = new TrafficLog().begin({ tab: 1, frame: 0, type: 'fetch', method, url: url.href, start: 0 })
    exchange.requestBody.set({ text: body })
    const answer = archive.answer(exchange)
    if (answer === 'failed' || 'missing' in answer) continue
    for (const [name, value] of answer.headers) {
      validateHeaderName(name)
      validateHeaderValue(name, value)
    }
  }
}

test('a damaged archive is replayed or refused', () => {
  const inputs = fc.oneof(
    damagedText(JSON.stringify(HAR)),
    damagedValue(HAR).map((har) => JSON.stringify(har)),
  )
  return expectTakenOrRefused(inputs, replay, ['InvalidHar'], 1000)
})

test('a damaged zip is replayed or refused', () => {
  const zip = readFileSync(join(import.meta.dirname, '../../../../specs/net/archives/playwright.zip'))
  const inputs = fc.tuple(fc.nat(zip.length - 1), fc.nat(255)).map(([at, byte]) => {
    const bytes = Buffer.from(zip)
    bytes[at] = byte
    return bytes
  })
  return expectTakenOrRefused(inputs, replay, ['InvalidHar'])
})

test('half a surrogate pair in a header is no fault', () => {
  const response = { status: 302, redirectURL: '/\uD800', headers: [{ name: 'Link', value: '\uD800' }] }
  expect(() => replay(JSON.stringify(harOf(entry('GET', 'https://shop.example/', {}, response))))).not.toThrow()
})

test('a body may be nested to any depth', () => {
  const deep = nested('{"a":', '1', '}')
  expect(() => replay(JSON.stringify(harOf(posting(deep))), deep)).not.toThrow()
})

test('an archive that is too large is refused unread, also inside a zip', () => {
  const zip = Buffer.from(zipSync({ 'a.har': Buffer.from(JSON.stringify(HAR)) }, { level: 0 }))
  zip.writeUInt32LE(MAX_FILE_BYTES + 1, zip.lastIndexOf('PK\x01\x02') + 24)
  expect(() => replay(zip)).toThrow('more than 500 MiB')
  writeFileSync(file, '{')
  truncateSync(file, MAX_FILE_BYTES + 1)
  expect(() => loadArchive(file)).toThrow('more than 500 MiB')
})
