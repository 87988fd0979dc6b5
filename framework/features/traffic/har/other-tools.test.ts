/** Archives in the shapes that other tools write. */
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bytesPayload } from '../../../shared/protocol/net/payload.ts'
import { TrafficLog } from '../capture/traffic-log.ts'
import { loadArchive } from './archive.ts'
import { Replay } from './replay.ts'

/** The body of the archive's answer, or why it has none. */
function ask(sample: string, method: string, path: string, body = Buffer.alloc(0), contentType = '') {
  const url = `http://site.test${path}`
  const exchange = new TrafficLog().begin({ tab: 1, frame: 0, type: 'fetch', method, url, start: 0 })
  exchange.requestBody.contentType = contentType
  exchange.requestBody.set(bytesPayload(body, Infinity))
  const answer = new Replay(loadArchive(join(import.meta.dirname, 'samples', sample))).answer(exchange)
  return answer === 'failed' ? answer : 'missing' in answer ? answer.missing : answer.body?.toString()
}

test('a body that Firefox has left out is no empty answer', () => {
  expect(ask('firefox-no-body.har', 'GET', '/logo.png')).toContain('exported without its content')
})

test('an upload whose bytes Firefox has spelt as text is answered, and one of another file is not', async () => {
  async function upload(name: string) {
    const form = new FormData()
    form.append('photo', new Blob([Uint8Array.of(71, 73, 70, 230, 0, 255)], { type: 'image/gif' }), name)
    const encoded = new Response(form)
    const type = encoded.headers.get('content-type')!
    return ask('firefox-upload.har', 'POST', '/upload', Buffer.from(await encoded.arrayBuffer()), type)
  }
  expect(await upload('a.gif')).toBe('ok')
  expect(await upload('b.gif')).not.toBe('ok')
})

test("chrome-har's parameters may be objects", () => {
  const post = (a: number) =>
    ask('chrome-har-params.har', 'POST', '/upload', Buffer.from(JSON.stringify({ filter: { a } })), 'application/json')
  expect(post(1)).toBe('ok')
  expect(post(2)).not.toBe('ok')
})
