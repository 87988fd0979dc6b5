import { expect, type Page } from 'ridealong'

export const ADA = { email: 'ada@shop.test', password: 'correct-horse-battery', name: 'Ada' }
export const BO = { email: 'bo@shop.test', password: 'staple-lamp-orchard', name: 'Bo' }

export default async function signIn({ page }: { page: Page }, user = ADA) {
  await page.goto('/shop/')
  await page.getByLabel('Email').fill(user.email)
  await page.getByLabel('Password').fill(user.password)
  await page.getByRole('button', { name: 'Sign in' }).click()
  await expect(page.getByRole('banner')).toContainText(`Signed in as ${user.name}`)
}
