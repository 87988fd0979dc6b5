import { gzipSync } from 'node:zlib'
import { expect } from 'ridealong'
import { test } from './own-site.ts'

const SCRIPT = { 'content-type': 'text/javascript' }

test('a route for everything sees scripts, style sheets and frames', async ({ page, site }) => {
  site.serve('/ads.js', 'document.title = "ads ran"', SCRIPT)
  const routed: string[] = []
  await page.route('**/*', (route) => {
    const type = route.request().resourceType()
    routed.push(type)
    return type === 'document' ? route.continue() : route.abort()
  })
  const html = '<link rel="stylesheet" href="/a.css"><script src="/ads.js"></script><iframe src="/inner"></iframe>'
  await page.goto(site.serve('/news', html))
  expect([routed.sort(), await page.title()]).toEqual([['document', 'document', 'script', 'stylesheet'], ''])
  expect(site.requestsFor('/ads.js')).toEqual([])
})

test('a fulfilled page has its real origin, and its frames and workers are routed', async ({ page }) => {
  await page.route('https://shop.invalid/**', (route) => {
    const { pathname } = new URL(route.request().url())
    if (pathname === '/price') return route.fulfill({ body: '24' })
    if (pathname === '/worker.js')
      return route.fulfill({ headers: SCRIPT, body: `fetch('/price').then((r) => r.text()).then(postMessage)` })
    const body = `<h1></h1><iframe src="https://bank.invalid/"></iframe><script>
      new Worker('/worker.js').onmessage = ({ data }) => (document.querySelector('h1').textContent = origin + ' ' + data)
    </script>`
    return route.fulfill({ contentType: 'text/html', body })
  })
  await page.route('https://bank.invalid/', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<p></p><script src="/pay.js"></script>' }),
  )
  await page.route('**/pay.js', (route) =>
    route.fulfill({ headers: SCRIPT, body: `document.querySelector('p').textContent = origin` }),
  )
  await page.goto('https://shop.invalid/')
  await expect(page.getByRole('heading')).toHaveText('https://shop.invalid 24')
  await expect(page.frameLocator('iframe').locator('p')).toHaveText('https://bank.invalid')
})

test('a synchronous XHR and a beacon are routed, by their types', async ({ page, site }) => {
  await page.goto(site.serve('/shop', 'Shop'))
  const seen: string[] = []
  await page.route('**/price', (route, request) => {
    seen.push(`${request.resourceType()} ${request.postData()}`)
    return route.fulfill({ body: 'stub' })
  })
  const price = await page.evaluate(async () => {
    await fetch('/price', { method: 'POST', body: 'a' })
    const call = new XMLHttpRequest()
    call.open('POST', '/price', false)
    call.send('b')
    navigator.sendBeacon('/price', new Blob(['c']))
    return call.responseText
  })
  expect(price).toBe('stub')
  await expect.poll(() => seen).toEqual(['fetch a', 'xhr b', 'ping c'])
  expect(site.requestsFor('/price')).toEqual([])
})

test('a fulfilled call is subject to CORS, and allows its page unless it says otherwise', async ({ page, site }) => {
  await page.goto(site.serve('/app', 'App'))
  const headers = { 'access-control-allow-origin': 'http://localhost:1' }
  await page.route('**/closed', (route) => route.fulfill({ body: 'read', headers }))
  await page.route('**/open', (route) => route.fulfill({ body: 'read' }))
  const put = (url: string) =>
    page.evaluate(
      (it) =>
        fetch(it, { method: 'PUT' }).then(
          (response) => response.text(),
          () => 'blocked',
        ),
      url,
    )
  expect([await put(`${site.otherOrigin}/closed`), await put(`${site.otherOrigin}/open`)]).toEqual(['blocked', 'read'])
})

test('a mocked sign-in sets its cookie, and a mocked redirect is one', async ({ page, site }) => {
  site.serve('/home', 'Home')
  await page.goto(site.serve('/app', 'App'))
  const headers = { 'set-cookie': 'mocked=ada; HttpOnly', location: '/home' }
  await page.route('**/sign-in', (route) => route.fulfill({ status: 302, headers }))
  const outcome = await page.evaluate(async () => {
    const response = await fetch('/sign-in', { method: 'POST' })
    return [response.redirected, await response.text(), document.cookie.includes('mocked')]
  })
  expect(outcome).toEqual([true, 'Home', false])
  expect(site.requestsFor('/home')).toMatchObject([
    { method: 'GET', headers: { cookie: expect.stringContaining('mocked=ada') } },
  ])
})

test("a route's headers follow a redirect, and its handler runs once", async ({ page, site }) => {
  site.serve('/new', 'New')
  const old = site.redirect('/old', '/new')
  await page.route('**/old', (route) =>
    route.continue({ headers: { ...route.request().headers(), 'x-tenant': 'acme', trailer: 'x-sum' } }),
  )
  await page.goto(old)
  const { headers } = site.requestsFor('/new')[0]!
  expect([headers['x-tenant'], headers.trailer]).toEqual(['acme', undefined])
  let calls = 0
  await page.route('**/*', (route) => (calls++, route.continue()))
  await page.goto(old)
  expect(calls).toBe(1)
})

