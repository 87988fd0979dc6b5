import { expect, test } from 'ridealong'
import { at, BRIEF, failureOf, fetchIn, open, post } from './site.ts'

const lines = (requests) =>
  requests.map(({ type, method, url, status }) => `${type} ${method} ${new URL(url).pathname} ${status}`)

test('the page and the capture both have a JSON response, with headers and timing', async ({ page, net }) => {
  await open(page)
  await fetchIn(page, at('say', { cookie: 'flavour=oat' }))
  const before = Date.now()
  const seen = JSON.parse(await post(page, at('echo', { status: 201 }), { item: 'teapot' }))
  await expect(net).toHaveRequest({ url: '**/echo', headers: { cookie: 'flavour=oat' } })
  await expect(net).toHaveRequest({ responseHeaders: { 'Set-Cookie': 'flavour=oat' } })
  const request = await net.waitFor('POST /traffic/echo')
  expect(request).toMatchObject({
    type: 'fetch',
    status: 201,
    query: { status: '201' },
    body: { item: 'teapot' },
    response: seen,
  })
  expect(request.start).toBeGreaterThanOrEqual(before)
  expect(request.start + request.duration!).toBeLessThanOrEqual(Date.now())
})

test('a fetched event stream that stays open reaches the page and the capture at once', async ({ page, net }) => {
  await open(page)
  const first = await page.evaluate(
    async (url) =>
      new TextDecoder().decode((await (await fetch(url, { method: 'POST' })).body!.getReader().read()).value),
    at('events', { text: 'event: token\nid: 1\ndata: {"word":"Hi"}\n\n' }),
  )
  expect(first).toContain('"Hi"')
  await expect(net).toHaveEvent({ url: '/traffic/events', event: 'token', id: '1', data: { word: 'Hi' } })
  expect(net.log('/traffic/events')).toMatchObject([{ state: 'pending', status: 200 }])
})

test('each request comes once, from the first inline script, frames, workers and assets', async ({ page, net }) => {
  const frame = at('page', { html: `<script>fetch('echo/frame')</script>` })
  const worker = `fetch(location.origin + '/traffic/echo/same', { method: 'POST', body: 'from the worker' })`
  await open(
    page,
    `<script>
      fetch('echo/same', { method: 'POST', body: 'from the page' })
      const xhr = new XMLHttpRequest(); xhr.open('PUT', 'echo/xhr'); xhr.send('{"a":1}')
      navigator.sendBeacon('echo/beacon', new Blob(['{"b":2}']))
      new Worker(URL.createObjectURL(new Blob([${JSON.stringify(worker)}])))
    </script><img src="pixel.gif"><iframe src="${frame}"></iframe>`,
  )
  await expect(net).toHaveRequest('POST /traffic/echo/same', { times: 2 })
  expect(lines(net.log()).sort()).toEqual([
    'beacon POST /traffic/echo/beacon 200',
    'document GET /traffic/page 200',
    'document GET /traffic/page 200',
    'fetch GET /traffic/echo/frame 200',
    'fetch POST /traffic/echo/same 200',
    'fetch POST /traffic/echo/same 200',
    'image GET /traffic/pixel.gif 200',
    'xhr PUT /traffic/echo/xhr 200',
  ])
  expect(net.log('**/same').map(({ body }) => body)).toEqual(['from the page', 'from the worker'])
  expect(net.log({ type: 'xhr', body: { a: 1 }, response: { method: 'PUT' } })).toHaveLength(1)
  expect(net.log({ type: 'beacon', body: { b: 2 }, failed: false })).toHaveLength(1)
  expect(net.log({ type: 'document' })[0]!.responseHeaders).not.toHaveProperty('server-timing')
})

test('redirects, failures and preflights', async ({ page, net, baseURL }) => {
  await open(page)
  net.clear()
  await post(page, at('redirect', { to: at('say', { text: 'there' }), status: 303 }), {})
  await fetchIn(page, at('drop'))
  await fetchIn(page, baseURL!.replace('127.0.0.1', 'localhost') + 'traffic/echo?cors', { headers: { 'x-a': '1' } })
  await net.waitFor('**/echo')
  await net.waitFor('**/drop')
  await net.waitFor('**/say')
  expect(net.log()).toMatchObject([
    { method: 'POST', status: 303, body: {} },
    { method: 'GET', status: 200, response: 'there' },
    { state: 'failed', failure: 'net::ERR_EMPTY_RESPONSE' },
    { method: 'GET', status: 200 },
  ])
})

