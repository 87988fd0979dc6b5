import { once } from 'node:events'
import { expect, type Page } from 'ridealong'
import { WebSocketServer } from 'ws'
import { test } from './own-site.ts'

const log = (page: Page, text: string) =>
  Promise.all([page.waitForEvent('console'), page.evaluate((it) => console.log(it), text)])

test('listeners are called in order, once for each time that they were added, until they are removed', async ({
  page,
}) => {
  const calls: string[] = []
  const twice = () => calls.push('twice')
  page
    .on('console', twice)
    .addListener('console', twice)
    .once('console', () => calls.push('once'))
  page.prependListener('console', () => calls.push('first'))
  await log(page, 'a')
  expect(calls.splice(0)).toEqual(['first', 'twice', 'twice', 'once'])
  await log(page.off('console', twice), 'b')
  expect(calls.splice(0)).toEqual(['first', 'twice'])
  await log(page.removeAllListeners('console'), 'c')
  expect(calls).toEqual([])
})

test('removing listeners and routes can wait for their calls, or drop their errors', async ({ page, site }) => {
  const ended: string[] = []
  const slowly = async (name: string) => (
    await page.evaluate(() => new Promise((done) => setTimeout(done, 100))),
    ended.push(name)
  )
  await page.goto(site.serve('/', 'Shop'))
  await log(
    page.on('console', () => slowly('listener')),
    'a',
  )
  await page.removeAllListeners('console', { behavior: 'wait' })
  expect(ended).toEqual(['listener'])

  let release!: () => void
  page.on('console', () =>
    new Promise<void>((resolve) => (release = resolve)).then(() => Promise.reject(new Error('late'))),
  )
  await log(page, 'b')
  await page.removeAllListeners('console', { behavior: 'ignoreErrors' })
  release()

  const held = new Promise((resolve) => (release = () => resolve(0)))
  await page.route('**/price', async (route) => (release(), await slowly('route'), route.fulfill({ body: 'stub' })))
  const price = page.evaluate(async () => (await fetch('/price')).text())
  await held
  await page.unrouteAll({ behavior: 'wait' })
  expect(ended).toEqual(['listener', 'route'])
  expect(await price).toBe('stub')
})

test('a page keeps its latest messages, errors and requests', async ({ page, site }) => {
  const noisy = (name: string) =>
    site.serve(
      `/${name}`,
      `<link rel="icon" href="data:,"><script>console.warn('${name}'); throw new Error('${name}')</script>`,
    )
  const texts = async (filter?: 'all') => (await page.consoleMessages({ filter })).map((message) => message.text())
  const errors = async (filter?: 'all') => (await page.pageErrors({ filter })).map(({ message }) => message)
  await page.goto(noisy('one'))
  await page.goto(noisy('two'))
  expect([await texts(), await errors()]).toEqual([['two'], ['two']])
  expect([await texts('all'), await errors('all')].join(' ')).toBe('one,two one,two')
  const [message] = await page.consoleMessages()
  expect(message!.location()).toMatchObject({ url: `${site.origin}/two`, line: 0 })
  expect(Math.abs(message!.timestamp() - Date.now())).toBeLessThan(60_000)

  await page.clearConsoleMessages()
  await page.clearPageErrors()
  expect([await texts('all'), await errors('all')]).toEqual([[], []])
  await page.evaluate(() => Array.from({ length: 250 }, (_, index) => console.log(index)))
  expect((await texts()).at(-1)).toBe('249')
  expect((await texts()).length).toBeLessThanOrEqual(200)
  await page.evaluate(() => fetch('/one', { method: 'POST' }).then(() => {}))
  expect((await page.requests()).slice(-2).map((request) => request.method())).toEqual(['GET', 'POST'])
})

