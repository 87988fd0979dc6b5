import { expect, test } from 'vitest'
import { redactor } from '../../../core/secrets/redactor.ts'
import { learnFromHtml } from '../../../core/secrets/traffic.ts'
import { TrafficLog } from '../capture/traffic-log.ts'
import { redactContent, toHar } from './write.ts'

test('a body loses its secrets and stays what it was', () => {
  expect(redactContent('{"token":"a","n":1}')).toBe('{"token":"[redacted]","n":1}')
  expect(redactContent('{ "id": 9007199254740993 }')).toBe('{ "id": 9007199254740993 }')
  const script = 'let token=e.token,o={password:"password"}'
  expect(redactContent(`${script},k={apiKey:"k3y0f7h3c0nf1g"}`, 'text/javascript')).toBe(
    `${script},k={apiKey:"[redacted]"}`,
  )
  expect(redactContent(`<input name="_csrf" value="x"><script>${script}</script>`, 'text/html')).toBe(
    `<input name="_csrf" value="[redacted]"><script>${script}</script>`,
  )
})

test('a secret goes from binary data, and the other bytes stay', () => {
  redactor.learn('pässword-in-bytes-1')
  const around = (text: string) =>
    Buffer.concat([Buffer.from([0xff, 0]), Buffer.from(text), Buffer.from([0x80])]).toString('base64')
  const log = new TrafficLog()
  const exchange = log.begin({ tab: 1, frame: 0, type: 'fetch', method: 'GET', url: 'https://a.example/', start: 0 })
  exchange.responseBody.set({ base64: around('pässword-in-bytes-1') })
  expect(toHar(log.requests, log, '1').log.entries[0]!.response.content.text).toBe(around('[redacted]**********'))
})

test("a page's own code and labels teach the redactor nothing, and its tokens do", () => {
  const html = `<script>var token=localStorage.getItem('t'),password=form.pw.value,boot={csrfToken:"c5rf-from-the-page"}</script>`
  learnFromHtml(html)
  expect(redactContent(html, 'text/html')).toBe(html.replace('c5rf-from-the-page', '[redacted]'))
  expect(redactor.text('sent c5rf-from-the-page')).toBe('sent [redacted]')
  const labels = '{"password":"Password","forgotPassword":"Forgot your password?"}'
  expect(redactContent(labels, 'application/json', true)).toBe(labels)
  expect(redactContent('{"password":"Hunter","token":"Bearer abc"}', 'application/json', true)).not.toMatch(
    /Hunter|abc/,
  )
})

test('text in another charset keeps its bytes', () => {
  const log = new TrafficLog()
  const exchange = log.begin({ tab: 1, frame: 0, type: 'fetch', method: 'GET', url: 'https://a.example/', start: 0 })
  const base64 = Buffer.from('café', 'latin1').toString('base64')
  exchange.responseBody.set({ base64 })
  exchange.responseBody.contentType = 'text/csv; charset=iso-8859-1'
  expect(toHar(log.requests, log, '1').log.entries[0]!.response.content).toMatchObject({
    text: base64,
    encoding: 'base64',
  })
})

test('a program that a page keeps as data stays whole', () => {
  const program = `head = { "Authorization": "Bearer " + key }; form = ";password=" + word + ";"; /csrf_token=([^;]*)/`
  const page = `<script type="application/json">${JSON.stringify({ program })}</script>`
  expect(redactContent(page, 'text/html')).toBe(page)
})

test('a large bundle loses its keys, and a secret that is learnt after its first search', () => {
  const key = `ghp_${'a1B2'.repeat(9)}`
  const bundle = `${'f("%20\\n&amp;");'.repeat(20_000)}g("${key}", "late\\u002dsecret%2D77")`
  expect(redactContent(bundle, 'text/javascript').endsWith('g("[redacted]", "late\\u002dsecret%2D77")')).toBe(true)
  redactor.learn('late-secret-77')
  expect(redactContent(bundle, 'text/javascript').endsWith('g("[redacted]", "[redacted]")')).toBe(true)
})

test.for(['net::ERR_ABORTED', 'net::ERR_FAILED'])('an answer that %s has cut short is marked as left', (failure) => {
  const log = new TrafficLog()
  const exchange = log.begin({ tab: 1, frame: 0, type: 'fetch', method: 'GET', url: 'https://shop.test/', start: 0 })
  log.respond(exchange, 200, 'OK', 1)
  log.end(exchange, 2, failure)
  expect(toHar(log.requests, log, '1').log.entries[0]).toMatchObject({ _left: true })
})
