import { expect, test } from 'ridealong'

test.beforeEach(({ page }) => page.goto('/libraries/radix.html'))

test('a select, by pointer and by keys', async ({ page }) => {
  const fruit = page.getByRole('combobox', { name: 'Fruit' })
  await fruit.click()
  await page.getByRole('option', { name: 'Banana' }).click()
  await expect(page.locator('output')).toHaveText('Banana')
  await expect(fruit).toBeFocused()

  await fruit.press('Enter')
  await expect(page.getByRole('option', { name: 'Banana' })).toBeFocused()
  await page.keyboard.press('ArrowDown')
  await expect(page.getByRole('option', { name: 'Cherry' })).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(fruit).toHaveText('Cherry')
})

test('menus open by click, hover and right click', async ({ page }) => {
  await page.getByRole('button', { name: 'File', exact: true }).click()
  await page.getByRole('menuitem', { name: 'Share' }).hover()
  await page.getByRole('menuitem', { name: 'By link' }).click()
  await expect(page.locator('output')).toHaveText('By link')
  await expect(page.getByRole('menu')).toHaveCount(0)

  await page.getByText('report.pdf').click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Delete' }).click()
  await expect(page.locator('output')).toHaveText('Deleted')

  await page.getByRole('button', { name: 'Help' }).hover()
  await expect(page.getByRole('tooltip')).toHaveText('Opens the manual')
})

test('a dialog traps focus, and closes by Escape and by a click outside', async ({ page }) => {
  const opener = page.getByRole('button', { name: 'Edit profile' })
  await opener.click()
  await expect(page.getByLabel('Name')).toBeFocused()
  await page.keyboard.type('Visitor')
  await expect(page.locator('output')).toHaveText('Visitor')
  await page.keyboard.press('Tab')
  await expect(page.getByRole('button', { name: 'Done' })).toBeFocused()
  await page.keyboard.press('Tab')
  await expect(page.getByLabel('Name')).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(opener).toBeFocused()

  await opener.click()
  await expect(page.getByLabel('Name')).toBeFocused()
  await page.locator('.overlay').click({ position: { x: 5, y: 5 } })
  await expect(page.getByRole('dialog')).toBeHidden()
})

test('a slider follows the pointer past its end, and the keys', async ({ page }) => {
  const thumb = page.getByRole('slider', { name: 'Volume' })
  await thumb.hover()
  await page.mouse.down()
  await page.mouse.move(600, 400, { steps: 2 })
  await page.mouse.up()
  await expect(page.locator('output')).toHaveText('Volume 100')
  await page.keyboard.press('ArrowLeft')
  await expect(thumb).toHaveAttribute('aria-valuenow', '90')
})
