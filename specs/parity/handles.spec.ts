import { expect } from 'ridealong'
import { test } from './own-site.ts'

test('a handle keeps a value in the page, and is an argument at any depth', async ({ page }) => {
  await page.goto('/input/')
  const cart = await page.evaluateHandle(() => ({ items: ['tea'], total: () => 7 }))
  await cart.evaluate((it, item) => it.items.push(item), 'cups')
  expect(await page.evaluate(({ list: [it] }) => [it.items, it.total()], { list: [cart] })).toEqual([
    ['tea', 'cups'],
    7,
  ])
  expect(await (await cart.getProperty('items')).jsonValue()).toEqual(['tea', 'cups'])
  expect([...(await cart.getProperties()).keys()]).toEqual(['items', 'total'])
  expect(cart.asElement()).toBeNull()

  const five = await page.evaluateHandle(() => 5)
  expect(await page.evaluate((n) => n + 1, five)).toBe(6)
  expect(await (await page.waitForFunction((it) => it.items, cart)).evaluate((items) => items.length)).toBe(2)

  const kept = await page.evaluateHandle(() => ({}))
  await cart.dispose()
  await expect(page.evaluate((it) => it, cart)).rejects.toThrow()
  await page.reload()
  await expect(kept.evaluate(() => 1)).rejects.toThrow()
})

test('an element handle stays with its element', async ({ page }) => {
  await page.setContent('<ul><li onclick="this.remove()"><b>Tea</b></li><li><b>Cups</b></li></ul><input disabled>')
  const tea = (await page.$('li'))!
  expect(await tea.$eval('b', (b) => b.textContent)).toBe('Tea')
  expect(await tea.$('i')).toBeNull()
  await tea.click()
  expect(await tea.isVisible()).toBe(false)
  await tea.waitForElementState('hidden')
  expect(await tea.evaluate((li) => [li.textContent, li.isConnected])).toEqual(['Tea', false])
  await expect(tea.click({ timeout: 1000 })).rejects.toThrow()

  const input = (await page.evaluateHandle(() => document.querySelector('input'))).asElement()!
  await input.waitForElementState('disabled')
  await expect(input.waitForElementState('enabled', { timeout: 100 })).rejects.toThrow()
  await page.evaluate((field) => field.removeAttribute('disabled'), input)
  await input.fill('Milk')
  await expect(page.getByRole('textbox')).toHaveValue('Milk')
  expect(await page.locator('b').elementHandles()).toHaveLength(1)
})

test('$ and waitForSelector obey strict', async ({ page }) => {
  await page.setContent('<li>a</li><li>b</li>')
  expect(await (await page.waitForSelector('li')).textContent()).toBe('a')
  await expect(page.$('li', { strict: true })).rejects.toThrow()
  await expect(page.waitForSelector('li', { strict: true })).rejects.toThrow()
})

test('handles lead into frames and out of them', async ({ page }) => {
  await page.setContent('<p>Outside</p><iframe id="pay" srcdoc="<button>Pay</button>"></iframe>')
  const button = await page.frameLocator('#pay').getByRole('button').elementHandle()
  const frame = (await (await page.$('#pay'))!.contentFrame())!
  expect(await button.ownerFrame()).toBe(frame)
  expect(await frame.evaluate((it) => it.textContent, button)).toBe('Pay')
  expect(await (await frame.frameElement()).getAttribute('id')).toBe('pay')
  expect(await (await page.$('p'))!.contentFrame()).toBeNull()
})

test('an event takes a handle to its data', async ({ page }) => {
  await page.setContent(`<p ondrop="this.textContent = event.dataTransfer.files[0].name">Drop here</p>`)
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer()
    data.items.add(new File(['a'], 'menu.txt'))
    return data
  })
  await page.dispatchEvent('p', 'drop', { dataTransfer })
  await expect(page.locator('p')).toHaveText('menu.txt')
})

test("a locator's function is tried on whichever element matches", async ({ page }) => {
  await page.setContent('<p>Loading</p>')
  const status = page.locator('p').describe('The status')
  expect([status.description(), page.locator('p').description()]).toEqual(['The status', null])
  await expect(status.waitForFunction((p, text) => p.textContent === text, 'Ready', { timeout: 200 })).rejects.toThrow()
  const ready = status.waitForFunction((p, text) => p.textContent === text, 'Ready')
  await page.evaluate(() => (document.body.innerHTML = '<p>Ready</p>'))
  await ready
})

test('evaluate takes instances and errors, and survives what a page does to built-ins', async ({ page }) => {
  class Money {
    cents = 5
  }
  await page.goto('/input/')
  expect(await page.evaluate((money) => money.cents, new Money())).toBe(5)
  expect(await page.evaluate((error) => error instanceof Error && error.message, new Error('no'))).toBe('no')
  await expect((page as any).evaluate((a, b) => `${a} ${b}`, 'x', 'y')).rejects.toThrow()
  expect(await page.evaluate('6 * 7;\n// the answer')).toBe(42)
  expect(await page.evaluate('"a //b" /* kept */;')).toBe('a //b')
  expect(await page.evaluate('new (class { toJSON() { throw new Error("private") } })()')).toEqual({})

  await page.exposeFunction('refuse', () => Promise.reject(null))
  expect(await page.evaluate('refuse().catch(String)')).toBe('null')

  await page.evaluate('void (Array.prototype.push = Object.getOwnPropertyNames = undefined)')
  expect(await page.evaluate('typeof [].push')).toBe('undefined')
  // Playwright loses an object there.
  if (!process.env.PARITY_BROWSER) expect(await page.evaluate('({ list: [1, {}] })')).toEqual({ list: [1, {}] })
})

test('a value stays in its worker', async ({ page, site }) => {
  site.serve('/worker.js', "self.pot = { cups: 2, tea: 'Sencha' }; postMessage('ready')", {
    'content-type': 'text/javascript',
  })
  const starting = page.waitForEvent('worker')
  await page.goto(
    site.serve('/', "<script>new Worker('worker.js').onmessage = ({ data }) => (document.title = data)</script>"),
  )
  const worker = await starting
  await expect(page).toHaveTitle('ready')
  const pot = await worker.evaluateHandle<{ cups: number }>('pot')
  await pot.evaluate((it, more) => (it.cups += more), 3)
  expect(await worker.evaluate(({ held }) => held.cups, { held: pot })).toBe(5)
  expect(await (await pot.getProperties()).get('tea')!.jsonValue()).toBe('Sencha')
  await pot.dispose()
  await expect(pot.jsonValue()).rejects.toThrow()
})
