/** Habits of pages from before frameworks, which many apps behind a company's sign-in still have. */
import { expect, test } from 'ridealong'
import { served } from './pages.ts'

const COUNT = "javascript:void(document.querySelector('output').value++)"

test('a javascript: link or form runs once, by click or by key, and logs no error', async ({ page }) => {
  const logged: string[] = []
  page.on('console', (message) => logged.push(message.text()))
  await page.goto(
    served(`<output>0</output>
      <a href="${COUNT}"><b>Link</b></a>
      <a href="${COUNT}" onclick="return false">Cancelled</a>
      <form action="${COUNT}"><input aria-label="With"><button>Send</button></form>
      <form action="${COUNT}"><input aria-label="Without"></form>`),
  )
  await page.getByText('Cancelled').click()
  const steps = [
    () => page.getByText('Link').click(),
    () => page.getByRole('link', { name: 'Link' }).press('Enter'),
    () => page.getByText('Link').dispatchEvent('click'),
    () => page.getByRole('button').click(),
    () => page.getByLabel('With', { exact: true }).press('Enter'),
    () => page.getByLabel('Without').press('Enter'),
  ]
  for (const [done, step] of steps.entries()) {
    await step()
    await expect(page.getByRole('status')).toHaveText(String(done + 1))
  }
  expect(logged).toEqual([])
})

test('a javascript: link posts its form', async ({ page }) => {
  await page.goto(
    served(`<form action="/reach/page"><input name="html" value="<h1>Posted</h1>"></form>
      <a href="javascript:document.forms[0].submit()">Post back</a>`),
  )
  await page.getByRole('link').click()
  await expect(page.getByRole('heading')).toHaveText('Posted')
})

test("the page's own policy holds for what a click or a key sets off", async ({ page }) => {
  const html = `<a href="javascript:void(document.title = 'Ran')">Link</a>
    <form><button>Send</button></form><form><input></form><ul></ul>
    <script nonce="n">
      onsecuritypolicyviolation = ({ effectiveDirective }) =>
        (document.querySelector('ul').appendChild(document.createElement('li')).textContent = effectiveDirective)
    </script>`
  await page.goto(served(html, { 'content-security-policy': "script-src 'nonce-n'; form-action 'none'" }))
  await page.getByRole('link').click()
  await expect(page.getByRole('listitem')).toHaveCount(1)
  await page.getByRole('button').click()
  await expect(page.getByRole('listitem')).toHaveCount(2)
  await page.getByRole('textbox').press('Enter')
  await expect(page.getByRole('listitem')).toHaveText(['script-src-elem', 'form-action', 'form-action'])
  await expect(page).toHaveTitle('')
})

test('a page may have globals of its own with the names of built-in ones', async ({ page, net }) => {
  await page.goto(
    served(`<script>
      function Map() {} function Node() {} function Event() {} function Request() {} function Element() {}
      var URL = '/reach/page?html=Tea', JSON = {}, Promise = {}, navigation = 'top', origin = 'Leeds', performance = 5
    </script>
    <button onclick="fetch(window.URL).then((it) => it.text()).then((text) => (this.textContent = prompt(text)))">Ask</button>`),
  )
  page.on('dialog', (dialog) => dialog.accept('Cups'))
  await page.getByRole('button').click()
  await expect(page.getByRole('button')).toHaveText('Cups')
  await expect(net).toHaveRequest({ url: /html=Tea$/, response: /Tea/ })
  expect(await page.evaluate('({ from: [origin], node: document.body })')).toEqual({
    from: ['Leeds'],
    node: 'ref: <Node>',
  })
})

test('a bare open() in an inline handler, which is document.open, gives a popup', async ({ page }) => {
  await page.goto(served(`<button onclick="open('/reach/page?html=Picker', 'picker', 'width=300')">Pick</button>`))
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByRole('button').click()])
  await expect(popup.getByText('Picker')).toBeVisible()
})

test('a page in an object takes input as one in an iframe does', async ({ page }) => {
  await page.goto(served(`<object data="${served('<input><button onclick="this.remove()">Go</button>')}"></object>`))
  const inner = page.frameLocator('object')
  await inner.getByRole('textbox').click()
  await page.keyboard.type('Tea')
  await expect(inner.getByRole('textbox')).toHaveValue('Tea')
  await inner.getByRole('button').click()
  await expect(inner.getByRole('button')).toHaveCount(0)
})