test('a context hears of its pages, and the browser of its contexts', async ({ browser, site }) => {
  const heard: string[] = []
  browser.once('context', () => heard.push('context'))
  const context = await browser.newContext()
  expect(context.browser()).toBe(browser)
  expect(browser.contexts()).toContain(context)
  expect([browser.browserType().name(), browser.isConnected()]).toEqual(['chromium', true])
  expect(browser.version()).toMatch(/^\d{3}/)
  const page = await context.newPage()
  for (const event of ['close', 'dialogclosed', 'frameattached', 'framedetached', 'pageclose', 'pageload'])
    context.on(event as 'close', () => heard.push(event))
  page.on('dialog', (dialog) => dialog.accept())

  await page.goto(site.serve('/', `<iframe src="${site.serve('/inner', 'In')}"></iframe>`))
  await Promise.all([
    page.waitForEvent('framedetached'),
    page.evaluate(() => document.querySelector('iframe')!.remove()),
  ])
  await Promise.all([page.waitForEvent('dialogclosed'), page.evaluate(() => alert('Hello'))])
  await context.close({ reason: 'the shop has shut' })
  expect(heard.join(' ')).toBe('context frameattached pageload framedetached dialogclosed pageclose close')
  expect([context.isClosed(), browser.contexts().includes(context)]).toEqual([true, false])
  await expect(page.title()).rejects.toThrow()
  await expect(context.newPage()).rejects.toThrow()
})

test("a context's default timeouts hold for each page that sets none", async ({ context, page, site }) => {
  context.setDefaultTimeout(120)
  await expect(page.locator('i').click()).rejects.toThrow(/120 ?ms/)
  await expect(page.waitForEvent('download')).rejects.toThrow(/120 ?ms/)
  context.setDefaultNavigationTimeout(140)
  await expect(page.goto(site.handle('/never', () => {}))).rejects.toThrow(/140 ?ms/)
  page.setDefaultTimeout(130)
  await expect(page.locator('i').click()).rejects.toThrow(/130 ?ms/)
})

test('the reason for closing a page is given to the steps that it cuts short', async ({ page }) => {
  const waiting = expect(page.waitForEvent('download')).rejects.toThrow('the shop has shut')
  await page.close({ reason: 'the shop has shut' })
  await waiting
})

test("a page's sockets can be watched", async ({ page, site }) => {
  new WebSocketServer({ server: site.server }).on('connection', async (peer) => {
    await once(peer, 'message')
    peer.send(Buffer.from([1, 2]))
    peer.close()
  })
  await page.goto(site.serve('/', 'Chat'))
  const heard: unknown[] = []
  page.on('websocket', (socket) => {
    heard.push(new URL(socket.url()).pathname)
    socket
      .on('framesent', ({ payload }) => heard.push(payload))
      .on('framereceived', ({ payload }) => heard.push(payload))
    socket.on('close', () => heard.push(socket.isClosed()))
  })
  await page.evaluate(() => {
    const socket = new WebSocket(`ws://${location.host}/chat`)
    socket.binaryType = 'arraybuffer'
    socket.onopen = () => socket.send('hello')
  })
  await expect.poll(() => heard).toEqual(['/chat', 'hello', Buffer.from([1, 2]), true])
})

test('waitForNavigation gives the response, or null if only the URL changes', async ({ page, site }) => {
  await page.goto(site.serve('/', `<a href="#end">End</a><a href="${site.serve('/next', 'Next', {}, 202)}">Next</a>`))
  const follow = async (name: string) =>
    (await Promise.all([page.waitForNavigation(), page.getByText(name).click()]))[0]
  expect(await follow('End')).toBeNull()
  expect((await follow('Next'))?.status()).toBe(202)
})

test('a request has sizes and times, and a response its server and repeated headers', async ({ page, site }) => {
  const response = (await page.goto(site.serve('/', 'Shop', { 'content-length': '4', link: ['<a>', '<b>'] })))!
  const request = response.request()
  expect(await request.sizes()).toMatchObject({ requestBodySize: 0, responseBodySize: 4 })
  const { startTime, requestStart, responseEnd } = request.timing()
  expect([startTime > 1e12, requestStart >= 0, responseEnd >= requestStart]).toEqual([true, true, true])
  expect([request.existingResponse() === response, request.serviceWorker(), response.fromServiceWorker()]).toEqual([
    true,
    null,
    false,
  ])
  expect(await response.headerValues('Link')).toEqual(['<a>', '<b>'])
  expect(await response.httpVersion()).toBe('HTTP/1.1')
  expect(await response.serverAddr()).toEqual({ ipAddress: '127.0.0.1', port: Number(new URL(site.origin).port) })
})
