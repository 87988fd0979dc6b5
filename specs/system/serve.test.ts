import { request, type OutgoingHttpHeaders } from 'node:http'
import { text } from 'node:stream/consumers'
import { beforeAll, expect, test } from 'vitest'
import { liveProject } from './harness/live.ts'
import { CLI, start, startSites } from './harness/processes.ts'

const PASSWORD = 'correct-horse-battery'
let live: ReturnType<typeof liveProject>
let server: ReturnType<typeof start>
let [url, token] = ['', '']

beforeAll(async () => {
  live = liveProject(`{ baseURL: '${(await startSites()).url}', timeout: 20_000 }`)
  server = start(process.execPath, [CLI, 'serve'], live.where)
  ;[, url = '', token = ''] = await server.printed(/(http:\/\/127\.0\.0\.1:\d+)\n.*Bearer (\S+)\n/)
})

/** Not `fetch`, which sets Host itself. */
function send(route: string, body?: unknown, headers: OutgoingHttpHeaders = { authorization: `Bearer ${token}` }) {
  const [method, path] = route.split(' ')
  return new Promise<{ status?: number; body: any }>((resolve, reject) => {
    request(url + path, { method, headers }, (response) => {
      void text(response).then((answer) => resolve({ status: response.statusCode, body: JSON.parse(answer) }))
    })
      .on('error', reject)
      .end(typeof body === 'string' ? body : JSON.stringify(body))
  })
}

async function post(path: string, body: object = {}) {
  const answer = await send(`POST ${path}`, body)
  expect(answer.status, JSON.stringify(answer.body)).toBe(200)
  return answer.body
}

const refusal = (status: number, words: string) => ({
  status,
  body: { error: { message: expect.stringContaining(words) } },
})

test('refuses a request with no token, a foreign Origin or Host, or a bad body', async () => {
  const authorization = `Bearer ${token}`
  const go = { url: '/shop/' }
  expect(await send('POST /navigate', go, {})).toMatchObject(refusal(401, 'no token'))
  expect(await send('GET /health', undefined, { authorization: 'Bearer guess' })).toMatchObject(refusal(401, 'wrong'))
  for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1'])
    expect(await send('POST /navigate', go, { authorization, origin })).toMatchObject(refusal(403, 'Origin'))
  expect(await send('POST /navigate', go, { authorization, host: 'other.example' })).toMatchObject(refusal(403, 'Host'))

  expect(await send('POST /navigate', '{"url":')).toMatchObject(refusal(400, 'not valid JSON'))
  expect(await send('POST /navigate', [])).toMatchObject(refusal(400, 'not a JSON object'))
  expect(await send('POST /navigate', {})).toMatchObject(refusal(400, 'needs `url`'))
  expect(await send('POST /navigate', { url: {} })).toMatchObject(refusal(400, 'takes a string'))
  expect(await send('POST /navigate', { ...go, tabb: 1 })).toMatchObject(refusal(400, 'Did you mean `tab`?'))
  expect(await send('POST /navigate', { url: 'x'.repeat(2 ** 20) })).toMatchObject(refusal(413, '1 MB'))
  expect(await send('POST /fill', { selector: 'input', env: 'HOME' })).toMatchObject(refusal(400, 'command line only'))
  expect(await send('GET /click')).toMatchObject(refusal(405, 'POST'))
  expect(await send('POST /uninstall')).toMatchObject(refusal(404, 'no route'))

  expect(await send('GET /health')).toMatchObject({ status: 200, body: { ok: true } })
  expect(await send('GET /status')).toMatchObject({ body: { running: false } })
})

test('opens the shop, signs in, orders, sees the request, and saves a spec that passes', async () => {
  const { forms } = await post('/recon', { url: '/shop/' })
  const fields = [
    { selector: forms[0].fields[0].ref, value: 'ada@shop.test' },
    { selector: 'input[type=password]', value: PASSWORD },
  ]
  expect(await send('POST /fill', { fields: [{ selector: 'input' }] })).toMatchObject(refusal(400, 'is a list such as'))
  await post('/fill', { fields, submit: 'auto' })
  await post('/click', { selector: 'li:has-text("Sencha") button', tab: 'tea shop' })
  await post('/click', { text: 'Cart (', tab: 0 })
  const options = [
    { selector: 'select', value: 'express' },
    { selector: 'checkbox:Gift wrap', value: true },
  ]
  await post('/fill', { fields: options, submit: 'button:Order' })
  await post('/wait-stable')

  expect((await post('/read')).text).toContain('Sencha: €9, express delivery, gift wrapped')
  expect(await post('/eval', { expression: 'document.title' })).toMatchObject({ result: 'Tea shop' })
  expect(await post('/captcha', { action: 'detect' })).toEqual({ detected: false, captchas: [] })
  expect(await post('/net/log', { match: 'POST' })).toMatchObject([
    { body: { password: '[redacted]' } },
    {},
    { status: 201 },
  ])
  expect(await send('POST /click', { selector: '#none', timeout: 50 })).toMatchObject(
    refusal(422, 'No element matches'),
  )
  expect((await send('GET /tabs')).body).toEqual(await live.json('tabs'))

  await post('/save', { file: 'order.spec.ts' })
  const run = await live.vitest(['--test-timeout=120000'], { E2E_PASSWORD: PASSWORD })
  expect(run.output).toContain('1 passed')
  expect(run.code).toBe(0)
})

test('Ctrl-C ends the server, and the session that it started', async () => {
  server.signalGroup('SIGINT')
  expect((await server.ended).code).toBe(0)
  expect(await live.json('status')).toMatchObject({ running: false })
})
