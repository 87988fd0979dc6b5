import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { HAS_DESKTOP } from '../harness/desktop.ts'
import { connectDevTools, DEVTOOLS } from '../harness/devtools.ts'
import { eventually, start } from '../harness/processes.ts'
import { IMPORTS } from '../harness/project.ts'
import { startPerson, type Person } from './person.ts'

const ZOOM_125 = Math.log(1.25) / Math.log(1.2)

describe.runIf(HAS_DESKTOP)("a guest in the person's browser", () => {
  let person: Person
  /** Evaluates in the person's own tab. */
  let personal: (expression: string) => Promise<any>
  const passes = async (spec: string, count: number) => {
    const { output } = await person.project({ 'a.spec.ts': IMPORTS + spec }).vitest()
    expect(output).toContain(`Tests  ${count} passed (${count})`)
  }

  /** Starts a test that has a page, and runs `rest` once `goOn` is called. */
  async function paused(first: string, rest: string) {
    const resolve = person.site.hold()
    const spec = `${IMPORTS}test('waits', async ({ page, net, browser, baseURL }) => {
      ${first}; console.log('waiting'); await fetch(baseURL + '/wait'); ${rest} })`
    const run = person.project({ 'a.spec.ts': spec }).startVitest(['run'])
    await run.printed(/^waiting/m)
    return async () => {
      resolve()
      expect((await run.ended).output).toContain('Tests  1 passed (1)')
    }
  }

  beforeAll(async () => {
    const zoom = { per_host_zoom_levels: { x: { '127.0.0.1': { zoom_level: ZOOM_125, last_modified: '0' } } } }
    const otherExtension = join(import.meta.dirname, 'password-manager')
    person = await startPerson({ ...DEVTOOLS, otherExtension, morePreferences: { partition: zoom } })
    personal = (await (await connectDevTools(person.browser)).attach(person.site.url)).evaluate
  })

  test('the cache carries nothing in or out', async () => {
    let build = 'good'
    Object.assign(person.site.routes, {
      '/app.js': ({ response }) => {
        response.setHeader('content-type', 'text/javascript').setHeader('last-modified', new Date(0).toUTCString())
        return `var build = '${build}'`
      },
      '/plan': ({ request, response }) => {
        response.setHeader('cache-control', 'max-age=3600').setHeader('access-control-allow-origin', '*')
        return request.method === 'GET' ? `${String(request.headers['x-plan'] ?? 'free')} ${build}` : undefined
      },
    } satisfies Person['site']['routes'])
    const texts = "Promise.all(['/app.js', '/plan'].map(async (url) => (await fetch(url)).text()))"
    await personal(texts)
    build = 'broken'
    expect(await personal(texts), 'what the profile has cached').toEqual(["var build = 'good'", 'free good'])

    await passes(
      `const plan = (page, url = '/plan') => page.evaluate(async (url) => (await fetch(url)).text(), url)
      test('gets the build of today', async ({ page, baseURL }) => {
        const response = await page.goto('/show?html=<script src=/app.js></script>')
        expect(await page.evaluate('build')).toBe('broken')
        expect(await plan(page)).toBe('free broken')
        expect(await plan(page, baseURL.replace('127.0.0.1', 'localhost') + '/plan')).toBe('free broken')
        expect(await response.request().allHeaders()).not.toHaveProperty('if-range')
      })
      test('overrides', async ({ page, net }) => {
        await net.override('**/plan', { headers: { 'x-plan': 'gold' } })
        await page.goto('/')
        expect(await plan(page)).toBe('gold broken')
      })`,
      2,
    )
    expect(await personal(texts)).toEqual(["var build = 'good'", 'free broken'])
  })

  test('zoom, a password manager, a form that was sent and fake timers do not get in the way', async () => {
    expect(await personal('devicePixelRatio')).toBe(1.25)
    await passes(
      `import { vi } from 'vitest'
      const size = (page) => page.evaluate(() => [innerWidth, innerHeight, devicePixelRatio])
      test('has its size', async ({ page }) => {
        await page.goto('/')
        expect(await size(page)).toEqual([1280, 720, 1])
        await page.getByRole('link').click()
        expect(await size(page)).toEqual([1280, 720, 1])
      })
      test.describe('on a phone', () => {
        test.use({ viewport: { width: 375, height: 667 } })
        test('too', async ({ page }) => {
          await page.goto('/')
          expect(await size(page)).toEqual([375, 667, 1])
        })
      })
      for (const input of ['synthetic', 'debugger']) test.describe(input, () => {
        test.use({ input })
        test('signs in', async ({ page }) => {
          await page.goto('/login')
          await page.getByLabel('Name').fill('ada')
          await page.getByLabel('Password').fill('her-password')
          await expect(page).toHaveTitle('Menu was drawn')
          expect(await page.getByRole('status').count()).toBe(0)
          expect(await page.locator('body').ariaSnapshot()).not.toMatch(/Vault|iframe/)
          await page.getByRole('button', { name: 'Sign in' }).click()
          await expect(page.getByRole('heading')).toHaveText('Hello, ada')
          await page.reload()
        })
      })
      test('does not order twice', async ({ page }) => {
        await page.goto('/order')
        await page.getByRole('button').click()
        await expect(page.reload()).rejects.toThrow('a reload would send again')
        await page.goto(page.url())
        await page.reload()
      })
      test.describe('with fake timers', () => {
        test.beforeEach(() => void vi.useFakeTimers())
        test('steps work, and time out', async ({ page, net }) => {
          await page.goto('/')
          await page.getByRole('link').click()
          await expect(net).toHaveRequest('**/account')
          await page.waitForTimeout(1)
          await expect(page.waitForURL('/never', { timeout: 50 })).rejects.toThrow('waited 50 ms')
          await expect(page.waitForResponse('/never', { timeout: 50 })).rejects.toThrow('50 ms')
        })
      })`,
      6,
    )
    expect(person.site.orders).toHaveLength(1)
    expect(await personal('devicePixelRatio')).toBe(1.25)
  })

  test("what the person's tab broadcasts is not in the log", async () => {
    const goOn = await paused(
      `await page.goto('/show?html=<script>var heard = [], line = new BroadcastChannel("c"); line.onmessage = (e) => heard.push(e.data)</script>')`,
      `await page.evaluate(() => new BroadcastChannel('c').postMessage('ours'))
       await expect.poll(() => page.evaluate('heard')).toEqual(['private', 'ours'])
       await expect.poll(() => net.messages().map(({ direction, data }) => direction + ' ' + data)).toEqual(['sent ours', 'received ours'])`,
    )
    await personal("new BroadcastChannel('c').postMessage('private')")
    await goOn()
  })

  test('windows stay behind the editor, and a minimised one is refused its picture', async () => {
    const { desktop } = person
    const titled = (title: string) =>
      eventually(async () => (await desktop.windows()).find((window) => window.title === title)!.id)
    start('xlogo', ['-title', 'Editor'], { env: desktop.env })
    const editor = await titled('Editor')
    await desktop.tool('wmctrl', '-i', '-r', editor, '-b', 'add,maximized_vert,maximized_horz')
    await desktop.xdotool('windowactivate', '--sync', editor)

    const goOn = await paused(
      `await page.goto('/show?html=<title>Under test</title>'); await (await browser.newPage()).goto('/')`,
      `await expect(page.screenshot()).rejects.toThrow('does not draw a minimised window')`,
    )
    const stacking = (await desktop.tool('xprop', '-root', '_NET_CLIENT_LIST_STACKING')).match(/0x\w+/g)!
    expect(stacking.length).toBeGreaterThanOrEqual(4)
    expect(String(Number(stacking.at(-1)))).toBe(editor)
    expect(await desktop.xdotool('getactivewindow')).toBe(editor)
    await desktop.xdotool('windowminimize', '--sync', await titled('Under test'))
    await goOn()
  })
})
