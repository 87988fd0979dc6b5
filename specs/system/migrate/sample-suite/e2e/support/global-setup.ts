import { SignInPage } from '@pages/sign-in-page'
import { chromium, expect, type FullConfig } from '@playwright/test'
import { ADMIN, launchOptions } from './settings'

export default async function signInAsAdmin(config: FullConfig) {
  const browser = await chromium.launch(launchOptions)
  const page = await browser.newPage({ baseURL: config.projects[0].use.baseURL })
  await new SignInPage(page).signIn('root')
  await expect(page.getByRole('banner')).toContainText('root')
  await page.context().storageState({ path: ADMIN })
  await browser.close()
  process.env.ADMIN_NAME = 'root'
}
