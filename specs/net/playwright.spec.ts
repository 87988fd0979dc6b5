import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, test } from 'ridealong'
import { onTestFinished } from 'vitest'
import { at, failureOf, fetchIn, hits, open, post } from './site.ts'

test('route fulfils, continues with changes, falls back, aborts and is undone', async ({ page, context }) => {
  await open(page)
  await context.route('**/echo/*', (route) => route.fulfill({ json: { from: 'context' } }))
  await page.route('**/echo/*', (route, request) => {
    if (request.url().endsWith('/abort')) return route.abort('timedout')
    if (request.method() === 'GET') return route.fallback()
    return route.continue({
      method: 'PUT',
      postData: { ...request.postDataJSON(), b: 2 },
      headers: { ...request.headers(), 'x-a': '1' },
    })
  })
  expect(await fetchIn(page, 'echo/get')).toBe('{"from":"context"}')
  expect(JSON.parse(await post(page, 'echo/post', { a: 1 }))).toMatchObject({
    method: 'PUT',
    body: '{"a":1,"b":2}',
    headers: { 'x-a': '1' },
  })
  const failed = page.waitForEvent('requestfailed')
  await fetchIn(page, 'echo/abort')
  expect((await failed).failure()).toEqual({ errorText: 'net::ERR_TIMED_OUT' })
  await page.unroute('**/echo/*')
  expect(await fetchIn(page, 'echo/abort')).toBe('{"from":"context"}')
})

test('route.fetch changes a real answer, which is asked for once', async ({ page, net, baseURL }) => {
  const key = crypto.randomUUID()
  await page.route(/traffic\/(?:echo|page)/, async (route) => {
    const response = await route.fetch()
    await route.fulfill({ response, body: (await response.text()).replace('POST', 'patched') })
  })
  await open(page, '<h1>POST</h1>')
  await expect(page.getByRole('heading')).toHaveText('patched')
  expect(JSON.parse(await post(page, at('echo', { key }), { a: 1 }))).toMatchObject({
    method: 'patched',
    body: '{"a":1}',
  })
  expect(await fetchIn(page, at('say', { text: 'unrouted' }))).toBe('unrouted')
  expect([await hits(baseURL, key), net.log('**/echo').length]).toEqual([1, 1])
})

test('a route for everything can drop images and let the rest through', async ({ page, net, baseURL }) => {
  await page.route('**/*', (route) => (route.request().url().endsWith('?drop') ? route.abort() : route.continue()))
  await open(
    page,
    `<img src="pixel.gif?drop"><img src="pixel.gif"><script type="module" src="say?type=text/javascript&text=document.title=origin"></script>`,
  )
  await expect(page).toHaveTitle(new URL(baseURL!).origin)
  expect(await page.evaluate(() => [...document.images].map((image) => image.naturalWidth))).toEqual([0, 1])
  expect(
    net
      .log()
      .map(({ type, status }) => `${type} ${status}`)
      .sort(),
  ).toEqual(['document 200', 'image 200', 'image undefined', 'script 200'])
})

test('events, waits, extra headers and networkidle', async ({ page }) => {
  const events: string[] = []
  for (const event of ['request', 'response', 'requestfinished'] as const) {
    page.on(event, (it) => it.url().includes('/echo?') && events.push(event))
  }
  await page.setExtraHTTPHeaders({ 'x-old': '1' })
  await page.setExtraHTTPHeaders({ 'x-run': '7' })
  const document = await page.goto(
    at('page', { html: `<script>onload = () => setTimeout(() => fetch('echo?late'))</script>` }),
    { waitUntil: 'networkidle' },
  )
  expect(events).toEqual(['request', 'response', 'requestfinished'])
  expect(document!.headers()['content-type']).toContain('text/html')
  expect(await document!.text()).toContain('onload')

  const [request, response] = await Promise.all([
    page.waitForRequest('**/echo'),
    page.waitForResponse((it) => it.request().method() === 'POST'),
    post(page, 'echo', { a: 1 }),
  ])
  expect([request.postDataJSON(), request.resourceType(), response.ok(), await request.headerValue('x-run')]).toEqual([
    { a: 1 },
    'fetch',
    true,
    '7',
  ])
  expect((await response.json()).headers).not.toHaveProperty('x-old')
  expect(await request.response()).toBe(response)
  expect(request.frame()).toBe(page.mainFrame())
  expect(await failureOf(page.waitForResponse('**/echo', { timeout: 20 }))).toContain(
    'Begin the wait before the action',
  )
})

