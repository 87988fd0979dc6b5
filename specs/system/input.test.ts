import { describe, expect, test } from 'vitest'
import { HAS_DESKTOP, personalState, startDesktop, startPersonalBrowser } from './harness/desktop.ts'
import { ownSpecs } from './harness/own-specs.ts'
import { eventually, startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

const SPEC = `${IMPORTS}import { execFileSync } from 'node:child_process'
import { isReallyHidden } from './pages.ts'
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
  // While the window is still open: once it has closed, the focus would come back by itself.
  if (process.env.USER_WINDOW) await expect.poll(() => execFileSync('xdotool', ['getactivewindow']).toString().trim()).toBe(process.env.USER_WINDOW)
  // In the second run, the bar of the first one's debugger slides into this window.
  await expect.poll(() => page.evaluate(() => [document.hasFocus(), innerWidth, innerHeight]), { timeout: 10_000 }).toEqual([true, 1280, 720])
  await page.setViewportSize({ width: 800, height: 500 })
  await expect.poll(() => page.evaluate(() => [innerWidth, innerHeight]), { timeout: 10_000 }).toEqual([800, 500])
  if (process.env.USER_WINDOW || input === 'debugger') return
  await expect.poll(() => isReallyHidden(page), { timeout: 10_000 }).toBe(true)
  for (const width of [700, 600]) await page.setViewportSize({ width, height: 500 })
  expect(await page.evaluate(() => [innerWidth, innerHeight])).toEqual([600, 500])
})`

/** Two pages that are clicked at once, the second into a navigation that does not end. */
const AT_ONCE = `${IMPORTS}import { execFileSync } from 'node:child_process'
test('clicks', async ({ page, context, net }) => {
  const active = () => execFileSync('xdotool', ['getactivewindow']).toString().trim()
  const pages = [page, await context.newPage()]
  for (const each of pages) await each.goto('/pages/show?html=<button>Pay</button><a href=never>Leave</a>')
  await Promise.all(pages.map(async (each) => {
    for (let i = 0; i < 3; i++) await each.getByText('Pay').click({ input: 'debugger' })
  }))
  await expect.poll(active, { timeout: 10_000 }).toBe(process.env.USER_WINDOW)
  void page.getByText('Leave').click({ input: 'debugger', timeout: 60_000 }).catch(String)
  await expect(net).toHaveRequest('/pages/never')
  await expect.poll(active, { timeout: 10_000 }).toBe(process.env.USER_WINDOW)
})`

describe.runIf(HAS_DESKTOP)('input in an everyday browser', () => {
  test('leaves the focus with the user, and works under a window that covers it', async () => {
    const [desktop, { url }] = await Promise.all([startDesktop(), startSites()])
    const browser = await startPersonalBrowser(desktop, url)
    await eventually(async () => expect(await personalState(browser)).toMatchObject({ focused: true }))
    const project = createProject(
      {
        'vitest.config.ts': configWith(`{ baseURL: '${url}' }`),
        'a.spec.ts': SPEC,
        ...ownSpecs('reach', ['pages.ts']),
      },
      desktop.env,
    )

    const uncover = await desktop.cover()
    expect((await project.vitest()).output).toContain('2 passed')
    uncover()
    await eventually(async () => expect(await desktop.windows()).toHaveLength(1))
    await desktop.xdotool('windowactivate', '--sync', browser.window)

    expect((await project.vitest([], { USER_WINDOW: browser.window })).output).toContain('2 passed')
    await eventually(async () => expect(await personalState(browser)).toMatchObject({ focused: true, touched: false }))
    expect(await desktop.xdotool('getactivewindow')).toBe(browser.window)

    project.write('a.spec.ts', AT_ONCE)
    const { output } = await desktop.withSlowWindowManager(() => project.vitest([], { USER_WINDOW: browser.window }))
    expect(output).toContain('1 passed')
  })
})
