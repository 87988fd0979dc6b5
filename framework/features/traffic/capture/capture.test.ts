import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { pageReportSchema } from '../../../shared/protocol/net/page-reports.ts'
import { Capture } from './capture.ts'
import { TrafficLog } from './traffic-log.ts'

const URL = 'https://shop.example/graphql'

afterEach(() => vi.useRealTimers())

function pageReports(n: number, text = `answer ${n}`): any[] {
  const [id, time] = [`call ${n}`, 1000 + n]
  return [
    {
      is: 'request',
      id,
      time,
      type: 'fetch',
      method: 'POST',
      url: URL,
      headers: [],
      held: false,
      body: { text: `ask ${n}` },
    },
    { is: 'response', id, time: 2000, status: 200, statusText: 'OK', headers: [] },
    { is: 'chunk', id, time: 2000, data: { text } },
    { is: 'end', id, time: 2000 },
  ]
}

function wireReports(n: number): any[] {
  const [id, time] = [`wire ${n}`, 1001 + n]
  return [
    { is: 'start', id, time, frame: 0, type: 'xmlhttprequest', method: 'POST', url: URL, body: { text: `ask ${n}` } },
    { is: 'sent', id, time, headers: [['X-N', String(n)]] },
    { is: 'end', id, time: 2000, response: { status: 200, statusLine: 'HTTP/1.1 200 OK', headers: [] } },
  ]
}

test('however the two sources interleave or lag, each request comes once, whole and in order', () => {
  vi.useFakeTimers()
  const calls = [0, 1, 2, 3]
  const property = fc.property(
    fc.array(fc.constantFrom('page', 'wire', 'wire', 'lag'), { maxLength: 60, size: 'max' }),
    (turns) => {
      const capture = new Capture(new TrafficLog())
      const [page, wire] = [calls.flatMap((n) => pageReports(n)), calls.flatMap(wireReports)]
      for (const turn of [...turns, ...page.map(() => 'page'), ...wire.map(() => 'wire'), 'lag']) {
        if (turn === 'lag') vi.advanceTimersByTime(400)
        else if (turn === 'page' && page[0]) capture.fromPage(1, 0, page.shift())
        else if (turn === 'wire' && wire[0]) capture.fromWire(1, wire.shift())
      }
      expect(
        capture.log.requests.map(({ body, headers, response, state }) => [body, headers['x-n'], response, state]),
      ).toEqual(calls.map((n) => [`ask ${n}`, String(n), `answer ${n}`, 'finished']))
      expect(capture.log.inFlight.size).toBe(0)
    },
  )
  fc.assert(property, { seed: 4, numRuns: 300 })
})

test("past the test's cap bodies are cut, and past the cap on records nothing more is kept", () => {
  const { log } = new Capture(new TrafficLog({ bodies: 2500, records: 6000 }))
  const capture = new Capture(log)
  for (let n = 0; n < 100; n++) for (const report of pageReports(n, 'x'.repeat(1000))) capture.fromPage(1, 0, report)
  expect(log.requests.map(({ cut }) => cut)).toEqual([false, false, true, true])
  expect(log.requests[2]!.responseBody.gap).toContain("this test's bodies have passed 2 KiB")
  expect(log.records.spent).toBe(true)
})

test("a frame cannot speak for another frame's or tab's call", () => {
  const capture = new Capture(new TrafficLog())
  const [request, ...rest] = pageReports(0)
  capture.fromPage(1, 0, request)
  for (const report of rest) {
    capture.fromPage(1, 7, report)
    capture.fromPage(2, 0, report)
  }
  expect(capture.log.requests).toMatchObject([{ state: 'pending', status: undefined }])
})

test('reports in any order and with any values break nothing', () => {
  const value = fc.oneof(fc.jsonValue(), fc.constantFrom(URL, '__proto__', [['__proto__', 'x']], { base64: '!' }))
  const report = fc
    .tuple(fc.constantFrom(...pageReports(0)), fc.nat(), value, fc.boolean())
    .map(([base, n, forged, keep]) => {
      const keys = Object.keys(base)
      return keep ? base : { ...base, [keys[n % keys.length]!]: forged }
    })
  const property = fc.property(fc.array(report), (reports) => {
    const capture = new Capture(new TrafficLog())
    for (const { data } of reports.map((it) => pageReportSchema.safeParse(it)))
      if (data) capture.fromPage(1, 0, data as never)
    expect(JSON.parse(JSON.stringify(capture.log.requests))).toHaveLength(capture.log.requests.length)
  })
  fc.assert(property, { seed: 4, numRuns: 300 })
})
