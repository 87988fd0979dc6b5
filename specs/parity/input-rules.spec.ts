/** Rules that Chrome applies to a person's input. A page that breaks one has to fail under synthetic input too. */
import { expect, test } from 'ridealong'

test.beforeEach(({ page }) => page.goto('/input/'))

test('promises run between two listeners, and timers not between two events', async ({ page }) => {
  await page.setContent(`<div><input></div><script>
    var log = []
    for (const type of ['mouseup', 'click', 'keydown', 'input']) {
      document.querySelector('input').addEventListener(type, async () => {
        if (/up|down/.test(type)) setTimeout(() => log.push('timer'))
        for (let turn = 0; turn < 100; turn++) await 0
        log.push('promise')
        document.addEventListener(type, () => log.push(type), { once: true })
      })
    }</script>`)
  await page.locator('input').click()
  await expect.poll(() => page.evaluate('log.join(" ")')).toBe('promise mouseup promise click timer')
  await page.evaluate('log = []')
  await page.keyboard.press('a')
  await expect
    .poll(() => page.evaluate('log.filter((it) => it !== "timer").join(" ")'))
    .toBe('promise keydown promise input')
})

test('what was pasted can be read only during the event', async ({ page }) => {
  await page.setContent(`<input value="tea" onpaste="during = (kept = event.clipboardData).getData('text')">`)
  for (const key of ['a', 'c', 'v']) await page.locator('input').press(`ControlOrMeta+${key}`)
  expect(await page.evaluate('[during, kept.getData("text"), kept.types, kept.items.length]')).toEqual([
    'tea',
    '',
    [],
    0,
  ])
})

test('what is dragged can be written only at the start, and read only at the drop', async ({ page }) => {
  await page.setContent(`<p draggable="true">Tea</p><h1>Cart</h1><script>
    var seen = {}, kept, item
    ondragstart = ({ dataTransfer }) => dataTransfer.setData('text/plain', 'tea')
    ondragover = (event) => (event.preventDefault(), seen.over = [event.dataTransfer.types, event.dataTransfer.getData('text')])
    ondrop = (event) => {
      event.preventDefault()
      kept = event.dataTransfer
      kept.setData('text/plain', 'coffee')
      seen.drop = [kept.getData('text'), [...kept.items].map(({ kind }) => kind)]
      item = kept.items[0]
    }</script>`)
  await page.getByText('Tea').dragTo(page.getByText('Cart'))
  expect(await page.evaluate('({ ...seen, later: [kept.getData("text"), item.kind] })')).toEqual({
    over: [['text/plain'], ''],
    drop: ['tea', ['string']],
    later: ['', ''],
  })
})

test('a frame writes to the clipboard only if it is allowed to', async ({ page }) => {
  const other = new URL(
    '/input/copy.html',
    page.url().replace(/localhost|127\.0\.0\.1/, (host) => (host === 'localhost' ? '127.0.0.1' : 'localhost')),
  )
  await page.setContent(
    `<iframe id="without" src="${other}"></iframe><iframe id="with" allow="clipboard-write" src="${other}"></iframe>`,
  )
  for (const [id, outcome] of [
    ['with', 'Copied'],
    ['without', 'NotAllowedError'],
  ] as const) {
    await page.frameLocator(`#${id}`).getByRole('button', { name: 'Now' }).click()
    await expect(page.frameLocator(`#${id}`).getByRole('status')).toHaveText(outcome)
  }
})

test('a write to the clipboard fails once the click is too long ago, whatever the spec has run since', async ({
  page,
}) => {
  test.skip(process.env.PARITY_BROWSER !== undefined, "Each of Playwright's looks at the page counts as a gesture")
  await page.goto('/input/copy.html')
  await page.getByText('Late').click()
  await page.evaluate('navigator.clipboard.readText()')
  await expect(page.getByRole('status')).toHaveText('NotAllowedError', { timeout: 20_000 })
  expect(await page.evaluate('Promise.all([oldWay, navigator.clipboard.readText()])')).toEqual([false, ''])
})

test('a write to the clipboard fails against a Permissions Policy', async ({ page }) => {
  await page.setContent(`<iframe allow="clipboard-write 'none'" src="/input/copy.html"></iframe>`)
  await page.frameLocator('iframe').getByText('Now').click()
  await expect(page.frameLocator('iframe').getByRole('status')).toHaveText('NotAllowedError')
})

test('a form with a half-typed date, or with too long a value, is not sent', async ({ page }) => {
  await page.setContent(`<form onsubmit="sent++; return false">
    <input type="date"><input type="text" maxlength="3" value="Assam"><button>Send</button></form><script>var sent = 0</script>`)
  const [date, name] = [page.locator('[type=date]'), page.locator('[type=text]')]
  async function send() {
    await page.getByRole('button').click()
    return page.evaluate('[sent, document.forms[0][0].validity.badInput, document.forms[0][1].validity.tooLong]')
  }
  expect(await send()).toEqual([1, false, false])
  await date.pressSequentially('01')
  expect(await send()).toEqual([1, true, false])
  await date.fill('2030-01-31')
  await name.press('End')
  await name.press('Backspace')
  expect(await send()).toEqual([1, false, true])
  await name.press('Backspace')
  expect(await send()).toEqual([2, false, false])
})

test('a field in a closed shadow root is held to its minlength', async ({ page }) => {
  await page.setContent(`<div></div><script>
    var root = document.querySelector('div').attachShadow({ mode: 'closed' })
    root.innerHTML = '<input minlength="4">'
    root.firstChild.focus()</script>`)
  await page.keyboard.type('ab')
  expect(await page.evaluate('root.firstChild.validity.tooShort')).toBe(true)
})

test('the page and a text area scroll to the caret', async ({ page }) => {
  await page.setContent(
    `<textarea>${'line\n'.repeat(50)}</textarea><div contenteditable>${'<p>line</p>'.repeat(99)}<p>Last</p></div>`,
  )
  const [toEnd, toStart] =
    process.platform === 'darwin' ? ['Meta+ArrowDown', 'Meta+ArrowUp'] : ['Control+End', 'Control+Home']
  const scrolled = () => page.locator('textarea').evaluate((area: HTMLElement) => area.scrollTop)
  await page.locator('textarea').press(toEnd)
  await expect.poll(scrolled).toBeGreaterThan(500)
  await page.keyboard.press(toStart)
  await expect.poll(scrolled).toBeLessThan(5)
  await page.getByText('line', { exact: true }).first().click()
  await page.keyboard.press(toEnd)
  await expect(page.getByText('Last')).toBeInViewport()
})

test('a focused field is blurred as it is removed', async ({ page }) => {
  await page.setContent(`<input onblur="saves++" onkeydown="saves++; this.remove()"><script>var saves = 0</script>`)
  await page.locator('input').press('Enter')
  expect(await page.evaluate('saves')).toBe(2)
})