test("a page's route comes before its context's, whichever is the later", async ({ page, context, site }) => {
  await page.route('**/who', (route) => route.fulfill({ body: 'page', contentType: 'text/html' }))
  await context.route('**/who', (route) => route.fulfill({ body: 'context', contentType: 'text/html' }))
  await page.goto(`${site.origin}/who`)
  await expect(page.locator('body')).toHaveText('page')
})

test('a route turns the cache off', async ({ page, site }) => {
  let hits = 0
  site.handle('/rates', (_, response) => response.writeHead(200, { 'cache-control': 'max-age=600' }).end(`${++hits}`))
  await page.goto(site.serve('/app', 'App'))
  await page.route('**/rates', (route) => route.continue())
  const rates = () => page.evaluate(async () => (await fetch('/rates')).text())
  expect([await rates(), await rates()]).toEqual(['1', '2'])
})

test('a handler sees the cookie, the origin and the referer', async ({ page, site }) => {
  await page.goto(site.serve('/app', '<script>document.cookie = "theme=dark"</script>'))
  let seen
  await page.route('**/save', async (route) => {
    seen = await route.request().allHeaders()
    await route.fulfill({ status: 204 })
  })
  await page.evaluate(async () => (await fetch('/save', { method: 'POST' })).status)
  const cookie = expect.stringContaining('theme=dark')
  expect(seen).toMatchObject({ cookie, origin: site.origin, referer: `${site.origin}/app` })
})

test("a form's post is changed, and its answer is read and patched with one request", async ({ page, site }) => {
  site.serve('/order', '<h1>Thanks</h1>', { 'set-cookie': 'order=7' })
  await page.goto(site.serve('/cart', '<form method="post" action="/order"><button name="tea" value="green">Order'))
  let cookie
  await page.route('**/order', async (route, request) => {
    const response = await route.fetch({ postData: request.postData()!.replace('green', 'black') })
    cookie = response.headers()['set-cookie']
    await route.fulfill({ response, body: (await response.text()).replace('Thanks', 'Patched') })
  })
  await page.getByRole('button').click()
  await expect(page.getByRole('heading')).toHaveText('Patched')
  expect(site.requestsFor('/order')).toMatchObject([{ body: 'tea=black', headers: { origin: site.origin } }])
  expect(cookie).toBe('order=7')
})

test('route.fetch follows a redirect unless told not to, and shows the encoding', async ({ page, site }) => {
  site.serve('/zip', gzipSync('z'), { 'content-encoding': 'gzip' })
  site.redirect('/old', '/zip')
  await page.goto(site.serve('/app', 'App'))
  const seen: unknown[] = []
  await page.route(/\/(?:zip|old)/, async (route, request) => {
    const response = await route.fetch(request.url().endsWith('?stop') ? { maxRedirects: 0 } : {})
    seen.push([response.status(), response.headers()['content-encoding']])
    await route.fulfill({ response, status: 460 })
  })
  const read = (url: string) => page.evaluate((it) => fetch(it).then(async (r) => [r.statusText, await r.text()]), url)
  expect([await read('/zip'), await read('/old'), await read('/old?stop')]).toEqual([
    ['Unknown', 'z'],
    ['Unknown', 'z'],
    ['Unknown', ''],
  ])
  expect(seen).toEqual([
    [200, 'gzip'],
    [200, 'gzip'],
    [302, undefined],
  ])
})

test('a body that a route has emptied is empty', async ({ page, site }) => {
  await page.goto(site.serve('/app', 'App'))
  await page.route('**/note', (route) => route.continue({ postData: '' }))
  const [request] = await Promise.all([
    page.waitForRequest('**/note'),
    page.evaluate(async () => (await fetch('/note', { method: 'POST', body: 'hi' })).status),
  ])
  expect([request.postData(), site.requestsFor('/note')[0]!.body]).toEqual(['', ''])
})

test('a routed style sheet with status 404 has a response each time', async ({ page, site }) => {
  const url = site.serve('/themed', '<link rel="stylesheet" href="/theme.css">')
  await page.route('**/theme.css', (route) => route.fulfill({ status: 404, contentType: 'text/plain', body: 'gone' }))
  let heard = 0
  page.on('response', (response) => (heard += Number(response.url().endsWith('/theme.css'))))
  for (let visit = 0; visit < 8; visit++) await page.goto(url)
  await expect.poll(() => heard).toBe(8)
})

test('a route that is used up, or taken back, while its handler runs still answers', async ({ page, site }) => {
  site.serve('/stock', 'real')
  await page.goto(site.serve('/app', 'App'))
  const handler = async (route) => {
    await page.evaluate(() => 1)
    await route.fulfill({ body: 'once' })
  }
  await page.route('**/stock', handler, { times: 1 })
  const stock = () => page.evaluate(async () => (await fetch('/stock')).text())
  expect([await stock(), await stock()]).toEqual(['once', 'real'])
})
