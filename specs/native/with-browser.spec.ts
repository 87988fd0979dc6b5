import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'ridealong'
import { FIXTURE, ON_MAC } from './apps/profiles.ts'

test('a delivery booked in the browser reaches the desktop app', async ({ page, mac, baseURL }) => {
  const app = await mac.launch(FIXTURE, { env: { DELIVERIES_URL: `${baseURL}stockroom/deliveries` } })
  const row = app.getByRole('row', { name: 'Copper kettle' })
  await expect(row).toBeHidden()

  await page.goto('/stockroom/')
  await page.getByLabel('Item').fill('Copper kettle')
  await page.getByRole('button', { name: 'Book in' }).click()
  await expect(row).toBeVisible()
})

test.describe("input: 'os'", () => {
  test.override({ input: 'os', viewport: { width: 800, height: 500 } })

  test('is real input, at the very point', async ({ page }) => {
    await page.setContent(`
      <div id="pad" style="margin: 40px; width: 200px; height: 100px; background: #ccc"></div><output></output>
      <div style="height: 3000px"></div>
      <script>
        const say = (event) => {
          const { type, isTrusted, offsetX, offsetY, shiftKey } = event
          document.querySelector('output').value = [type, isTrusted, offsetX, offsetY, shiftKey].join(' ')
          event.preventDefault()
        }
        pad.onclick = pad.ondblclick = pad.oncontextmenu = say
      </script>`)
    const [pad, said] = [page.locator('#pad'), page.getByRole('status')]
    await pad.click({ position: { x: 3, y: 4 }, modifiers: ['Shift'] })
    await expect(said).toHaveText('click true 3 4 true')
    await pad.dblclick()
    await expect(said).toHaveText('dblclick true 100 50 false')
    await pad.click({ button: 'right', position: { x: 197, y: 96 } })
    await expect(said).toHaveText('contextmenu true 197 96 false')
    await page.mouse.wheel(0, 300)
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0)
  })

  test('types, and waits for the navigation that it starts', async ({ page }) => {
    await page.goto('/stockroom/')
    await page.getByLabel('Item').pressSequentially('wrong')
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.type('Tea & Co + 2')
    await expect(page.getByLabel('Item')).toHaveValue('Tea & Co + 2')
    await page.keyboard.press('Enter')
    await expect(page).toHaveURL('/stockroom/?booked')
  })

  test('goes to its own page among several', async ({ page, context }) => {
    const other = await context.newPage()
    for (const each of [page, other]) await each.goto('/stockroom/')
    await page.getByLabel('Item').pressSequentially('first')
    await other.getByLabel('Item').pressSequentially('second')
    await page.keyboard.type('!')
    await expect(page.getByLabel('Item')).toHaveValue('first!')
    await expect(other.getByLabel('Item')).toHaveValue('second')
  })

  test("opens the browser's own file dialog, which is driven as an app", async ({ page, mac, onTestFinished }) => {
    const folder = mkdtempSync(join(tmpdir(), 'ridealong-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    writeFileSync(join(folder, 'invoice.txt'), 'due')
    await page.setContent('<input type="file" aria-label="Invoice">')
    const browser = await mac.browser(page)
    await page.getByLabel('Invoice').click()

    const dialog = browser.getByRole('dialog').last()
    await expect(dialog.getByRole('button', { name: 'Cancel' })).toBeVisible()
    // In either system's dialog, a slash opens a field for a path.
    await browser.keyboard.type('/')
    const path = dialog.getByRole('textbox').last()
    await path.fill(join(folder, 'invoice.txt'))
    if (ON_MAC) await browser.keyboard.press('Enter')
    await dialog.getByRole('button', { name: 'Open', exact: true }).click()
    await expect(page.getByLabel('Invoice')).toHaveValue(/invoice\.txt$/)
  })
})
