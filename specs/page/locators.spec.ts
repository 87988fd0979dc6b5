import { expect, test } from 'ridealong'
import { BRIEFLY, failureOf } from './pages.ts'

test('each getBy finds its element', async ({ page }) => {
  await page.setContent(`
    <h2 id="role">Teas</h2> <p id="text">Green and <b>black</b></p>
    <label>Email <input id="label"></label> <input id="placeholder" placeholder="Search here">
    <img id="alt" alt="A teapot"> <span id="title" title="In stock">✓</span> <i id="test" data-testid='a "b"'></i>`)
  await expect(page.getByRole('heading', { name: 'tea', level: 2 })).toHaveId('role')
  await expect(page.getByText('green AND black')).toHaveId('text')
  await expect(page.getByLabel(/^email/i)).toHaveId('label')
  await expect(page.getByPlaceholder('Search')).toHaveId('placeholder')
  await expect(page.getByAltText('teapot')).toHaveId('alt')
  await expect(page.getByTitle('In stock', { exact: true })).toHaveId('title')
  await expect(page.getByTestId('a "b"')).toHaveId('test')
  await expect(page.locator('//h2')).toHaveId('role')
  await expect(page.locator('p:has-text("green") >> text=black').locator('..')).toHaveId('text')
  expect(await page.getByRole('heading', { name: 'tea', exact: true }).count()).toBe(0)
  expect(await page.getByTestId('a').count()).toBe(0)
})

test('a role is told apart by its description', async ({ page, scene }) => {
  await page.setContent(`
    <button id="draft" aria-describedby="hint">Save</button> <p id="hint">Keeps a draft</p>
    <button id="final" title="Publishes it">Save</button>`)
  await expect(page.getByRole('button', { name: 'Save', description: 'a DRAFT' })).toHaveId('draft')
  await expect(page.locator('body').getByRole('button', { description: /^Pub/ })).toHaveId('final')
  expect(await failureOf(page.getByRole('button', { description: 'Keeps', exact: true }).click(BRIEFLY))).toContain(
    "could not click getByRole('button', { description: 'Keeps', exact: true })",
  )
  expect(() => scene.getByRole('rect', { description: 'x' })).toThrow('has no option `description`')
})

test('locators narrow and combine', async ({ page }) => {
  await page.setContent(
    `<ul><li>One <button>Buy</button><li class="sale">Two<li hidden>Three<li class="sale">Four <button>Buy</button></ul>`,
  )
  const items = page.locator('li')
  await expect(items.filter({ hasText: /^t/i })).toHaveText(['Two', 'Three'])
  await expect(items.filter({ hasNotText: 'o' })).toHaveText(['Three'])
  await expect(items.filter({ has: page.getByRole('button') })).toHaveText(['One Buy', 'Four Buy'])
  await expect(page.locator('li', { hasNot: page.getByRole('button') }).filter({ visible: true })).toHaveText(['Two'])
  await expect(items.filter({ hasText: 'Buy' }).and(page.locator('.sale'))).toHaveText(['Four Buy'])
  await expect(page.locator('.sale').or(items.first())).toHaveText(['One Buy', 'Two', 'Four Buy'])
  await expect(items.last().locator(page.getByRole('button'))).toHaveCount(1)
  await expect(items.nth(1)).toHaveText('Two')
  await expect(items.nth(9)).toHaveCount(0)
  expect(await Promise.all((await page.getByRole('listitem').all()).map((item) => item.innerText()))).toEqual([
    'One Buy',
    'Two',
    'Four Buy',
  ])
})

test.for(['open', 'closed'])(
  'locators and clicks go through a %s shadow root and its slots',
  async (mode, { page }) => {
    await page.setContent(`<x-card><span slot="label">Save</span></x-card><output></output><script>
    const root = document.querySelector('x-card').attachShadow({ mode: '${mode}' })
    root.innerHTML = '<button><slot name="label"></slot> now</button>'
    root.firstChild.onclick = () => (document.querySelector('output').value = 'saved')
  </script>`)
    await page.getByRole('button', { name: 'Save now' }).click()
    await expect(page.getByRole('status')).toHaveText('saved')
    expect(await page.locator('x-card button').evaluate((button) => button.localName)).toBe('button')
    expect(await page.locator('x-card').ariaSnapshot()).toBe('- button "Save now"')
  },
)

test('a name keeps the spaces around an inner span', async ({ page }) => {
  await page.setContent('<button>left<span> - </span>right</button>')
  await expect(page.getByRole('button', { name: 'left - right', exact: true })).toHaveAccessibleName('left - right')
})