test('a form post and what its page sends as it goes are kept across the navigation', async ({ page, net }) => {
  await open(
    page,
    `<form method="post" action="${at('redirect', { to: at('page'), status: 303 })}"><input name="tea" value="green & black"><button>Go</button></form>
    <script>fetch('${at('held', { key: crypto.randomUUID() })}'); onpagehide = () => navigator.sendBeacon('echo/left', 'bye')</script>`,
  )
  await page.getByRole('button').click()
  await expect(net).toHaveRequest({ type: 'document', method: 'POST', body: { tea: 'green & black' }, status: 303 })
  await expect(net).toHaveRequest({ url: '**/left', body: 'bye' }, { times: 1 })
  expect((await net.waitFor('**/held')).failure).toBe('net::ERR_ABORTED')
})

test('an EventSource shows the events that its page does not listen for, too', async ({ page, net }) => {
  await open(
    page,
    `<script>new EventSource('${at('events', { text: 'event: unheard\ndata: 1\n\ndata: two\n\n' })}')</script>`,
  )
  await expect(net).toHaveEvent({ data: 'two' })
  expect(net.events()).toMatchObject([{ event: 'unheard', data: '1' }, { event: 'message' }])
  expect(lines(net.log('**/events'))).toEqual(['eventsource GET /traffic/events 200'])
})

test('of an EventSource from another origin, an unheard name is not said to be absent', async ({
  page,
  net,
  baseURL,
}) => {
  const url =
    baseURL!.replace('127.0.0.1', 'localhost') +
    at('events', { cors: 1, text: 'event: unheard\ndata: 1\n\nevent: heard\ndata: 2\n\n' }).slice(1)
  await open(page, `<script>new EventSource('${url}').addEventListener('heard', () => {})</script>`)
  await expect(net).toHaveEvent({ event: 'heard', data: 2 })
  expect(await failureOf(expect(net).not.toHaveEvent({ event: 'unheard' }, BRIEF))).toContain(
    'only the events that the page listens for',
  )
})

test('socket frames both ways, in order, and broadcasts', async ({ page, net }) => {
  await open(page)
  await page.evaluate(() => {
    const socket = new WebSocket('/traffic/socket')
    socket.onopen = () => [new Blob([new Uint8Array([1, 2])]), '{"n":1}'].forEach((data) => socket.send(data))
    Object.assign(window, { listener: new BroadcastChannel('cart') })
    new BroadcastChannel('cart').postMessage({ items: new Set(['teapot']) })
  })
  await expect(net).toHaveMessage({ url: '/traffic/socket', direction: 'received', data: { n: 1 } })
  await expect(net).toHaveMessage({ channel: 'cart', direction: 'received', data: { items: ['teapot'] } })
  for (const direction of ['sent', 'received'] as const) {
    expect(net.messages({ url: '**/socket', direction }).map(({ data }) => data)).toEqual([
      Buffer.from([1, 2]),
      { n: 1 },
    ])
  }
  expect(lines(net.log('**/socket'))).toEqual(['websocket GET /traffic/socket 101'])
})

test('a body past the cap reaches the page whole, is marked as cut, and satisfies no assertion', async ({
  page,
  net,
}) => {
  await open(page)
  const size = 8 * 1024 * 1024 + 1
  expect(await page.evaluate(async (url) => (await (await fetch(url)).blob()).size, at('bytes', { size }))).toBe(size)
  expect((await net.waitFor('**/bytes')).cut).toBe(true)
  const match = { url: '**/bytes', response: expect.anything() }
  expect(await failureOf(expect(net).toHaveRequest(match, BRIEF))).toContain(
    'response: cannot be compared: it is cut at 8 MiB',
  )
  expect(await failureOf(expect(net).not.toHaveRequest(match, BRIEF))).toContain('it is cut at 8 MiB')
})

test('a second page is captured too', async ({ page, net, context }) => {
  await open(page)
  const second = await context.newPage()
  await open(second, `<script>fetch('echo/second')</script>`)
  await expect(net).toHaveRequest('**/echo/second')
})
