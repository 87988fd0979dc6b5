import { expect, test } from 'ridealong'
import { BRIEFLY, failureOf, show } from './pages.ts'

test("the page's methods with a selector take the first match", async ({ page }) => {
  await page.setContent(
    `<input><input><button onclick="this.textContent = document.querySelector('input').value">Copy</button>`,
  )
  await page.fill('input', 'tea')
  await page.click('text=Copy')
  expect(await page.textContent('button')).toBe('tea')
  expect(await page.$$eval('input', (inputs: HTMLInputElement[]) => inputs.map((input) => input.value))).toEqual([
    'tea',
    '',
  ])
  expect(await (await page.waitForSelector('button'))?.innerText()).toBe('tea')
  expect(await page.$('a')).toBeNull()
  expect(await failureOf(page.$eval('a', String))).toMatch(/^ElementNotFound/)
  expect(await failureOf(page.focus('input', { strict: true } as never))).toMatch(/^AmbiguousLocator/)
  expect(page.locator('a').page()).toBe(page)
})

test('waitForFunction goes on in the next document', async ({ page }) => {
  await page.goto(
    show(`<script>setTimeout(() => (location = ${JSON.stringify(show('<script>var n = 7</script>'))}), 100)</script>`),
  )
  expect(await (await page.waitForFunction((extra) => (window as any).n + extra, 1)).jsonValue()).toBe(8)
  expect(await failureOf(page.waitForFunction('n > 7', undefined, BRIEFLY))).toMatch(
    /^Timeout: waited 50 ms for the function/,
  )
  expect(await failureOf(page.waitForFunction('missing.x'))).toContain('ReferenceError')
})

test('waitForNavigation pairs with a click', async ({ page }) => {
  await page.goto(show(`<a href="${show('<title>Next</title>')}">Go</a>`))
  await Promise.all([page.waitForNavigation(), page.click('a')])
  expect(await page.title()).toBe('Next')
  expect(await failureOf(page.waitForNavigation(BRIEFLY))).toMatch(/^Timeout/)
})

test('a data: URL is shown', async ({ page }) => {
  await page.goto('data:text/html,<h1>Caf%C3%A9 %231</h1>')
  await expect(page.getByRole('heading')).toHaveText('Café #1')
})

test('what we lack names its alternative', ({ page, context }) => {
  expect(() => (page.locator('a') as any).elementHandle()).toThrow(
    /Playwright's locator.elementHandle\n {2}Use a locator/,
  )
  expect(() => (page as any).request.get('/')).toThrow(/page.request\n {2}Call fetch/)
  expect(() => (context as any).setOffline(true)).toThrow('net.block')
  expect(() => page.on('worker' as never, () => undefined)).toThrow("there is no 'worker' event")
})

test('toPass retries a block, and fails with its last error', async () => {
  let tries = 0
  await expect(() => expect(++tries).toBe(3)).toPass({ intervals: [1] })
  expect(await failureOf(expect(() => expect(1).toBe(2)).toPass(BRIEFLY))).toContain(
    'the last try failed: expected 1 to be 2',
  )
  expect(await failureOf(expect(() => undefined).not.toPass(BRIEFLY))).toContain('it still passed')
})

test.describe.serial('the names on test', () => {
  const ran: string[] = []
  test.describe.configure({ mode: 'serial', retries: 2, timeout: 12_345 })
  test.use({ viewport: { width: 500, height: 400 } })

  test('take settings', ({ task, viewport, browserName }) => {
    test.skip(browserName === 'webkit', 'not there')
    ran.push('settings')
    expect([task.retry, task.timeout, viewport.width]).toEqual([2, 12_345, 500])
    expect(() => test.setTimeout(60_000)).toThrow('{ timeout: 60000 }')
  })

  const extended = test.extend<{ word: string }>({ word: 'tea' }) as any

  extended('are there when it is extended', async ({ word }: any) => {
    expect(await extended.step('a group', () => word)).toBe('tea')
  })

  test.afterAll(() => expect(ran).toEqual(['settings']))
})
