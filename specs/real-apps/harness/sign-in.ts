/** Each app's own sign-in. It imports nothing, so that a project's `signIn` module can use it. */
import type { Page } from 'ridealong'

export const USER = { name: 'ada', password: 'Lapsang-4-Souchong' }

const LOADED = { timeout: 60_000 }

export const SIGN_IN = {
  async gitea(page: Page, url: string) {
    await page.goto(`${url}user/login`)
    await page.getByLabel('Username or Email Address').fill(USER.name)
    await page.getByLabel('Password').fill(USER.password)
    await page.getByRole('button', { name: 'Sign In', exact: true }).click()
    await page.waitForURL(url, LOADED)
  },

  /** It ends on a page that is not the lab, which would save its layout after a reset. */
  async jupyter(page: Page, url: string) {
    await page.goto(`${url}login?next=/api/status`)
    await page.getByLabel('Password or token').fill(USER.password)
    await page.getByRole('button', { name: 'Log in' }).click()
    await page.waitForURL(`${url}api/status`, LOADED)
  },

  async 'node-red'(page: Page, url: string) {
    await page.goto(url)
    await page.getByLabel('Username').fill(USER.name, LOADED)
    await page.getByLabel('Password').fill(USER.password)
    await page.getByRole('button', { name: 'Login' }).click()
    await page.getByText('Flow 1').first().waitFor(LOADED)
  },

  async wiki(page: Page, url: string) {
    await page.goto(url)
    await page.getByLabel('Username').fill(USER.name)
    await page.getByLabel('Password').fill(USER.password)
    await page.getByRole('button', { name: 'Sign in' }).click()
    await page.getByRole('heading', { name: 'Tea notes' }).waitFor(LOADED)
  },
}
