import { expect, test } from 'ridealong'
/** One test of each outcome. It is copied into a tiny project, whose report the specs then look at. */
import { describe } from 'vitest'

describe('Orders', () => {
  test.override({ trace: true })
  test.beforeEach(({ page }) => page.goto('/kiosk/'))

  test('a cup of Sencha can be ordered', async ({ page }) => {
    await test.step('choose the tea', async () => {
      await page.getByLabel('Tea').selectOption('Sencha')
      await page.getByLabel('Note').fill('No milk')
    })
    const thrown = page.waitForEvent('pageerror')
    await page.getByRole('button', { name: 'Order' }).click()
    await thrown
    await expect(page.getByRole('status')).toHaveText(/placed/, { timeout: 100 })
  })

  test('an order can be tracked', async ({ page }) => {
    await page.getByRole('button', { name: 'Order' }).click()
    await expect(page.getByRole('status')).toHaveText(/placed/)
    await page.getByRole('button', { name: 'Track' }).click()
    await expect(page.getByRole('status')).toHaveText('Ready')
  })

  test('an order can be paid for', async ({ page }) => {
    await page.goto('/kiosk/parts.html')
    await page.frameLocator('iframe').getByRole('button', { name: 'Pay' }).click()
  })

  test.skip('an order can be cancelled', () => {})
})

test('the menu looks as it did', async ({ page }) => {
  await page.goto('/kiosk/')
  await expect(page).toMatchScreenshot('menu')
  await page.getByLabel('Note').fill('Two sugars and a biscuit')
  await expect(page).toMatchScreenshot('menu', { timeout: 1500 })
})

let visits = 0
test('the kiosk opens', { retry: 1 }, async ({ page }) => {
  await page.goto('/kiosk/')
  expect(++visits).toBe(2)
})
