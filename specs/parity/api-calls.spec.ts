import { createReadStream, writeFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, request as clients } from 'ridealong'
import { test } from './own-site.ts'

test('a call sends JSON, forms, files and a query, and reads a compressed answer', async ({ request, site }, info) => {
  const url = site.handle('/orders', ({ url }, response) =>
    response
      .writeHead(201, { 'content-encoding': 'gzip', Link: ['<a>', '<b>'] })
      .end(gzipSync(JSON.stringify({ url }))),
  )
  const response = await request.post(`${url}?a=1`, { data: { item: 'té' }, params: { page: 2 } })
  await expect(response).toBeOK()
  expect([response.status(), response.statusText(), await response.json()]).toEqual([
    201,
    'Created',
    { url: '/orders?a=1&page=2' },
  ])
  expect([response.headers().link, response.headersArray().filter(({ name }) => name === 'Link').length]).toEqual([
    '<a>, <b>',
    2,
  ])

  writeFileSync(info.outputPath('note.txt'), 'no sugar')
  await request.put(url, { form: { item: 'green tea', count: 2 } })
  await request.patch(url, { data: 'plain', headers: { 'Content-Type': 'application/json' } })
  await request.post(url, { multipart: { count: 2, note: createReadStream(info.outputPath('note.txt')) } })
  expect(site.received.map(({ method, headers, body }) => `${method} ${headers['content-type']} ${body}`)).toEqual([
    'POST application/json {"item":"té"}',
    'PUT application/x-www-form-urlencoded item=green+tea&count=2',
    'PATCH application/json "plain"',
    expect.stringMatching(
      /boundary=[^]*name="count"\s+2\s[^]*filename="note.txt"\s+content-type: text\/plain\s+no sugar/i,
    ),
  ])
})

test('toBeOK, failOnStatusCode, a timeout and a lost connection each fail', async ({ request, site }) => {
  const url = site.serve('/closed', 'The shop is closed', {}, 503)
  const response = await request.get(url)
  await expect(response).not.toBeOK()
  await expect(async () => expect(response).toBeOK()).rejects.toThrow(/503[^]*The shop is closed/)
  await expect(async () => expect(await request.get(site.serve('/', ''))).not.toBeOK()).rejects.toThrow('200')
  await expect(request.get(url, { failOnStatusCode: true })).rejects.toThrow('503 Service Unavailable')
  await expect(
    request.get(
      site.handle('/slow', () => {}),
      { timeout: 50 },
    ),
  ).rejects.toThrow(/50 ?ms/)
  const reset = site.handle('/reset', ({ socket }, answer) =>
    site.requestsFor('/reset').length < 3 ? socket.destroy() : answer.end(),
  )
  await expect(request.get(reset)).rejects.toThrow('socket hang up')
  await expect(await request.get(reset, { maxRetries: 1 })).toBeOK()
})

test('a redirect keeps cookies, and takes no body or credentials to another origin', async ({ request, site }) => {
  site.serve(
    '/login',
    '',
    { location: '/home', 'set-cookie': ['user=ada; HttpOnly', 'other=1; Domain=shop.example'] },
    302,
  )
  site.redirect('/home', `${site.otherOrigin}/away`)
  site.serve('/away', 'Away')
  const response = await request.post(`${site.origin}/login`, { data: 'x', headers: { authorization: 'Bearer a' } })
  expect(response.url()).toBe(`${site.otherOrigin}/away`)
  expect(site.received.map(({ method, headers }) => [method, headers.cookie, headers.authorization])).toEqual([
    ['POST', undefined, 'Bearer a'],
    ['GET', 'user=ada', 'Bearer a'],
    ['GET', undefined, undefined],
  ])
  expect((await request.get(`${site.origin}/home`, { maxRedirects: 0 })).status()).toBe(302)
  await expect(request.get(site.redirect('/loop', '/loop'), { maxRedirects: 2 })).rejects.toThrow('Max redirect count')
})

test("a page's calls share its cookies, and the fixture's do not", async ({ page, request, site }) => {
  await page.request.get(site.serve('/in', '', { 'set-cookie': 'shared=1; Path=/; HttpOnly' }))
  await page.goto(site.serve('/page', '<script>document.cookie = "script=2; max-age=60"</script>'))
  await page.context().setExtraHTTPHeaders({ 'x-tenant': 'acme' })
  await page
    .context()
    .request.get(site.serve('/out', '', { 'set-cookie': ['shared=; Max-Age=0', 'script=; Max-Age=0'] }))
  await page.request.get(site.serve('/after', ''))
  await request.get(site.serve('/fixture', ''))
  const own = (path: string) => site.requestsFor(path)[0]!.headers.cookie?.match(/(?:shared|script)=\d/g) ?? []
  expect(['/page', '/out', '/after', '/fixture'].map(own)).toEqual([['shared=1'], ['shared=1', 'script=2'], [], []])
  expect(site.requestsFor('/out')[0]!.headers['x-tenant']).toBe('acme')
})

test('a client of its own signs in, and hands its state to a browser', async ({ browser, playwright, site }) => {
  site.handle('/in', ({ headers }, response) =>
    response
      .writeHead(
        headers.authorization ? 200 : 401,
        headers.authorization ? { 'set-cookie': 'user=ada' } : { 'www-authenticate': 'Basic' },
      )
      .end(),
  )
  const api = await playwright.request.newContext({
    baseURL: site.origin,
    httpCredentials: { username: 'ada', password: 'pw' },
  })
  await expect(await api.get('/in')).toBeOK()
  const storageState = await api.storageState()
  await api.dispose()
  await expect(api.get('/in')).rejects.toThrow(/disposed|closed/)
  await (await clients.newContext({ storageState })).get(site.serve('/again', ''))
  const page = await browser.newPage({ storageState })
  await page.goto(site.serve('/page', ''))
  await page.close()
  expect(['/again', '/page'].map((path) => site.requestsFor(path)[0]!.headers.cookie)).toEqual(['user=ada', 'user=ada'])
})

test('a call goes through a proxy', async ({ site }) => {
  site.server.on(
    'connect',
    (_, socket) => (socket.write('HTTP/1.1 200 OK\r\n\r\n'), site.server.emit('connection', socket)),
  )
  for (const path of ['/far', 'http://localhost:1/far']) site.serve(path, 'Proxied')
  const api = await clients.newContext({ proxy: { server: site.otherOrigin } })
  expect(await (await api.get('http://localhost:1/far')).text()).toBe('Proxied')
})

test.describe('in beforeAll', () => {
  let status = 0
  test.beforeAll(async ({ request }) => {
    await expect.poll(async () => (status = (await request.get('/input/')).status())).toBe(200)
  })
  test('the fixture has the baseURL', () => expect(status).toBe(200))
})
