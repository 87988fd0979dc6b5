import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { TrafficLog } from '../capture/traffic-log.ts'
import { loadArchive } from './archive.ts'
import { Replay } from './replay.ts'

const folder = mkdtempSync(join(tmpdir(), 'ridealong-har-'))
afterAll(() => rmSync(folder, { recursive: true }))

function load(content: string | Uint8Array) {
  writeFileSync(join(folder, 'a.har'), content)
  return loadArchive(join(folder, 'a.har'))
}

const har = (...entries: object[]) => JSON.stringify({ log: { version: '1.2', entries } }, null, 1)

function entry(line: string, text: string | undefined, { request = {}, response = {}, ...more }: any = {}) {
  const [method, path] = line.split(' ')
  return {
    startedDateTime: '2024-01-01T00:00:00Z',
    request: { method, url: `https://shop.example${path}`, ...request },
    response: { status: 200, headers: [], content: { size: 5, text }, ...response },
    ...more,
  }
}

/** Asks the archive, and gives the body of its answer or why there is none. */
function replaying(...entries: object[]) {
  const replay = new Replay(load(har(...entries)))
  return (line: string, body = '', type = 'application/json') => {
    const [method = '', path] = line.split(' ')
    const exchange = new TrafficLog().begin({
      tab: 1,
      frame: 0,
      type: 'fetch',
      method,
      url: `https://shop.example${path}`,
      start: 0,
    })
    exchange.requestBody.set({ text: body })
    exchange.requestBody.contentType = type
    const answer = replay.answer(exchange)
    return answer === 'failed' ? answer : 'missing' in answer ? answer.missing : answer.body?.toString()
  }
}

const posting = (text: string, mimeType = 'application/json') => ({ request: { postData: { mimeType, text } } })

describe('answers', () => {
  test('go to a write with an id that the page has made up, and not to one with another id of the site', () => {
    const order = (clientId: string, teaId: string) => JSON.stringify({ clientId, teaId })
    const ask = replaying(
      entry('GET /teas', '["s3ncha77"]'),
      entry('POST /orders', 'placed', posting(order('k3j9x0qz', 's3ncha77'))),
    )
    expect(ask('POST /orders', order('k3j9x0qz', 'assam123'))).toContain('another query or body (teaId)')
    expect(ask('POST /orders', order('undefined', 's3ncha77'))).toContain('another query or body')
    expect(ask('POST /orders', order('p8w2mmv1', 's3ncha77'))).toBe('placed')
  })

  test("on a socket name the UUID that the page has made up this time, and keep the site's own", async () => {
    const [then, now, room, wrongRoom] = Array.from({ length: 4 }, () => crypto.randomUUID())
    const frames = [
      ['receive', room],
      ['send', `${then} ${room}`],
      ['receive', `${then} ${room}`],
    ]
    const _webSocketMessages = frames.map(([type, data]) => ({ type, time: 1, opcode: 1, data }))
    const replay = new Replay(load(har(entry('GET /live', '', { _webSocketMessages }))))
    const start = {
      tab: 1,
      frame: 0,
      type: 'websocket',
      method: 'GET',
      url: 'wss://shop.example/live',
      start: 0,
    } as const
    const { stream } = replay.answer(new TrafficLog().begin(start)) as any
    const written: string[] = []
    await stream({
      signal: new AbortController().signal,
      onMessage: (hear) => hear(`${now} ${wrongRoom}`),
      write: (data) => written.push(data),
    })
    expect(written).toEqual([room, `${now} ${room}`])
  })

  test('come in order, and the last repeats', () => {
    const ask = replaying(entry('GET /n', '1'), entry('GET /n', '2'))
    expect([ask('GET /n'), ask('GET /n'), ask('GET /n')]).toEqual(['1', '2', '2'])
  })

  test('keep pace with writes, however often the page polls', () => {
    const entries = [
      entry('GET /cart', 'empty'),
      entry('GET /cart', 'empty'),
      entry('POST /cart', 'added'),
      entry('GET /cart', 'full'),
    ]
    for (const polls of [0, 1, 5]) {
      const ask = replaying(...entries)
      expect(Array.from({ length: polls }, () => ask('GET /cart'))).not.toContain('full')
      expect([ask('POST /cart'), ask('GET /cart')]).toEqual(['added', 'full'])
    }
  })

  test('go by query and body, apart from order, secrets, times and cache busters', () => {
    const ask = replaying(
      entry('GET /a?x=1&y=2&_=1700000000000', 'query'),
      entry('GET /hook/[redacted]/x', 'path'),
      entry('POST /b', 'one', posting('{"id":1,"password":"[redacted]","at":"2024-01-01T00:00:00Z"}')),
      entry('POST /b', 'two', posting('{"id":2}')),
    )
    expect(ask('GET /a?y=2&x=1&_=1800000000000')).toBe('query')
    expect(ask('GET /hook/abc/x')).toBe('path')
    expect(ask('POST /b', '{"id":2}')).toBe('two')
    expect(ask('POST /b', '{"at":"2030-05-05T10:00:00Z","password":"any","id":1}')).toBe('one')
    for (const missing of [ask('GET /a?x=2&y=2&_=1'), ask('POST /b', '{"id":3}'), ask('POST /b')])
      expect(missing).toContain('another query or body')
    expect(ask('DELETE /b')).toBe('it has no such request')
  })
})

