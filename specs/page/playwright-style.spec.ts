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
  expect(() => (page as any).pickLocator()).toThrow(/Playwright's page.pickLocator\n.*Use `ridealong record`/)
  expect(() => (test.info() as any).locks).toThrow("Playwright's testInfo.locks")
  expect(() => (context as any).tracing).toThrow('`trace` option')
  expect(() => context.on('backgroundpage' as never, () => undefined)).toThrow(
    /no 'backgroundpage' event\n.*Manifest V2/,
  )
})

test('toPass retries a block, and fails with its last error', async () => {
  let tries = 0
  await expect(() => expect(++tries).toBe(3)).toPass({ intervals: [1] })
  expect(await failureOf(expect(() => expect(1).toBe(2)).toPass(BRIEFLY))).toContain(
    'the last try failed: expected 1 to be 2',
  )
  expect(await failureOf(expect(() => undefined).not.toPass(BRIEFLY))).toContain('it still passed')
})

test('a frame has the methods that take a selector', async ({ page }) => {
  await page.setContent(`<input><iframe name="inner" srcdoc="<input><button onclick='done=1'>Go</button>"></iframe>`)
  const frame = page.frame('inner')!
  await frame.fill('input', 'tea')
  await frame.click('button')
  await frame.waitForFunction('window.done')
  expect([await frame.inputValue('input'), await page.inputValue('input')]).toEqual(['tea', ''])
})

test('an option has its effect, or is refused', async ({ page, browser }) => {
  await page.setContent(`<style>p { color: red } p::before { content: ''; color: blue }</style>
    <p>Tea</p> <p hidden>Milk</p> <button style="margin-top: 200vh">Far</button>`)
  const shown = page.locator('p').visible()
  await expect(shown).toHaveCSS('color', 'rgb(0, 0, 255)', { pseudo: 'before' })
  expect(
    await failureOf(expect(shown).toHaveCSS('color', 'rgb(255, 0, 0)', { pseudo: 'before', ...BRIEFLY })),
  ).toContain("Received: 'rgb(0, 0, 255)'")
  expect(await failureOf(page.click('button', { scroll: 'none', ...BRIEFLY }))).toContain('may not be scrolled')
  expect(await page.evaluate(() => scrollY)).toBe(0)
  const [, ref] = /button "Far" \[ref=(\w+)/.exec(await page.locator('body').ariaSnapshot({ mode: 'ai' }))!
  await expect(page.getByRef(ref)).toHaveText('Far')

  expect(await failureOf(browser.newContext({ clientCertificates: [{}] } as never))).toContain('`clientCertificates`')
  expect(await failureOf(browser.newPage({ viewprot: {} } as never))).toContain('Did you mean `viewport`?')
})

test('a page whose process dies tells of its crash', async ({ page, context }) => {
  await page.goto('/input/')
  const session = await context.newCDPSession(page)
  const crashing = page.waitForEvent('crash', { timeout: 20_000 })
  // No answer comes from a process that has died.
  void Promise.allSettled([session.send('Page.crash')])
  expect(await crashing).toBe(page)
})
