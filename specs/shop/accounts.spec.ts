import { expect, test } from 'ridealong'
import signIn, { ADA, BO } from './sign-in.ts'

test('a wrong password is refused', async ({ page }) => {
  await page.goto('/shop/')
  await page.getByLabel('Email').fill(ADA.email)
  await page.getByLabel('Password').fill('not-her-password')
  await page.getByLabel('Password').press('Enter')
  await expect(page.getByRole('alert')).toHaveText('Wrong email or password')
})

test('the session is in an HttpOnly cookie', async ({ page, context }) => {
  await signIn({ page })
  expect(await context.cookies()).toMatchObject([{ name: 'shop_session', httpOnly: true }])
  expect(await page.evaluate(() => document.cookie)).toBe('')
})

test('two accounts have a cart each', async ({ page, browser }) => {
  const other = await browser.newPage()
  await signIn({ page }, ADA)
  await signIn({ page: other }, BO)

  await page.getByRole('button', { name: 'Add to cart' }).first().click()
  await expect(page.getByRole('link', { name: 'Cart (1)' })).toBeVisible()
  await other.reload()
  await expect(other.getByRole('link', { name: 'Cart (0)' })).toBeVisible()
})

test.describe('with a sign-in step', () => {
  test.override({ signIn: 'specs/shop/sign-in.ts' })

  test('a test begins signed in', async ({ page }) => {
    await page.goto('/shop/')
    await expect(page.getByRole('banner')).toContainText('Signed in as Ada')
  })
})