// Stand-ins, written after the two exporters' known habits. The specs replay archives that Playwright itself wrote.
describe("an export's quirks", () => {
  test('Chrome: pseudo-headers, decoded bodies, revalidations, aborts, and entries with no content', () => {
    const headers = [
      ':status 200',
      'Content-Encoding br',
      'Set-Cookie a=1',
      'Content-Type text/css;charset=latin1',
    ].map((line) => {
      const [name, value] = line.split(' ')
      return { name, value }
    })
    const entries = [
      entry('GET /a.css', 'é', { response: { headers } }),
      entry('GET /a.css', undefined, { response: { status: 304 } }),
      entry('GET /b', undefined, { response: { status: 0, _error: 'net::ERR_ABORTED' } }),
      entry('GET /b', 'retried'),
      entry('GET /c', undefined),
      entry('GET /', '', { request: { url: 'chrome-extension://abc/x.js' } }),
    ]
    expect(load(har(...entries))[1]).toMatchObject({
      status: 200,
      headers: [['content-type', 'text/css;charset=utf-8']],
    })
    const ask = replaying(...entries)
    expect(['/a.css', '/a.css', '/b'].map((path) => ask(`GET ${path}`))).toEqual(['é', 'é', 'retried'])
    expect(ask('GET /c')).toContain('exported without its content')
  })

  test('Firefox: forms as params, joined headers, blocked requests and bodies cut at 1 MiB', () => {
    const form = {
      mimeType: 'application/x-www-form-urlencoded',
      params: [{ name: 'tea', value: 'earl grey' }],
      text: '',
    }
    const entries = [
      entry('POST /f', 'posted', {
        request: { postData: form },
        response: { headers: [{ name: 'Link', value: '<a>\n<b>' }] },
      }),
      entry('GET /ad', undefined, { response: { status: 0, content: {} } }),
      entry('GET /big', undefined, { response: { content: { size: 2e6, text: 'x'.repeat(2 ** 20) } } }),
    ]
    expect(load(har(...entries))[0]!.headers).toEqual([
      ['link', '<a>'],
      ['link', '<b>'],
    ])
    const ask = replaying(...entries)
    expect([ask('POST /f', 'tea=earl+grey', form.mimeType), ask('GET /ad')]).toEqual(['posted', 'failed'])
    expect(ask('GET /big')).toContain('Firefox cut it')
  })
})

describe('a file', () => {
  const good = har(entry('GET /a', 'é'))

  test.for([
    ['a BOM and CRLF', `\ufeff${good.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${good}`, 'utf16le')],
  ])('with %s is read', ([, content]) => {
    expect(load(content!)).toEqual(load(good))
  })

  test.for([
    ['', 'the file is empty'],
    [good.slice(0, 60), 'the JSON breaks off at line 6, column 9'],
    [good.replace('"GET"', 'GET'), 'it is not JSON at line 8, column 16, which has "G"'],
    ['[]', 'the top level is an array, and has to be of type object'],
    [good.replace('"method"', '"verb"'), 'log.entries[0].request.method is missing'],
    [good.replace('200', '"OK"'), 'log.entries[0].response.status is of type string'],
    [good.replace('https://shop.example', ''), 'log.entries[0].request.url is not a whole URL'],
    [good.replace('"size": 5', '"encoding": "base64"'), 'log.entries[0].response.content.text is marked as base64'],
    [good.replace('"size": 5', '"_file": "../a.har"'), "names a file outside the archive's folder"],
    [
      good.replace('"size": 5', '"_file": "gone.txt"'),
      'gone.txt, which log.entries[0].response.content names, does not exist',
    ],
    [good.replace('"version"', '"_ridealong": 2, "version"'), "version 2 of Ridealong's fields"],
  ])('that is broken is refused with the place: %$', ([content, fault]) => {
    expect(() => load(content!)).toThrow(
      expect.objectContaining({ code: 'InvalidHar', message: expect.stringContaining(fault!) }),
    )
  })
})
