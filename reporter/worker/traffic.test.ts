import { expect, test } from 'vitest'
import { redactor } from '../../framework/core/secrets/redactor.ts'
import type { RequestType } from '../../framework/features/traffic/capture/exchange.ts'
import { StreamItem } from '../../framework/features/traffic/capture/stream-item.ts'
import { TrafficLog } from '../../framework/features/traffic/capture/traffic-log.ts'
import { TrafficRecorder } from './traffic.ts'

function recording() {
  const [log, recorder] = [new TrafficLog(), new TrafficRecorder()]
  recorder.subscribe(log)
  let now = 0
  const request = (type: RequestType, path: string, status: number) => {
    const exchange = log.begin({ tab: 1, frame: 0, type, method: 'GET', url: `https://a.test${path}`, start: ++now })
    log.respond(exchange, status, '', now)
    return exchange
  }
  return { log, recorder, request, records: (full: boolean) => recorder.toRecords(full, (time) => ({ time, step: 0 })) }
}

test('a long JSON body keeps its start, and its fields still go by their names', () => {
  const { request, records } = recording()
  const body = { pin: 4711, rows: Array.from({ length: 5000 }, (_, id) => ({ id })) }
  request('fetch', '/rows', 200).responseBody.set({ text: JSON.stringify(body) })
  const { text, note } = records(false).requests[0]!.response!
  expect(text).toMatch(/^{\n {2}"pin": "\[redacted\]",\n {2}"rows"/)
  expect(text).not.toContain('4999')
  expect(note).toMatch(/^The start of/)
  expect(records(true).requests[0]!.response!.text).toContain('4999')
})

test('a body that breaks off inside a secret does not show its start', () => {
  const { request, records } = recording()
  redactor.learn('Rb7Kq2Xw9Lm4Zt6Vc1Hn')
  request('fetch', '/cut', 200).responseBody.set({ text: `${'tea '.repeat(100)}Rb7Kq2Xw9Lm4`, cut: true })
  expect(records(true).requests[0]!.response).toEqual({
    text: expect.stringMatching(/^[tea ]+…$/),
    note: expect.stringMatching(/^Not whole/),
  })
})

test('a socket and a channel list their messages in order', () => {
  const { log, request, records } = recording()
  const socket = request('websocket', '/live', 101)
  log.add('message', Object.assign(new StreamItem(1, socket, 2, 'ping'), { direction: 'sent' as const }))
  log.add('message', new StreamItem(1, socket, 3, Buffer.from([255, 0])))
  log.add('message', Object.assign(new StreamItem(1, undefined, 4, '"hello"'), { channel: 'cart' }))
  expect(records(false).requests).toMatchObject([
    {
      url: 'https://a.test/live',
      messages: [
        { label: 'sent', data: { text: 'ping' } },
        { label: 'received', data: { note: expect.stringContaining('binary') } },
      ],
    },
    { method: 'CHANNEL', url: 'cart', messages: [{ data: { text: 'hello' } }] },
  ])
})

test('an early failure outlasts a flood of later requests', () => {
  const { request, records } = recording()
  request('fetch', '/broken', 500)
  for (let i = 0; i < 300; i++) request('image', `/${i}.png`, 200)
  const { requests, dropped } = records(false)
  expect([requests[0]!.status, requests.at(-1)!.url, dropped]).toEqual([500, 'https://a.test/299.png', 201])
})

test('a request that only the end of the test cut off is pending, not failed', () => {
  const { log, recorder, request, records } = recording()
  const open = request('fetch', '/slow', 200)
  recorder.finish()
  log.end(open, 9, 'net::ERR_FAILED')
  expect(records(true).requests[0]).toMatchObject({ failure: undefined, duration: undefined })
})
