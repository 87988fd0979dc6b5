import { expect } from 'ridealong'
import { test } from './own-site.ts'

test("a document's body is the one that the page got", async ({ page, site }) => {
  for (const [type, cache] of [
    ['text/plain', 'no-store'],
    ['text/html', 'private'],
  ]) {
    const path = `/${cache}`
    const url = site.handle(path, (_, response) =>
      response
        .writeHead(200, { 'content-type': type, 'cache-control': cache })
        .end(`ticket ${site.requestsFor(path).length}`),
    )
    const response = await page.goto(url)
    // In a person's browser a test's tab has no cache, and no debugger until a spec asks for it, as the next one does.
    if (process.env.COVERED && type === 'text/html') await expect(response!.text()).rejects.toThrow('has not kept it')
    else expect(await response!.text()).toBe('ticket 1')
    expect(site.requestsFor(path)).toHaveLength(1)
  }
})

test("beside a route, so are those of a form's answer, an asset and a frame of another site", async ({
  page,
  site,
}) => {
  const fresh = { 'cache-control': 'no-store' }
  const bytes = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64')
  const html = `<img src="/pixel.gif"><iframe src="${site.otherOrigin}/inner"></iframe>`
  site.serve('/pixel.gif', bytes, { ...fresh, 'content-type': 'image/gif' })
  site.serve('/inner', 'Inner', fresh)
  site.serve('/order', html, fresh)
  await page.route('**/unused', (route) => route.abort())
  await page.goto(site.serve('/cart', '<form method="post" action="/order"><button>Order'))
  const paths = ['/order', '/pixel.gif', '/inner']
  const responses = Promise.all(paths.map((path) => page.waitForResponse(`**${path}`)))
  await page.getByRole('button').click()
  const bodies = await Promise.all((await responses).map((response) => response.body()))
  expect(bodies).toEqual([Buffer.from(html), bytes, Buffer.from('Inner')])
  expect(paths.map((path) => site.requestsFor(path).length)).toEqual([1, 1, 1])
})

test('a redirect has no body to read', async ({ page, site }) => {
  site.serve('/new', 'New')
  const response = await page.goto(site.redirect('/old', '/new'))
  const hop = await response!.request().redirectedFrom()!.response()
  await expect(hop!.text()).rejects.toThrow(/redirect/)
})

test("the request for a frame's document names that frame", async ({ page, site }) => {
  const frames: unknown[] = []
  page.on('request', (request) => request.isNavigationRequest() && frames.push(request.frame()))
  await page.goto(site.serve('/host', `<iframe src="${site.serve('/inner', 'in')}"></iframe>`))
  expect(frames.map((frame) => page.frames().findIndex((it) => it === frame))).toEqual([0, 1])
})

test('headers are those on the wire', async ({ page, site }) => {
  const response = await page.goto(site.serve('/doc', 'Doc', { Link: ['<a>', '<b>'] }))
  expect(await response!.request().headerValue('host')).toBe(new URL(site.origin).host)
  expect((await response!.headersArray()).filter(({ name }) => /^link$/i.test(name))).toEqual([
    { name: 'Link', value: '<a>' },
    { name: 'Link', value: '<b>' },
  ])
  await page.route('**/stub', (route) => route.fulfill({ body: 'x', contentType: 'text/plain' }))
  const stubbed = await page.goto(`${site.origin}/stub`)
  expect(Object.keys(await stubbed!.allHeaders()).sort()).toEqual(['content-length', 'content-type'])
})

test("a route's own fetch gives an API response, and what makes no sense is refused", async ({ page, site }) => {
  await page.goto(site.serve('/', 'Shop'))
  await expect(page.setExtraHTTPHeaders({ count: 1 } as never)).rejects.toThrow()
  await page.route(site.serve('/note', 'Saved'), async (route, request) => {
    expect(() => request.postDataJSON()).toThrow()
    const response = await route.fetch()
    await expect(response).toBeOK()
    await route.fulfill({ response })
  })
  expect(await page.evaluate(async () => (await fetch('/note', { method: 'POST', body: 'no JSON' })).text())).toBe(
    'Saved',
  )
})
