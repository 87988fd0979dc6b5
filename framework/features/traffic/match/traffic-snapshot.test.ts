import fc from 'fast-check'
import { expect, test } from 'vitest'
import { damagedText, expectTakenOrRefused } from '../../../shared/fuzz.test-support.ts'
import { TrafficLog } from '../capture/traffic-log.ts'
import { compareTraffic, parseTraffic, renderTraffic } from './traffic-snapshot.ts'
import { generalizeSegment } from './volatile.ts'

function traffic(...calls: [url: string, start?: number, answered?: number][]) {
  const log = new TrafficLog()
  for (const [url, start = 0, answered = 100] of calls) {
    log.respond(log.begin({ tab: 1, frame: 0, type: 'fetch', method: 'GET', url, start }), 200, '', answered)
  }
  return log.requests
}

const passes = (snapshot: string, exchanges, ordered?: boolean) =>
  compareTraffic(parseTraffic(snapshot, 'shop.example'), exchanges, 'shop.example', ordered).pass

test('a snapshot holds under any ids, ports and order, and fails with a request more or less', () => {
  const visit = fc
    .tuple(
      fc.integer({ min: 1024, max: 65_535 }),
      fc.nat(),
      fc.uuid(),
      fc.ulid(),
      fc.date({ noInvalidDate: true, min: new Date(0), max: new Date(4e12) }),
    )
    .chain(([port, id, uuid, ulid, date]) => {
      const urls = [
        `orders/${id}`,
        `users/${uuid}/cart`,
        `files/${ulid}.pdf`,
        `feed?since=${date.toISOString()}&page=2&userId=${id}`,
      ]
      return fc.shuffledSubarray(
        urls.map((url) => `http://localhost:${port}/${url}`),
        { minLength: urls.length },
      )
    })
  const property = fc.property(visit, visit, (first, second) => {
    const snapshot = renderTraffic(traffic(...first.map((url): [string] => [url])), undefined)
    const again = traffic(...second.map((url): [string] => [url]))
    expect(renderTraffic(again, undefined)).toBe(snapshot)
    expect([again, again.slice(1), [...again, again[0]]].map((it) => passes(snapshot, it))).toEqual([
      true,
      false,
      false,
    ])
  })
  fc.assert(property, { seed: 4, numRuns: 200 })
})

test.for([
  'v2',
  'oauth2',
  'getUserProfileById',
  'sign-in',
  'i18n',
  'html5-player',
  'sha256sums',
  'feedback',
  'index.html',
])('%s is no id', (segment) => {
  expect(generalizeSegment(segment)).toBe(segment)
})

test.for(['17', 'cus_NffrFeUfNV2Hib', '507f1f77bcf86cd799439011', 'V1StGXR8_Z5jdHi6B-myT', 'order-1042'])(
  '%s is an id',
  (segment) => {
    expect(generalizeSegment(segment)).toContain(':id')
  },
)

test('another site keeps its host, and a secret is not written', () => {
  const exchanges = traffic(['https://shop.example/a?token=abc'], ['https://pay.example:8443/b'])
  expect(renderTraffic(exchanges, 'shop.example')).toBe('GET /a?token=:id 200\nGET pay.example/b 200')
  expect(passes('GET /a\nGET /b', exchanges)).toBe(false)
})

test('a vague line leaves an exact one its request', () => {
  expect(passes('GET /**\nGET /a', traffic(['https://shop.example/a'], ['https://shop.example/b']))).toBe(true)
})

test('with `ordered`, only requests that overlapped may change places', () => {
  const exchanges = traffic(
    ['https://shop.example/a', 0, 10],
    ['https://shop.example/b', 1, 9],
    ['https://shop.example/c', 20, 30],
  )
  expect(passes('GET /b\nGET /a\nGET /c', exchanges, true)).toBe(true)
  expect(passes('GET /a\nGET /c\nGET /b', exchanges, true)).toBe(false)
})

test('a line that is no request is refused with its number', () => {
  expect(() => parseTraffic('GET /a\n/b 200', undefined)).toThrow('line 2')
})

test('a damaged snapshot is compared or refused', () => {
  const exchanges = traffic(['https://shop.example/api/items/1?page=2'], ['https://pay.example/b'])
  const snapshot = 'GET /api/items/:id?page=2 200 x2\n# a note\n* pay.example/** AddItem 2xx\nPOST /a/*/b failed'
  return expectTakenOrRefused(damagedText(snapshot), (text) => passes(text, exchanges), ['InvalidArgument'], 1000)
})

test('many stars and many lines cannot make it hang', () => {
  expect(passes(`GET /${'**a'.repeat(40)}b`, traffic([`https://shop.example/${'a/'.repeat(200)}`]))).toBe(false)
  expect(passes(`GET /${'**a'.repeat(40)}*/`, traffic([`https://shop.example/${'a/'.repeat(200)}`]))).toBe(true)
  expect(() => parseTraffic('GET /a x99999\n'.repeat(5000), undefined)).toThrow('more than 100,000 requests')
})
