import { expect } from 'ridealong'
import { test } from './own-site.ts'

const SCRIPT = 'function used() {}\nfunction unused() {}\nused()'
const STYLES = 'h1 { color: red }\nh2 { color: blue }'

test('coverage has what the page has used, and nothing of the tool', async ({ browser, site }) => {
  const page = await browser.newPage()
  const script = site.serve('/a.js', SCRIPT, { 'content-type': 'text/javascript' })
  const sheet = site.serve('/a.css', STYLES, { 'content-type': 'text/css' })
  await Promise.all([page.coverage.startJSCoverage(), page.coverage.startCSSCoverage()])
  await page.goto(site.serve('/earlier', '<script>void 0</script>'))
  await page.goto(site.serve('/', '<link rel=stylesheet href=a.css><script src=a.js></script><h1>Tea</h1>'))
  await expect(page.getByRole('heading')).toHaveCSS('color', 'rgb(255, 0, 0)')

  const scripts = await page.coverage.stopJSCoverage()
  expect(scripts).toMatchObject([{ url: script, source: SCRIPT }])
  const counts = scripts[0]!.functions.map(({ functionName, ranges }) => [functionName, ranges[0]!.count])
  expect(Object.fromEntries(counts)).toMatchObject({ used: 1, unused: 0 })
  expect(await page.coverage.stopCSSCoverage()).toEqual([{ url: sheet, text: STYLES, ranges: [{ start: 0, end: 17 }] }])
})

test('requestGC() frees what nothing holds', async ({ browser, site }) => {
  const page = await browser.newPage()
  await page.goto(site.serve('/', '<script>kept = {}; refs = [new WeakRef(kept), new WeakRef({})]</script>'))
  await page.requestGC()
  expect(await page.evaluate('refs.map((ref) => ref.deref() !== undefined)')).toEqual([true, false])
})

test("the browser has a session of its own, and gives Chrome's trace", async ({ browser, site }) => {
  const page = await browser.newPage()
  const session = await browser.newBrowserCDPSession()
  expect((await session.send('Browser.getVersion')).product).toContain(browser.version())
  await session.detach()

  await browser.startTracing(page, { categories: ['blink.user_timing'] })
  await page.goto(site.serve('/', "<script>performance.mark('brewed')</script>"))
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()))
  expect(traceEvents).toContainEqual(expect.objectContaining({ name: 'brewed' }))
})

test('a service worker is announced, and runs code', async ({ browser, site }) => {
  const page = await browser.newPage()
  const url = site.serve('/worker.js', "self.tea = 'Sencha'", { 'content-type': 'text/javascript' })
  const starting = page.context().waitForEvent('serviceworker')
  await page.goto(site.serve('/', "<script>navigator.serviceWorker.register('worker.js')</script>"))
  const worker = await starting
  await page.evaluate('navigator.serviceWorker.ready.then(() => {})')
  expect([worker.url(), await worker.evaluate('tea')]).toEqual([url, 'Sencha'])
  expect(
    page
      .context()
      .serviceWorkers()
      .map((it) => it.url()),
  ).toEqual([url])
})

test("a person's browser refuses them by name", async ({ page }) => {
  test.skip(!process.env.COVERED)
  await expect(page.coverage.startJSCoverage()).rejects.toThrow(/page\.coverage does not work in an attached[^]*launch/)
})