test('a module that a route lets through still loads, and imports', async ({ page }) => {
  const module = (text: string) => at('say', { type: 'text/javascript', text })
  await page.route('**/say?*', (route) => route.continue())
  await open(page, `<script type="module" src="${module(`import '${module('document.title = "ran"')}'`)}"></script>`)
  await expect(page).toHaveTitle('ran')
})

test('a route sends a call to another server, and route.fetch keeps the cookies of an XHR', async ({
  page,
  baseURL,
}) => {
  await open(page)
  const elsewhere = `${baseURL!.replace('127.0.0.1', 'localhost')}traffic/echo`
  await page.route('**/moved', (route) => route.continue({ url: elsewhere }))
  expect(JSON.parse(await post(page, 'moved', { a: 1 }))).toMatchObject({
    body: '{"a":1}',
    headers: { host: new URL(elsewhere).host },
  })

  // Another port is another origin, with the same cookies.
  const server = createServer(({ headers }, response) =>
    response
      .writeHead(200, { 'access-control-allow-origin': headers.origin, 'access-control-allow-credentials': 'true' })
      .end(headers.cookie),
  ).listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  await page.route('**/cookies', async (route) => route.fulfill({ response: await route.fetch() }))
  const answer = page.evaluate(
    (url) => {
      document.cookie = 'plan=gold; path=/'
      const xhr = Object.assign(new XMLHttpRequest(), { withCredentials: true })
      xhr.open('GET', url)
      xhr.send()
      return new Promise((resolve) => (xhr.onloadend = () => resolve(xhr.responseText)))
    },
    `http://127.0.0.1:${(server.address() as any).port}/cookies`,
  )
  expect(await answer).toBe('plan=gold')
})

test('a listener for requests can read a body that is no string, and a stub has its charset', async ({ page }) => {
  const bodies: unknown[] = []
  page.on('request', (request) => request.method() === 'POST' && bodies.push(request.postData()))
  await page.route('**/latin', (route) =>
    route.fulfill({ contentType: 'text/plain; charset=iso-8859-1', body: Buffer.from('café', 'latin1') }),
  )
  await open(page)
  const text = await page.evaluate(async () => {
    await fetch('echo', { method: 'POST', body: new URLSearchParams({ a: '1' }) })
    await fetch(new Request('echo', { method: 'POST', body: new Blob(['b']) }))
    const xhr = new XMLHttpRequest()
    xhr.open('GET', 'latin')
    xhr.send()
    return new Promise((resolve) => (xhr.onloadend = () => resolve(xhr.responseText)))
  })
  expect([text, ...bodies]).toEqual(['café', 'a=1', 'b'])
})

test.describe('a call that is sent to another host', () => {
  async function reroute(page, baseURL) {
    const elsewhere = baseURL.replace('127.0.0.1', 'localhost')
    await page.context().addCookies([{ name: 'plan', value: 'gold', url: elsewhere }])
    await page.route('**/moved', (route) => route.continue({ url: `${elsewhere}traffic/echo` }))
    await open(page)
  }

  test("has none of that host's cookies, and can be blocked", async ({ page, net, baseURL }) => {
    await reroute(page, baseURL)
    expect(JSON.parse(await fetchIn(page, 'moved')).headers).not.toHaveProperty('cookie')
    await net.block('**/echo')
    expect(await fetchIn(page, 'moved')).toBe('TypeError: Failed to fetch')
  })

  test.describe('outside allowOrigins', () => {
    test.use({ allowOrigins: ['http://127.0.0.1:*'] })
    test("has only the page's rights", async ({ page, baseURL }) => {
      await reroute(page, baseURL)
      expect(await fetchIn(page, 'moved')).toBe('TypeError: Failed to fetch')
    })
  })
})
