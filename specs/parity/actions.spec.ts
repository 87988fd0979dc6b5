import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from 'ridealong'

const soon = { timeout: 300 }

test.beforeEach(({ page }) => page.goto('/input/'))

test('aria-disabled counts on any ancestor, and so does a disabled group of options', async ({ page }) => {
  await page.setContent(`<div aria-disabled="true"><button onclick="document.title = 'sent'">Send</button>
    <p aria-disabled="false"><button>Help</button></p></div>
    <select><optgroup label="Gone" disabled><option>Mint</option></optgroup></select>`)
  await expect(page.getByText('Send')).toBeDisabled()
  await expect(page.getByText('Help')).toBeEnabled()
  await expect(page.getByText('Send').click(soon)).rejects.toThrow()
  expect(await page.title()).toBe('')
  expect(await page.getByRole('option', { disabled: true }).count()).toBe(1)
})

test('a box can be checked and indeterminate, and a radio of ARIA can be unchecked', async ({ page }) => {
  await page.setContent(`<input type="checkbox" checked><script>document.querySelector('input').indeterminate = true</script>
    <span role="radio" aria-checked="true" onclick="this.ariaChecked = false">Star</span>`)
  expect(await page.locator('input').isChecked()).toBe(true)
  await expect(page.locator('input')).toBeChecked({ indeterminate: true })
  await page.getByRole('radio').uncheck()
  await expect(page.getByRole('radio')).not.toBeChecked()
})

test('selectOption takes a handle, the first of a list that is there, and no number', async ({ page }) => {
  await page.setContent(
    '<select><option value="1">S</option><option value="2">M</option><option value="3" id="c">L</option></select>',
  )
  await expect(page.selectOption('select', 3 as never)).rejects.toThrow()
  expect(await page.selectOption('select', await page.$('#c'))).toEqual(['3'])
  expect(await page.selectOption('select', ['XL', 'M'])).toEqual(['2'])
})

test('clicks that run at once all land', async ({ page }) => {
  await page.setContent('<button onclick="this.value++" value="0">More</button>')
  const more = page.getByRole('button')
  await Promise.all([more.click(), more.click(), more.click()])
  expect(await more.getAttribute('value')).toBe('3')
})

test('modifiers are all that is held, for the time of the click', async ({ page }) => {
  await page.setContent(
    '<button onclick="log.push([event.altKey, event.shiftKey].join())">Go</button><script>var log = []</script>',
  )
  await page.keyboard.down('Alt')
  for (const modifiers of [[], ['Shift' as const], undefined]) await page.getByRole('button').click({ modifiers })
  expect(await page.evaluate('log')).toEqual(['false,false', 'false,true', 'true,false'])
})

test('a forced click does not wait for an element that has no place', async ({ page }) => {
  await page.setContent('<button hidden>Hidden</button><button style="position: fixed; left: -999px">Away</button>')
  await expect(page.getByText('Hidden').click({ force: true, timeout: 0 })).rejects.toThrow('is not visible')
  await expect(page.getByText('Away').click({ force: true, timeout: 0 })).rejects.toThrow(
    /is outside (of )?the viewport/,
  )
})

test('an element without a box of its own, and a far point of a large one, are scrolled to', async ({ page }) => {
  await page.setContent(
    `<div style="height: 9000px" onclick="document.title = event.offsetY"></div><a href="#end" style="display: contents">Last</a>`,
  )
  await page.getByText('Last').click()
  await expect(page).toHaveURL(/#end$/)
  await page.locator('div').click({ position: { x: 9, y: 2000 } })
  await expect(page).toHaveTitle(/^(1999|2000)$/)
})

test('a button is clicked in an iframe that is turned, or comes to lie under a sticky header', async ({ page }) => {
  const frame = (id: string, style: string) =>
    `<iframe id="${id}" style="${style}" srcdoc="<button onclick=top.document.title='${id}'>Ok</button>"></iframe>`
  await page.setContent(`<header style="position: sticky; top: 0; height: 120px; background: tan; z-index: 1"></header>
    <div style="height: 900px"></div>${frame('above', '')}<div style="height: 3000px"></div>
    <div style="scale: 0.8">${frame('turned', 'margin: 120px; padding: 9px; transform: rotate(130deg)')}</div>`)
  for (const id of ['turned', 'above']) {
    await page.frameLocator(`#${id}`).getByRole('button').click()
    await expect(page).toHaveTitle(id)
  }
})

test('a check whose click loads a page and leaves the box empty fails', async ({ page }) => {
  await page.setContent(`<input type="checkbox" onclick="location = '/input/copy.html'; return false">`)
  await expect(page.getByRole('checkbox').check({ timeout: 1000 })).rejects.toThrow()
})

test('setInputFiles takes one folder at most', async ({ page }) => {
  const files = ['x', 'y'].map((name) => test.info().outputPath(name, 'a.txt'))
  for (const file of files) {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, '')
  }
  await page.setContent('<input type="file" webkitdirectory>')
  await expect(page.locator('input').setInputFiles(files.map((file) => dirname(file)))).rejects.toThrow()
  await page.locator('input').setInputFiles(dirname(files[0]!))
})
