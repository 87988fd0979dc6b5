import { expect, test } from 'ridealong'

const WITNESS = '<input onclick="this.title = event.isTrusted" onkeydown="this.title = event.isTrusted">'

test('one action can ask for trusted input', async ({ page }) => {
  await page.setContent(WITNESS)
  const field = page.getByRole('textbox')
  await field.click({ input: 'debugger' })
  await expect(field).toHaveAttribute('title', 'true')
  await field.press('a')
  await expect(field).toHaveAttribute('title', 'false')
  await expect(field).toHaveValue('a')
})

test.describe('for a suite', () => {
  test.override({ input: 'debugger' })

  test('every action is trusted, also after a navigation', async ({ page }) => {
    await page.goto('/libraries/sortable.html')
    await page.getByText('Alpha').dragTo(page.getByText('Gamma'))
    await expect(page.locator('output')).toHaveText('Beta Gamma Alpha Delta')
    await page.goto('/input/')
    await page.setContent(WITNESS)
    await page.getByRole('textbox').press('a')
    await expect(page.getByRole('textbox')).toHaveAttribute('title', 'true')
  })
})

test.describe('where it is forbidden', () => {
  test.override({ allowDebugger: false })

  test('it is refused, and nothing is done instead', async ({ page }) => {
    await page.setContent(WITNESS)
    const field = page.getByRole('textbox')
    await expect(field.click({ input: 'debugger' })).rejects.toThrow('`allowDebugger` is false')
    await expect(field.fill('x', { input: 'debugger' })).rejects.toThrow('`allowDebugger` is false')
    await expect(page.keyboard.press('a', { input: 'debugger' })).rejects.toThrow('`allowDebugger` is false')
    await expect(field).not.toHaveAttribute('title')
    await expect(field).not.toBeFocused()
  })
})
