import { expect, test } from 'vitest'
import { harOutside } from './site-copy.ts'

test('what sockets and streams carry during a pause is not in the copy', () => {
  const body = (text) => ({
    state: 'whole',
    size: text.length,
    contentType: 'text/event-stream',
    bytes: () => Buffer.from(text),
    text: () => text,
  })
  const shared = {
    method: 'GET',
    url: 'https://shop.test/live',
    start: 0,
    status: 200,
    statusText: '',
    isStream: true,
    headers: {},
    responseHeaders: {},
    requestBody: body(''),
  }
  const socket = { ...shared, type: 'websocket', responseBody: body('') }
  const stream = { ...shared, type: 'fetch', responseBody: body('data: before\n\ndata: private\n\ndata: after\n\n') }
  const items = (source) =>
    ['before', 'private', 'after'].map((raw, i) => ({ source, raw, time: i * 100, event: '', id: '' }))
  const har = JSON.stringify(
    harOutside([[50, 150]], [socket, stream] as any, { events: items(stream), messages: items(socket) } as any),
  )
  expect(har.match(/before|private|after/g)).toEqual(['before', 'after', 'before', 'after'])
})
