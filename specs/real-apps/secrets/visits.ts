/** For each app, a visit that meets one of its own secrets and an ordinary id. It runs inside a spec. */
import type { Page } from 'ridealong'

const LOADED = { timeout: 60_000 }

type Visit = (page: Page, url: string) => Promise<{ secrets: string[]; id: string }>

export const VISITS: Record<string, Visit> = {
  async gitea(page, url) {
    await page.goto(`${url}user/settings/applications`)
    await page.getByLabel('Token Name').fill('deploy-bot')
    await page.locator('input[value="read:repository"]').check()
    await page.getByRole('button', { name: 'Generate Token' }).click()
    const token = await page.locator('.flash-info').textContent(LOADED)
    await page.goto(`${url}ada/teas/commits/branch/main`)
    const commit = await page.locator('#commits-table a[href*="/commit/"]').first().getAttribute('href')
    return { secrets: [token!.trim()], id: commit!.slice(-40) }
  },

  async jupyter(page, url) {
    await page.goto(`${url}lab`)
    await page.locator('.jp-LauncherCard[title*="Python 3"]').first().click(LOADED)
    await page.getByText('| Idle').first().waitFor(LOADED)
    const { token, id } = await page.evaluate(async () => ({
      token: JSON.parse(document.querySelector('#jupyter-config-data')!.textContent).token as string,
      id: (await (await fetch('/api/sessions')).json())[0].kernel.id as string,
    }))
    return { secrets: token ? [token] : [], id }
  },

  async 'node-red'(page) {
    const token = await page.evaluate(() => JSON.parse(localStorage['auth-tokens']).access_token as string)
    return { secrets: [token], id: await page.evaluate('RED.nodes.version()') }
  },

  async wiki(page) {
    await page.getByRole('link', { name: 'Sencha' }).first().click()
    await page.getByText('Steep for one minute.').waitFor()
    return { secrets: [], id: '20250102030405000' }
  },
}
