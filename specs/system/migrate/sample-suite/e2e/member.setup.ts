import { SignInPage } from '@pages/sign-in-page'
import { expect, test as setup } from '@playwright/test'
import { MEMBER } from '@support/settings'

setup('sign in as a member', async ({ page }) => {
  await new SignInPage(page).signIn('ada')
  await expect(page.getByTestId('user')).toHaveText('ada')
  await page.context().storageState({ path: MEMBER })
  process.env.MEMBER_NAME = 'ada'
})