test('a plain space matches a no-break space everywhere', async ({ page }) => {
  await page.setContent('<button>Pay&nbsp;now</button>')
  await expect(page.getByRole('button', { name: 'Pay now', exact: true })).toHaveText('Pay now')
  await expect(page.getByText('Pay now', { exact: true })).toHaveText(/^Pay now$/)
  await expect(page.getByText(/Pay now/)).toBeVisible()
  await expect(page.locator('button', { hasText: 'Pay now' })).toMatchTree('- button "Pay now"')
})

test('readers give what the element has', async ({ page }) => {
  await page.setContent(`<body style="margin: 0"><p title="t" style="margin: 0; width: 50px; height: 20px">a <b hidden>b</b></p>
    <input value="v" readonly><input type="checkbox" checked disabled>`)
  const [text, field, box] = [page.locator('p'), page.getByRole('textbox'), page.getByRole('checkbox')]
  expect(
    await Promise.all([
      text.textContent(),
      text.innerText(),
      text.innerHTML(),
      text.getAttribute('title'),
      text.getAttribute('id'),
      field.inputValue(),
    ]),
  ).toEqual(['a b', 'a', 'a <b hidden="">b</b>', 't', null, 'v'])
  expect(
    await Promise.all([
      text.isVisible(),
      page.locator('b').isHidden(),
      page.locator('x').isVisible(),
      field.isEditable(),
      box.isChecked(),
      box.isDisabled(),
    ]),
  ).toEqual([true, true, false, false, true, true])
  expect(await text.boundingBox()).toEqual({ x: 0, y: 0, width: 50, height: 20 })
  expect(await page.locator('b').boundingBox()).toBeNull()
})

test('a missing element shows the nearest candidates', async ({ page }) => {
  await page.setContent(
    '<button id="buy">Place order</button><button hidden>Ordre</button><a href="/">Order now</a><p>Tea</p>',
  )
  expect(await failureOf(page.getByRole('button', { name: 'Order now' }).click(BRIEFLY))).toMatchInlineSnapshot(`
    "ElementNotFound: could not click getByRole('button', { name: 'Order now' }) within 50 ms
      No element matches it. Nearest:
        button "Place order" (button#buy)
        link "Order now" (a)
        button "Ordre" (button), which is hidden"
  `)
  expect(await failureOf(page.locator('main').getByText('Tea').click(BRIEFLY))).toMatchInlineSnapshot(`
    "ElementNotFound: could not click locator('main').getByText('Tea') within 50 ms
      No element matches locator('main')."
  `)
})

test('two matches fail at once and show both', async ({ page }) => {
  await page.setContent('<button>Save</button><button>Save as</button>')
  const failure = await failureOf(page.getByRole('button', { name: 'Save' }).click({ timeout: 0 }))
  expect(failure).toMatchInlineSnapshot(`
    "AmbiguousLocator: could not click getByRole('button', { name: 'Save' })
      It matches 2 elements:
        1. button "Save" (button), which is getByRole('button', { name: 'Save', exact: true })
        2. button "Save as" (button), which is getByRole('button', { name: 'Save as' })
      Narrow the locator with a name, { exact: true } or filter(), or choose with first() or nth()."
  `)
  expect(await failureOf(expect(page.getByRole('button')).toBeVisible())).toMatch(/^AmbiguousLocator/)
  expect(await failureOf(expect(page.getByRole('button')).toBeHidden())).toMatch(/^AmbiguousLocator/)
})

test.for(['div[', 'a:nope', 'xpath=//[', 'nope=1', ''])(
  'the selector %j is refused at once, also under .not',
  async (selector, { page }) => {
    await page.setContent('<a>x</a>')
    expect(await failureOf(page.locator(selector).click({ timeout: 0 }))).toMatch(
      /^InvalidSelector: .* is not a valid selector/,
    )
    expect(await failureOf(expect(page.locator(selector)).not.toBeVisible())).toMatch(/^InvalidSelector/)
  },
)

test('a misspelt option or a missing text is refused', ({ page }) => {
  expect(() => page.getByRole('button', { nmae: 'x' } as never)).toThrow('getByRole() has no option `nmae`')
  expect(() => page.getByText(undefined as never)).toThrow('takes a string or a RegExp, and got undefined')
})

test("a form's fields may have the names of its own properties", async ({ page }) => {
  const names = 'id name title role children localName tagName style hidden action elements length submit'.split(' ')
  const fields = names.map((name) => `<input name="${name}" aria-label="${name}">`).join('')
  await page.setContent(
    `<form id="trip" onsubmit="document.title = 'Sent'; return false">${fields}<button>Send</button></form>`,
  )
  await page.getByRole('textbox', { name: 'children' }).fill('2')
  await page.keyboard.press('Tab')
  await expect(page.getByLabel('localName')).toBeFocused()
  await expect(page).toMatchTree('- textbox "children": "2"')
  await expect(page.locator('form').fill('2')).rejects.toThrow('form#trip')
  await page.getByText('Send').click()
  await expect(page).toHaveTitle('Sent')
})
