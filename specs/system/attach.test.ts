import { beforeAll, describe, expect, test } from 'vitest'
import { HubClient } from '../../framework/driver/hub/client.ts'
import { contentCommands, workerCommands } from '../../framework/shared/protocol/commands/index.ts'
import {
  HAS_DESKTOP,
  pairingOf,
  personalState,
  startDesktop,
  startPersonalBrowser,
  type Desktop,
} from './harness/desktop.ts'
import { eventually, ridealong, startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

const ADA = { email: 'ada@shop.test', password: 'correct-horse-battery' }
const BO = { email: 'bo@shop.test', password: 'staple-lamp-orchard' }

const WAITING = `${IMPORTS}
test('waits', async ({ page }) => {
  await page.goto('/shop/')
  console.log('on the page')
  await expect(page.getByText('never')).toBeVisible({ timeout: 120_000 })
}, 120_000)`

describe.runIf(HAS_DESKTOP)('an everyday browser', () => {
  let desktop: Desktop
  let site: string
  let browser: Awaited<ReturnType<typeof startPersonalBrowser>>
  const project = (files: Record<string, string>, options = '') =>
    createProject(
      { 'vitest.config.ts': configWith(`{ baseURL: '${site}', ${options} }`, '{ maxWorkers: 2 }'), ...files },
      desktop.env,
    )
  const windowIds = async () => (await desktop.windows()).map(({ id }) => id)

  beforeAll(async () => {
    ;[desktop, { url: site }] = await Promise.all([startDesktop(), startSites()])
    browser = await startPersonalBrowser(desktop, site, ADA)
  })

  test('is signed in already, keeps its focus, and loses nothing', async () => {
    await eventually(async () => expect(await personalState(browser)).toMatchObject({ focused: true }))
    const before = await personalState(browser)
    const spec = `${IMPORTS}
      test('is signed in', async ({ page, context }) => {
        await page.goto('${site.replace('127.0.0.1', 'localhost')}pages/show?html=<iframe src=${site}pages/show></iframe>')
        expect(await context.cookies(), 'cookies of a site that the run has only embedded').toEqual([])
        await page.goto('/shop/')
        expect(await context.cookies()).toHaveLength(1)
        await expect(page.getByRole('banner')).toContainText('Signed in as Ada')
        await page.getByRole('link', { name: 'Orders' }).click()
        await expect(page).toHaveURL('/shop/orders')
        expect(await page.evaluate(() => [innerWidth, innerHeight])).toEqual([1280, 720])
        await expect(context.clearCookies()).rejects.toThrow('does not clear cookies in an attached browser')
      })
      test('still is', async ({ page }) => {
        await page.goto('/shop/')
        await expect(page.getByRole('banner')).toContainText('Signed in as Ada')
      })
`
    const { code, output } = await project({ 'a.spec.ts': spec, 'b.spec.ts': spec }).vitest()

    expect(output).toContain('4 passed')
    expect(code).toBe(0)
    expect(await personalState(browser)).toEqual({ ...before, focused: true, touched: false })
    expect(await desktop.xdotool('getactivewindow')).toBe(browser.window)
    await eventually(async () => expect(await windowIds()).toEqual([browser.window]))
  })

  test('a personal page that loads during a run is not touched', async () => {
    const run = project({ 'a.spec.ts': WAITING }).startVitest(['run'])
    await run.printed(/on the page/)
    const { loads } = await personalState(browser)
    await desktop.xdotool('key', 'F5')
    await eventually(async () => expect(await personalState(browser)).toMatchObject({ loads: loads + 1, ready: true }))
    expect(await personalState(browser)).toMatchObject({ touched: false, focused: true })
    run.signalGroup('SIGKILL')
    await eventually(async () => expect(await windowIds()).toEqual([browser.window]))
  })

  test("no command reaches a personal tab, or another client's", async () => {
    const [mine, theirs] = await Promise.all([0, 1].map(() => HubClient.connect(pairingOf(desktop))))
    const { id } = await mine.call('hub.acquire', {})
    await theirs.call('hub.acquire', {})
    const open = (client: HubClient) =>
      client.request('tab.open', { viewport: { width: 400, height: 300 }, settings: {} }, id)
    await open(theirs)
    const { tab: own } = (await open(mine)) as { tab: number }

    // Chrome numbers its tabs and windows in one sequence, so the personal tab and the other client's are among these.
    const others = Array.from({ length: 100 }, (_, i) => own - 1 - i)
    const methods = Object.entries({ ...workerCommands, ...contentCommands }).filter(
      ([method, { params }]) => method in contentCommands || 'tab' in (params as any).shape,
    )
    expect(methods.length).toBeGreaterThan(10)
    const params = {
      query: [],
      title: 'x',
      timeout: 100,
      url: site,
      waitUntil: 'load',
      reading: { read: 'document', part: 'title' },
    }
    for (const [method] of methods) {
      const outcomes = await Promise.allSettled(others.map((tab) => mine.request(method, { ...params, tab }, id)))
      expect([method, ...new Set(outcomes.map((outcome) => (outcome as any).reason?.code))]).toEqual([
        method,
        'TabNotOwned',
      ])
    }
    await expect(mine.request('element.read', { ...params, timeout: 10_000, tab: own }, id)).resolves.toBe('')
    for (const method of ['profile.closeWindows', 'profile.reset'])
      await expect(mine.request(method, {}, id)).rejects.toThrow('attached browser')
    for (const client of [mine, theirs]) client.close()
    await eventually(async () => expect(await windowIds()).toEqual([browser.window]))
  })

  test.for([
    ['Ctrl-C', (run: any) => run.signalGroup('SIGINT')],
    ['SIGKILL of its main process alone', (run: any) => run.child.kill('SIGKILL')],
  ] as const)("after %s, a run's windows are gone within 5 s and the user's remains", async ([, interrupt]) => {
    const run = project({ 'a.spec.ts': WAITING }).startVitest(['run'])
    await run.printed(/on the page/)
    expect(await windowIds()).toHaveLength(2)
    interrupt(run)
    await eventually(async () => expect(await windowIds()).toEqual([browser.window]), 5000)
  })

  test('doctor names the connected profile', async () => {
    const { code, output } = await ridealong(['doctor'], { env: desktop.env })
    expect(output).toMatch(/✓ Profile "default" \(\w.* \d+\) is connected/)
    expect(code).toBe(0)
  })

  test('with a second profile, one has to be chosen, and a test can use both', async () => {
    await startPersonalBrowser(desktop, site, BO)
    await eventually(async () =>
      expect((await ridealong(['doctor'], { env: desktop.env })).output).toContain('"default-2"'),
    )
    const { output } = await project({
      'a.spec.ts': `${IMPORTS}
        test('unnamed', ({ page }) => page.goto('/shop/'))
        test.describe('named', () => {
          test.override({ profile: 'default' })
          test('both', async ({ page, browser }) => {
            const other = await browser.newPage({ profile: 'default-2' })
            await Promise.all([page.goto('/shop/'), other.goto('/shop/')])
            await expect(page.getByRole('banner')).toContainText('Signed in as Ada')
            await expect(other.getByRole('banner')).toContainText('Signed in as Bo')
          })
        })`,
    }).vitest()
    expect(output).toMatch(/FAIL +a\.spec\.ts > unnamed.*several browser profiles.*Connected: "default", "default-2"/s)
    expect(output).toMatch(/Tests +1 failed \| 1 passed/)
  })
})
