import { beforeAll, describe, expect, test } from 'vitest'
import { HAS_DESKTOP, personalState, startDesktop, startPersonalBrowser, type Desktop } from './harness/desktop.ts'
import { liveProject, refIn } from './harness/live.ts'
import { eventually, startSites } from './harness/processes.ts'
import { IMPORTS } from './harness/project.ts'

describe.runIf(HAS_DESKTOP)('with an everyday browser', () => {
  let desktop: Desktop
  let browser: Awaited<ReturnType<typeof startPersonalBrowser>>
  let live: ReturnType<typeof liveProject>

  beforeAll(async () => {
    const [started, { url }] = await Promise.all([startDesktop(), startSites()])
    desktop = started
    browser = await startPersonalBrowser(desktop, url, { email: 'ada@shop.test', password: 'correct-horse-battery' })
    live = liveProject(`{ baseURL: '${url}', timeout: 20_000 }`, desktop.env)
  })

  test("commands are signed in, keep their refs, and reach none of the user's tabs", async () => {
    await eventually(async () => expect(await personalState(browser)).toMatchObject({ focused: true }))
    const before = await personalState(browser)
    const shop = await live.ok('open', '/shop/')
    expect(shop).toContain('Signed in as Ada')
    expect(await live.ok('act', refIn(shop, 'link "Orders"'))).toContain('heading "Orders"')
    expect(await live.json('status')).toMatchObject({ mode: 'attach', tabs: [{ title: 'Tea shop' }] })
    expect(await live.json('profiles')).toHaveLength(1)

    const commands = ['read', 'html', 'eval 1', 'click body', 'navigate /shop/', 'screenshot', 'cookies', 'focus']
    const attempts = ['personal', '1'].flatMap((tab) => [
      ...commands.map((command) => `${command} --tab ${tab}`),
      `tab switch ${tab}`,
      `tab close ${tab}`,
    ])
    const { stdout } = await live.cli('batch', ...attempts, '--keep-going', '--json')
    expect(JSON.parse(stdout).map(({ error }: any) => error?.code)).toEqual(attempts.map(() => 'TabNotFound'))
    expect(await live.ok('net', 'log', '--all')).not.toContain('/personal')

    await live.ok('stop')
    await eventually(async () => expect((await desktop.windows()).map(({ id }) => id)).toEqual([browser.window]))
    expect(await personalState(browser)).toEqual(before)
  })

  test('pause() waits, across a navigation, for a real press of Resume', async () => {
    const spec = `${IMPORTS}
      test('pauses', async ({ page }) => {
        await page.goto('/reading/frames.html')
        let resumed = false
        const paused = page.pause().then(() => (resumed = true))
        const bar = page.locator('[data-ridealong-ui]')
        await bar.waitFor()
        await page.goto('/reading/done.html')
        await bar.waitFor()
        expect(await page.tree()).not.toContain('Resume')
        const { x, y, width, height } = await bar.boundingBox()
        const [left, top] = await page.evaluate(() => [screenX, screenY + outerHeight - innerHeight])
        expect(resumed).toBe(false)
        console.log('press at', Math.round(left + x + width - 45), Math.round(top + y + height / 2))
        await paused
        await expect(bar).toHaveCount(0)
      }, 120_000)`
    live.write('pause.spec.ts', spec)
    const run = live.startVitest(['run'])
    const [, x = '', y = ''] = await run.printed(/press at (\d+) (\d+)/)
    await desktop.tool('wmctrl', '-a', 'Done')
    await eventually(async () => expect(await desktop.xdotool('getactivewindow', 'getwindowname')).toContain('Done'))
    await desktop.xdotool('mousemove', x, y, 'click', '1')
    const { code, output } = await run.ended
    expect(output).toContain('Press Resume')
    expect(code, output).toBe(0)
  })
})
