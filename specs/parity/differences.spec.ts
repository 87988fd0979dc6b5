/** Where Ridealong differs from Playwright on purpose. Each case says what either tool does, as docs/playwright.md has it. */
import { expect } from 'ridealong'
import { test } from './own-site.ts'

const isPlaywright = process.env.PARITY_BROWSER !== undefined
const isAttached = process.env.COVERED !== undefined

test('going back loads the page anew, but an attached browser may restore it, with its hooks', async ({
  page,
  site,
}) => {
  site.serve('/inner', '<button onclick="this.textContent = prompt()">Ask</button>')
  const shown = '<script>onpageshow = (event) => (document.title = event.persisted ? "restored" : "loaded")</script>'
  await page.goto(site.serve('/one', `<iframe name="inner" src="${site.otherOrigin}/inner"></iframe>${shown}`))
  await expect(page.frameLocator('iframe').getByRole('button')).toBeVisible()
  await page.goto(site.serve('/two', 'Two'))
  expect((await page.goBack())?.status()).toBe(200)
  await expect(page).toHaveTitle(isAttached ? /restored|loaded/ : 'loaded')
  page.on('dialog', (dialog) => dialog.accept('back'))
  expect(await page.evaluate(() => prompt())).toBe('back')
  // In a covered window, a restored frame of another site has been seen not to answer.
  if (isAttached) return
  await page.frameLocator('iframe').getByRole('button').click()
  await expect(page.frame('inner')!.getByRole('button')).toHaveText('back')
})

test('frames() may lack a lazy frame until it loads, and lacks a removed one at once', async ({ page, site }) => {
  const inner = site.serve('/inner', 'In')
  await page.goto(
    site.serve(
      '/',
      `<iframe id="own" src="${inner}"></iframe><iframe id="ad" src="${site.otherOrigin}/inner"></iframe>
    <div style="height: 20000px"></div><iframe name="lazy" loading="lazy" src="${inner}"></iframe>`,
    ),
  )
  const [, first, second, ...lazy] = page.frames()
  expect([first?.name(), second?.url()]).toEqual(['own', `${site.otherOrigin}/inner`])
  // In a covered window it may be listed already.
  if (!isAttached) expect(lazy).toHaveLength(isPlaywright ? 1 : 0)
  const own = page.frame('own')!
  await page.evaluate(() => document.querySelector('iframe')!.remove())
  expect(own.isDetached()).toBe(true)
})

test("eval inside evaluate obeys the page's policy, unless that is bypassed", async ({ page, site }) => {
  await page.goto(site.serve('/', 'Strict', { 'content-security-policy': "script-src 'self'" }))
  expect(await page.evaluate("(0, eval)('2 * 2')").catch(() => 'refused')).toBe(isPlaywright ? 4 : 'refused')
})

test('synthetic events are not trusted, and the browser does not say that it is driven', async ({ page }) => {
  await page.setContent('<button onclick="document.title = event.isTrusted">Tap</button>')
  await page.getByRole('button').click()
  await expect(page).toHaveTitle(String(isPlaywright))
  if (!isAttached) expect(await page.evaluate(() => navigator.webdriver)).toBe(isPlaywright)
})

test('a tree has what is shown inside a hidden parent, and a name of any length', async ({ page }) => {
  const long = 'x'.repeat(2000)
  await page.setContent(
    `<main style="visibility: hidden"><h1 style="visibility: visible">Peek</h1></main><button>${long}</button>`,
  )
  expect(await page.ariaSnapshot()).toBe(isPlaywright ? '- button' : `- heading "Peek" [level=1]\n- button "${long}"`)
})

test('a RegExp or a class list may treat a run of white space as one space', async ({ page }) => {
  await page.setContent('<p class="a  b">Green\n tea</p>')
  const holds = (assertion: Promise<void>) =>
    assertion.then(
      () => true,
      () => false,
    )
  const soon = { timeout: 200 }
  expect(await holds(expect(page.locator('p')).toHaveText(/Green tea/, soon))).toBe(!isPlaywright)
  expect(await holds(expect(page.locator('p')).toHaveClass('a b', soon))).toBe(!isPlaywright)
})

test('keys for an input that has lost the focus go to where its caret was', async ({ page }) => {
  await page.setContent('<input>')
  const input = page.getByRole('textbox')
  await input.fill('a')
  await input.blur()
  await input.pressSequentially('b')
  await expect(input).toHaveValue(isPlaywright ? 'ba' : 'ab')
})
