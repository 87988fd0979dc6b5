import { expect, test } from 'ridealong'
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
