import { describe, expect, test } from 'vitest'
import { HAS_DESKTOP, personalState, startDesktop, startPersonalBrowser } from './harness/desktop.ts'
import { eventually, startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

const SPEC = `${IMPORTS}
test.for(['synthetic', 'debugger'])('%s', async (input, { page }) => {
  await page.goto('/input/')
  await page.setContent(\`<style>:focus { color: red } nav a { display: none } nav:hover a { display: block }</style>
    <input id=from autofocus onblur="this.title = 'left'"><input id=to><nav>Menu <a href=#chosen>Item</a></nav>\`)
  await page.locator('#from').pressSequentially('text', { input })
  await expect(page.locator('#from')).toHaveCSS('color', 'rgb(255, 0, 0)')
  for (const key of ['Control+a', 'Control+c', 'Tab', 'Control+v']) await page.keyboard.press(key, { input })
  await expect(page.locator('#from')).toHaveAttribute('title', 'left')
  await expect(page.locator('#to')).toHaveValue('text')
  await page.getByText('Menu').click({ button: 'right', input })
  await page.getByText('Item').click({ input })
  await expect(page).toHaveURL('/input/#chosen')
  expect(await page.evaluate(() => [document.hasFocus(), innerWidth, innerHeight])).toEqual([true, 1280, 720])
  await page.setViewportSize({ width: 800, height: 500 })
  await expect.poll(() => page.evaluate(() => [innerWidth, innerHeight])).toEqual([800, 500])
})`

describe.runIf(HAS_DESKTOP)('input in an everyday browser', () => {
  test('leaves the focus with the user, and works under a window that covers it', async () => {
    const [desktop, { url }] = await Promise.all([startDesktop(), startSites()])
    const browser = await startPersonalBrowser(desktop, url)
    await eventually(async () => expect(await personalState(browser)).toMatchObject({ focused: true }))
    const project = createProject(
      { 'vitest.config.ts': configWith(`{ baseURL: '${url}' }`), 'a.spec.ts': SPEC },
      desktop.env,
    )

    expect((await project.vitest()).output).toContain('2 passed')
    expect(await personalState(browser)).toMatchObject({ focused: true, touched: false })
    expect(await desktop.xdotool('getactivewindow')).toBe(browser.window)

    await desktop.cover()
    expect((await project.vitest()).output).toContain('2 passed')
  })
})
