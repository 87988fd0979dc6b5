import { existsSync } from 'node:fs'
import { expect } from 'ridealong'
import { test } from './own-site.ts'

test('a route, an init script and an exposed function can be disposed of', async ({ page, site }) => {
  const url = site.serve('/', 'Real')
  const added = [
    await page.route(url, (route) => route.fulfill({ contentType: 'text/html', body: 'Stub' })),
    await page.addInitScript('window.early = 1'),
    await page.exposeFunction('ask', () => 1),
  ]
  const look = async () => (
    await page.goto(url),
    page.evaluate('[document.body.textContent, typeof early, typeof ask]')
  )
  expect(await look()).toEqual(['Stub', 'number', 'function'])
  for (const each of added) await each.dispose()
  expect(await look()).toEqual(['Real', 'undefined', 'undefined'])
})

test('handles and, if asked for, functions may be anywhere in an argument', async ({ page }) => {
  const cart = await page.evaluateHandle(() => ({ items: 2 }))
  expect(await page.evaluate(({ carts }) => carts[0]!.items, { carts: [cart] })).toBe(2)
  const arg = { double: async (n: number) => 2 * n }
  expect(await page.evaluate(({ double }) => double(21), arg, { exposeFunctions: true })).toBe(42)
  await expect(page.evaluate(({ double }) => double(21), arg)).rejects.toThrow()
})

test('what a string declares with var is global', async ({ page }) => {
  expect(await page.evaluate('var stock = 3; stock + 1')).toBe(4)
  expect(await page.evaluate('stock')).toBe(3)
})

test('a page reads and writes its storage', async ({ page, site }) => {
  await page.goto(site.serve('/', 'Shop'))
  for (const storage of [page.localStorage, page.sessionStorage]) {
    await storage.setItem('length', 'long')
    await storage.setItem('tea', 'green')
    await storage.removeItem('tea')
    expect([await storage.items(), await storage.getItem('tea')]).toEqual([[{ name: 'length', value: 'long' }], null])
  }
  await page.localStorage.clear()
  expect(await page.evaluate(() => [localStorage.length, sessionStorage.getItem('length')])).toEqual([0, 'long'])
})

test('setStorageState replaces what a context has stored', async ({ browser, site }) => {
  const stateWith = (name: string, ...origins: string[]) => ({
    cookies: [
      {
        name,
        value: '1',
        domain: 'localhost',
        path: '/',
        expires: -1,
        httpOnly: false,
        secure: false,
        sameSite: 'Lax' as const,
      },
    ],
    origins: origins.map((origin) => ({ origin, localStorage: [{ name, value: '1' }] })),
  })
  const context = await browser.newContext({ storageState: stateWith('old', site.origin, site.otherOrigin) })
  const page = await context.newPage()
  const stored = () => page.evaluate(() => [document.cookie, ...Object.keys(localStorage)])
  await page.goto(site.serve('/', 'Shop'))
  await context.setStorageState(stateWith('new', site.origin))
  await expect.poll(stored).toEqual(['new=1', 'new'])
  await page.goto(site.otherOrigin)
  expect(await stored()).toEqual([''])
  await context.close()
})

test('a snapshot of the tree can be cut short, have boxes, or be JSON', async ({ page }) => {
  await page.setContent(`<h1 style="position: fixed; inset: 1px auto auto 2px; width: 30px; height: 40px; margin: 0">Tea</h1>
    <ul><li>Green</li><li><a href="/black">Black</a> leaves</li></ul>`)
  expect(await page.ariaSnapshot({ depth: 1 })).toBe(
    '- heading "Tea" [level=1]\n- list:\n  - listitem: Green\n  - listitem',
  )
  expect(await page.locator('h1').ariaSnapshot({ boxes: true })).toBe('- heading "Tea" [level=1] [box=2,1,30,40]')
  const black = { role: 'listitem', children: [{ role: 'link', name: 'Black', url: '/black' }, 'leaves'] }
  expect(await page.ariaSnapshotJSON()).toEqual([
    { role: 'heading', name: 'Tea', level: 1 },
    { role: 'list', children: [{ role: 'listitem', text: 'Green' }, black] },
  ])
})

test('content can include open shadow roots, and an added tag is given back', async ({ page }) => {
  await page.setContent('<p></p>')
  await page.locator('p').evaluate((host) => void (host.attachShadow({ mode: 'open' }).innerHTML = '<b>In</b>'))
  expect(await page.content()).not.toContain('<b>')
  expect(await page.content({ includeShadow: true })).toContain(
    '<p><template shadowrootmode="open"><b>In</b></template></p></body></html>',
  )
  const tag = await page.addStyleTag({ content: 'p { display: none }' })
  await expect(page.locator('p')).toBeHidden()
  await tag.evaluate((element) => (element as Element).remove())
  await expect(page.locator('p')).toBeVisible()
})

