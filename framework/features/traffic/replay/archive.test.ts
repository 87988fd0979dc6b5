import { describe, expect, test } from 'vitest'
import { Budget } from '../capture/budget.ts'
import { Exchange } from '../capture/exchange.ts'
import type { Recorded } from '../har/archive.ts'
import { Replay } from '../har/replay.ts'
import { entriesOfHar } from './archive.ts'
import { isSameTraffic } from './same-traffic.ts'

const SITE = 'https://shop.test'
const MAY = Date.parse('2030-05-01T10:00:07Z')

interface Call {
  line: string
  answer?: string
  type?: string
  /** Milliseconds from the start, and until the answer. */
  at?: number
  wait?: number
  more?: object
}

function archiveOf(calls: Call[], time = MAY) {
  const entries = calls.map(({ line, answer, type = 'application/json', at, wait = 1, more }, index) => ({
    startedDateTime: new Date(time + (at ?? index * 1000)).toISOString(),
    request: { method: line.split(' ')[0], url: new URL(line.split(' ')[1]!, SITE).href },
    response: { status: 200, content: { mimeType: type, text: answer, ...(answer === undefined && { _gap: 'cut' }) } },
    timings: { wait },
    _resourceType: 'fetch',
    ...more,
  }))
  return { origin: SITE, time, entries: entriesOfHar({ log: { entries } } as never) }
}

function player(calls: Call[]) {
  const replay = new Replay(archiveOf(calls).entries)
  return (line: string, headers = {}) => {
    const [method = '', path] = line.split(' ')
    const request = new Exchange(
      { tab: 1, frame: 0, type: 'fetch', method, url: SITE + path, start: 0 },
      new Budget(99),
    )
    const entry = replay.find(Object.assign(request, { headers })) as Recorded
    replay.play(entry, request)
    return entry.open ? 'unfinished' : entry.response.toString()
  }
}

test('a URL with two formats gives the one that is asked for', () => {
  const ask = player([
    { line: 'GET /nodes', answer: '[]' },
    { line: 'GET /nodes', answer: '<p>', type: 'text/html' },
  ])
  expect(['text/html', 'application/json'].map((accept) => ask('GET /nodes', { accept }))).toEqual(['<p>', '[]'])
})

test('an autosave that comes early does not show what a later step will write', () => {
  const ask = player([
    { line: 'GET /teas', answer: 'none' },
    { line: 'POST /teas', answer: '' },
    { line: 'PUT /layout', answer: '', more: { _timed: true } },
    { line: 'GET /teas', answer: 'one' },
  ])
  const answers = ['GET /teas', 'PUT /layout', 'GET /teas', 'POST /teas', 'GET /teas'].map((line) => ask(line))
  expect(answers).toEqual(['none', '', 'none', '', 'one'])
})

test('a first read that comes after an autosave does not show what a later step will write', () => {
  const ask = player([
    { line: 'GET /teas', answer: 'none' },
    { line: 'PUT /layout', answer: '', more: { _timed: true } },
    { line: 'POST /teas', answer: '' },
    { line: 'GET /teas', answer: 'one' },
  ])
  expect(['PUT /layout', 'GET /teas', 'POST /teas', 'GET /teas'].map((line) => ask(line))).toEqual([
    '',
    'none',
    '',
    'one',
  ])
})

test('a page that is loaded again does not wait for an autosave', () => {
  const page = (answer: string) => ({ line: 'GET /', answer, more: { _resourceType: 'document' } })
  const ask = player([page('Goodbye'), { line: 'PUT /layout', answer: '', more: { _timed: true } }, page('Hello')])
  expect([ask('GET /'), ask('GET /')]).toEqual(['Goodbye', 'Hello'])
})

test('an answer that the page had left stays unfinished, unless there is a whole one', () => {
  const left = { line: 'GET /big', more: { _left: true } }
  expect(player([left])('GET /big')).toBe('unfinished')
  expect(player([left, { line: 'GET /big', answer: 'all' }])('GET /big')).toBe('all')
})

test('a long poll waits for the write that ended it, and a slow answer does not', () => {
  const calls = [
    { line: 'GET /news', answer: 'new', at: 0, wait: 900 },
    { line: 'POST /teas', answer: '', at: 500 },
  ]
  expect(archiveOf(calls).entries[0]!.after).toBeUndefined()
  expect(archiveOf([...calls, { line: 'GET /news', answer: '', at: 910 }]).entries[0]!.after).toBe(1)
})

describe('a new recording', () => {
  const order = (time: number, id: string, rest = {}) => ({
    line: 'GET /order',
    answer: JSON.stringify({ id, at: new Date(time), due: '2030-06-01', total: 42, ...rest }),
  })
  const JUNE = MAY + 31 * 86_400_000
  const before = archiveOf([order(MAY, '9f1c2ab07e')])
  const isSame = (calls: Call[], source = '') => isSameTraffic(before, archiveOf(calls, JUNE), source)

  test('is the same with other times and ids', () => expect(isSame([order(JUNE, '03be77c1d5')])).toBe(true))

  test.for([{ total: 41 }, { due: '2030-06-02' }, { paid: true }, { id: '[redacted]' }])('differs with %j', (rest) =>
    expect(isSame([order(JUNE, '03be77c1d5', rest)])).toBe(false),
  )

  test('differs with an id that the spec names, or a request more or less', () => {
    expect(isSame([order(JUNE, '03be77c1d5')], "getByText('03be77c1d5')")).toBe(false)
    expect(isSame([order(JUNE, '03be77c1d5'), { line: 'GET /teas', answer: '[]' }])).toBe(false)
    expect(isSame([])).toBe(false)
  })
})
