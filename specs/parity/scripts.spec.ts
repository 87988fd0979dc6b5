import { runInNewContext } from 'node:vm'
import { expect } from 'ridealong'
import { test } from './own-site.ts'

test("the console tells of timers, of failed requests and of CORS, and gives handles to a call's arguments", async ({
  page,
  site,
}) => {
  await page.goto(site.serve('/', '<link rel="icon" href="data:,">'))
  const heard: string[] = []
  page.on('console', (message) => heard.push(`${message.type()} ${message.text()}`))
  await page.evaluate(async (foreign) => {
    console.log('cart', { items: 2 })
    console.time('lap')
    console.timeLog('lap')
    console.count('lap')
    await fetch('/missing')
    await fetch(foreign).catch(String)
  }, site.otherOrigin)
  await expect
    .poll(() => heard)
    .toEqual(
      [
        /^log cart \{items: 2\}$/,
        /^log lap: [\d.]+ ms$/,
        /^count lap: 1$/,
        /^error Failed to load resource: the server responded with a status of 404 \(Not Found\)$/,
        /^error Access to fetch at '.*' from origin '.*' has been blocked by CORS policy/,
        /^error Failed to load resource: net::ERR_FAILED$/,
      ].map((pattern) => expect.stringMatching(pattern)),
    )
  const [logged, , , missing] = await page.consoleMessages()
  expect(await logged!.args()[1]!.evaluate((cart: any) => cart.items)).toBe(2)
  expect(missing!.location().url).toBe(`${site.origin}/missing`)
})

test('an exposed function can give an instance or a handle, and its error keeps its name', async ({ page }) => {
  await page.exposeFunction(
    'money',
    () =>
      new (class Money {
        cents = 5
      })(),
  )
  await page.exposeFunction('held', () => page.evaluateHandle('window'))
  await page.exposeFunction('refuse', () => Promise.reject(new RangeError('too much')))
  const source = '(async () => [await money(), (await held()) === window, await refuse().catch(String)])()'
  expect(await page.evaluate(source)).toEqual([{ cents: 5 }, true, 'RangeError: too much'])
})

test("a page's workers can be heard and asked", async ({ page, site }) => {
  await page.goto(site.serve('/', 'App'))
  const url = site.serve('/worker.js', 'self.price = 5', { 'content-type': 'text/javascript' })
  const [worker] = await Promise.all([
    page.waitForEvent('worker'),
    page.evaluate('void (window.worker = new Worker("/worker.js"))'),
  ])
  expect([worker.url(), page.workers().length]).toEqual([url, 1])
  await expect.poll(() => worker.evaluate('self.price')).toBe(5)
  const data = { list: [1, Number.NaN, null], when: new Date(0) }
  expect(await worker.evaluate(async (given) => given, data)).toEqual(data)
  await expect(worker.evaluate('missing()')).rejects.toThrow('missing is not defined')
  const [message] = await Promise.all([page.waitForEvent('console'), worker.evaluate(() => console.warn('low', 2))])
  expect([message.type(), message.text(), message.worker() === worker]).toEqual(['warning', 'low 2', true])
  await Promise.all([worker.waitForEvent('close'), page.evaluate('worker.terminate()')])
  expect(page.workers()).toEqual([])
})

test('setContent waits as far as it is told to', async ({ page, site }) => {
  await page.goto(site.serve('/', 'App'))
  site.handle('/never', () => {})
  await page.setContent('<img src="/never"><p>Parsed</p>', { waitUntil: 'domcontentloaded' })
  expect(await page.locator('p').count()).toBe(1)
  await expect(page.setContent('<img src="/never?again">', { timeout: 200 })).rejects.toThrow()
})

test('a click with noWaitAfter does not wait for its page', async ({ page, site }) => {
  const asked = new Promise((resolve) => site.handle('/never', resolve))
  await page.goto(site.serve('/', '<a href="/never">Go</a>'))
  await page.getByRole('link').click({ noWaitAfter: true })
  await asked
  expect(page.url()).toBe(`${site.origin}/`)
})

test('a frame locator with no selector looks in every frame', async ({ page }) => {
  await page.setContent(
    `<button>Out</button><iframe style="margin: 50px" srcdoc="<button onclick='this.remove()'>In</button>"></iframe>`,
  )
  const anywhere = page.frameLocator()
  await expect(anywhere.getByText('Out')).toBeVisible()
  await expect(anywhere.getByRole('button').click()).rejects.toThrow()
  await anywhere.getByText('In').click()
  await expect(anywhere.getByText('In')).toBeHidden()
  await expect(anywhere.getByText('In').click({ timeout: 200 })).rejects.toThrow()
})

test('a RegExp of another realm is one, and the handle of a removed element can be read', async ({ page, site }) => {
  const foreign: RegExp = runInNewContext('/shop/')
  await Promise.all([page.waitForRequest(foreign), page.goto(site.serve('/shop', '<p id="sign">The shop</p>'))])
  await page.waitForURL(foreign)
  const sign = (await page.getByText(foreign).elementHandle())!
  await sign.evaluate((element) => element.remove())
  expect([
    await sign.textContent(),
    await sign.getAttribute('id'),
    await sign.boundingBox(),
    await sign.isVisible(),
  ]).toEqual(['The shop', 'sign', null, false])
})

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false })

  test('a page runs no script, shows its noscript, and sends its form', async ({ page, site }) => {
    const form = `<form action="${site.serve('/found', 'Found')}"><input name="q"><button>Search</button></form>`
    await page.goto(site.serve('/', `<script>document.title = 'ran'</script><noscript><p>Plain</p></noscript>${form}`))
    await expect(page.locator('p')).toBeVisible()
    expect(await page.title()).toBe('')
    await page.getByRole('textbox').fill('tea')
    await page.getByRole('button').click()
    await expect(page).toHaveURL(/found\?q=tea$/)
  })
})
