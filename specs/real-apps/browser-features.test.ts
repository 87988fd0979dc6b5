/** Routes, sockets, popups, downloads and emulation, on apps that were not written for them. */
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configWith, createProject, IMPORTS } from '../system/harness/project.ts'
import { startApp } from './harness/apps.ts'

const SPECS = {
  gitea: `
    test.use({ locale: 'en-GB', timezoneId: 'Asia/Tokyo', colorScheme: 'dark' })
    test('is routed, exports an archive, and is dark', async ({ page, net }) => {
      await page.route('**/*', (route) => route.continue())
      await page.route('**/ada/teas', async (route) => {
        const response = await route.fetch()
        await route.fulfill({ response, body: (await response.text()).replaceAll('Teas in stock', 'Teas on order') })
      })
      await signIn(page)
      await page.goto('/ada/teas')
      await expect(page.getByText('Teas on order').first()).toBeVisible()
      await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark')
      // Its shared worker listens for notifications.
      await expect(net).toHaveRequest('/user/events')
      await page.getByRole('button', { name: 'Code' }).click()
      const file = await net.download(() => page.getByText('Download ZIP').first().click())
      expect([file.name, file.bytes.toString('latin1', 0, 2)]).toEqual(['teas-main.zip', 'PK'])
    })`,

  jupyter: `
    test('downloads a file, and shows it in a window', async ({ page }) => {
      await signIn(page)
      await page.goto('/lab')
      const choose = async (name) => {
        await page.locator('.jp-DirListing-itemText', { hasText: 'notes.txt' }).click({ button: 'right' })
        await page.getByRole('menuitem', { name, exact: true }).click()
      }
      const [download] = await Promise.all([page.waitForEvent('download'), choose('Download')])
      expect(readFileSync(await download.path(), 'utf8')).toBe('Sencha: 70 degrees\\n')
      const [popup] = await Promise.all([page.waitForEvent('popup'), choose('Open in New Browser Tab')])
      await expect(popup.locator('body')).toContainText('Sencha: 70 degrees')
    })`,

  'node-red': `
    test.use({ video: 'on' })
    test('has its socket routed, exports its flow, and goes offline', async ({ page, context, net }) => {
      let editor
      await page.routeWebSocket('**/comms', (socket) => void (editor = socket).connectToServer())
      await signIn(page)
      await expect(net).toHaveMessage({ direction: 'received', data: { auth: 'ok' } })
      editor.send(JSON.stringify([{ topic: 'debug', data: { id: 'n1', msg: 'The kettle boils', format: 'string[16]' } }]))
      await page.locator('#red-ui-tab-debug-link-button').click()
      await expect(page.getByText('The kettle boils')).toBeVisible()
      await page.keyboard.press('ControlOrMeta+e')
      const file = await net.download(() => page.getByRole('button', { name: 'Download' }).click())
      expect([file.name, JSON.parse(file.text())[0].label]).toEqual(['flows.json', 'Flow 1'])
      await context.setOffline(true)
      await expect(page.reload()).rejects.toThrow('ERR_INTERNET_DISCONNECTED')
    })`,
}

test.for(Object.keys(SPECS) as (keyof typeof SPECS)[])('%s', async (name) => {
  const app = await startApp(name)
  const spec = `${IMPORTS}import { readFileSync } from 'node:fs'
    import { SIGN_IN } from ${JSON.stringify(join(import.meta.dirname, 'harness/sign-in.ts'))}
    const signIn = (page) => SIGN_IN['${name}'](page, '${app.url}')
    ${SPECS[name]}`
  const config = configWith(`{ baseURL: '${app.url}', timeout: 60_000 }`, '{ testTimeout: 400_000 }')
  const { code, output } = await createProject({ 'vitest.config.ts': config, 'a.spec.ts': spec }).vitest()
  await app.stop()
  expect(code, output).toBe(0)
})
