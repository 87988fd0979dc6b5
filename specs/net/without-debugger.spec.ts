import { expect, test } from 'ridealong'
import { onTestFinished, vi } from 'vitest'
import { at, failureOf, fetchIn, hits, lateFailures, open, post } from './site.ts'

test.use({ allowDebugger: false })

test('documents, modules, images, workers and synchronous requests are stubbed', async ({ page, net }) => {
  await net.stub('https://shop.invalid/', {
    body: `<h1></h1><img src="logo.svg"><script type="module" src="/main.js"></script>`,
  })
  await net.stub('**/main.js', {
    body: `const xhr = new XMLHttpRequest(); xhr.open('GET', 'https://api.invalid/n', false); xhr.send()
      const worker = new Worker(URL.createObjectURL(new Blob(["fetch('https://api.invalid/n').then((r) => r.text()).then(postMessage)"])))
      worker.onmessage = ({ data }) => (document.querySelector('h1').textContent = [xhr.responseText, data])`,
  })
  await net.stub('**/*.svg', { body: '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>' })
  await net.stub('https://api.invalid/n', { json: 1 })
  await page.goto('https://shop.invalid/')
  await expect(page).toHaveURL('https://shop.invalid/')
  await expect(page.getByRole('heading')).toHaveText('1,1')
  await expect(page.locator('img')).toHaveJSProperty('naturalWidth', 7)
})

test('a route changes a page and a call, each asked for once', async ({ page, baseURL }) => {
  const key = crypto.randomUUID()
  await page.route(/traffic\/(?:echo|page)/, async (route) => {
    const response = await route.fetch()
    await route.fulfill({ response, body: (await response.text()).replace('POST', 'patched') })
  })
  await open(page, '<h1>POST</h1>')
  await expect(page.getByRole('heading')).toHaveText('patched')
  expect(JSON.parse(await post(page, at('echo', { key }), { a: 1 }))).toMatchObject({ method: 'patched' })
  expect(await hits(baseURL, key)).toBe(1)
})

test('a script that gets past a route fails the test only if the route would have stopped it', async ({
  page,
  net,
}) => {
  const failures = lateFailures(net)
  await page.route('**/*', (route) => (route.request().url().includes('ads') ? route.abort() : route.continue()))
  const load = (text: string) => page.addScriptTag({ url: at('say', { type: 'text/javascript', text }) })
  await open(page)
  await load('"app"')
  await load('"ads"')
  await expect
    .poll(() => failures)
    .toEqual([expect.stringMatching(/ads.* matches \*\*\/\*, but went to the network\s+.*`allowDebugger` is false/)])
})

test('a cookie that cannot be set fails the test', async ({ page, net }) => {
  const failures = lateFailures(net)
  await net.stub('**/sign-in', { headers: { 'set-cookie': 'user=ada' } })
  await open(page)
  expect(await fetchIn(page, 'sign-in')).toBe('TypeError: Failed to fetch')
  expect(failures).toEqual([expect.stringMatching(/cannot set the cookie.*\s+.*`allowDebugger` is false/)])
})

test("a warning names the route whose detour the page's policy refuses", async ({ page, net }) => {
  const warn = vi.spyOn(console, 'warn').mockReturnValue()
  onTestFinished(() => warn.mockRestore())
  await page.route('**/pixel.gif', (route) => route.continue())
  await open(page, '<img src="pixel.gif">', { csp: "default-src 'self'" })
  await expect(net).toHaveRequest({ url: '**/pixel.gif', failed: true })
  expect(warn.mock.calls.join()).toContain('matches **/pixel.gif, and failed on its way')
})

test('a body that the browser has not kept is refused, and not asked for again', async ({ page }) => {
  const response = await page.goto(at('say', { type: 'text/html', text: 'Once' }))
  expect(await failureOf(response!.text())).toContain('The browser has not kept it')
  expect(await (await page.goto(at('say', { text: 'Plain' })))!.text()).toBe('Plain')
})