test('a locator can be normalized and highlighted, and a selector be strict', async ({ page }) => {
  await page.setContent('<button class="x1">Order</button><button>Cancel</button>')
  expect(String(await page.locator('.x1').normalize())).toBe("getByRole('button', { name: 'Order' })")
  const plain = await page.screenshot()
  await page.locator('.x1').highlight()
  expect((await page.screenshot()).equals(plain)).toBe(false)
  await page.hideHighlight()
  expect((await page.screenshot()).equals(plain)).toBe(true)
  await expect(page.click('button', { strict: true })).rejects.toThrow()
  await expect(page.dragAndDrop('.x1', 'button', { strict: true })).rejects.toThrow()
})

test("a download knows its page and can be deleted, and a file chooser's element is a handle", async ({
  page,
  site,
}) => {
  await page.goto(site.serve('/', '<a download="tea.txt" href="data:,Tea">Save</a><input type="file" id="photo">'))
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save').click()])
  expect(download.page()).toBe(page)
  const path = await download.path()
  await download.delete()
  expect(existsSync(path)).toBe(false)
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.locator('input').click()])
  expect(await chooser.element().evaluate((input) => (input as Element).id)).toBe('photo')
})

test.describe('a locator handler', () => {
  const SHOP = `<button id="order" onclick="log.push('order')">Order</button><p></p>
    <div hidden style="position: fixed; inset: 0; background: tan"><button onclick="this.parentNode.hidden = true">Close</button></div>
    <script>var log = [], cover = () => (document.querySelector('div').hidden = false)</script>`
  test.beforeEach(({ page }) => page.setContent(SHOP))

  test('runs before an action or an assertion, as often as it may', async ({ page }) => {
    const close = page.getByRole('button', { name: 'Close' })
    await page.addLocatorHandler(close, (locator) => locator.click(), { times: 2 })
    await page.evaluate('cover()')
    expect(await close.isVisible()).toBe(true)
    await page.locator('#order').click()
    await page.evaluate('cover()')
    await expect(close).toBeHidden()
    await page.evaluate('cover()')
    await expect(page.locator('#order').click({ timeout: 300 })).rejects.toThrow()
    expect(await page.evaluate('log')).toEqual(['order'])
  })

  test('runs to its end if the overlay comes while the action waits, which then acts once', async ({ page }) => {
    await page.addLocatorHandler(page.getByText('Close'), async (close) => {
      await close.click()
      await page.evaluate(`new Promise((done) => setTimeout(done, 200)).then(() => log.push('handled'))`)
    })
    await page
      .locator('#order')
      .evaluate((button) => button.addEventListener('mouseover', () => (window as any).cover(), { once: true }))
    await page.locator('#order').click()
    expect(await page.evaluate('log')).toEqual(['handled', 'order'])
  })

  test('has to leave its overlay hidden, is passed over by force, and can be removed', async ({ page }) => {
    let calls = 0
    await page.addLocatorHandler(page.locator('#order'), async () => calls++)
    await page.locator('#order').click({ force: true })
    expect(calls).toBe(0)
    await expect(page.locator('#order').click({ timeout: 500 })).rejects.toThrow(/hidden/)
    await page.removeLocatorHandler(page.locator('#order'))
    await page.addLocatorHandler(page.locator('body'), async () => (calls += 10), { noWaitAfter: true, times: 1 })
    await page.locator('#order').click()
    expect([calls, await page.evaluate('log')]).toEqual([11, ['order', 'order']])
  })
})

test('a failed matcher tells a matcher of our own what it has found', async ({ page }) => {
  await page.setContent('<p id="a">A</p>')
  const failure = await expect(page.locator('p'))
    .toHaveId('b', { timeout: 200 })
    .catch((error) => error)
  expect(failure.matcherResult).toMatchObject({ name: 'toHaveId', pass: false, expected: 'b', actual: 'a' })
})

test('a page that objects to closing waits for the answer, and close() does not', async ({ page, site }) => {
  await page.goto(site.serve('/', '<p>Draft</p><script>onbeforeunload = (event) => event.preventDefault()</script>'))
  await page.getByText('Draft').click()
  const asking = page.waitForEvent('dialog')
  await page.close({ runBeforeUnload: true })
  const dialog = await asking
  await Promise.all([page.waitForEvent('close'), dialog.accept()])
  expect(page.isClosed()).toBe(true)
})
