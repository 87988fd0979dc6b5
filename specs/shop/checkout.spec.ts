import { expect, test } from 'ridealong'
import signIn from './sign-in.ts'

test.beforeEach(({ page }) => signIn({ page }))

test('orders a teapot, gift wrapped', async ({ page }) => {
  await page.getByRole('listitem').filter({ hasText: 'Teapot' }).getByRole('button', { name: 'Add to cart' }).click()
  await page.getByRole('link', { name: 'Cart (1)' }).click()
  await expect(page.getByTestId('total')).toHaveText('Total: €24')

  await page.getByLabel('Delivery').selectOption('Express')
  await page.getByLabel('Gift wrap').check()
  await page.getByRole('button', { name: 'Order' }).click()

  await expect(page).toHaveURL(/\/shop\/orders\/\d+$/)
  await expect(page.getByRole('main')).toMatchTree(`
    - heading /Order \\d+ placed/
    - list:
      - listitem: "Teapot: €24, express delivery, gift wrapped"
  `)
})

test('an emptied cart cannot be ordered', async ({ page }) => {
  await page.getByRole('button', { name: 'Add to cart' }).last().click()
  await page.getByRole('link', { name: 'Cart (1)' }).click()
  await page.getByRole('row', { name: 'Four cups' }).getByRole('button', { name: 'Remove' }).click()

  await expect(page.getByText('Your cart is empty')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Order' })).toBeDisabled()
})

test('the cart outlasts a reload', async ({ page }) => {
  await page.getByRole('button', { name: 'Add to cart' }).first().click()
  await expect(page.getByRole('link', { name: 'Cart (1)' })).toBeVisible()
  await page.reload()
  await expect(page.getByRole('link', { name: 'Cart (1)' })).toBeVisible()
})
