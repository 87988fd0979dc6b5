import { beforeAll, describe, expect, test } from 'vitest'
import { served } from '../reach/pages.ts'
import { HAS_DESKTOP, startDesktop, type Desktop } from './harness/desktop.ts'
import { eventually, startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

/** The debugger's bar takes its height from every window, and stays for 5 s however briefly it was attached. */
const WATCHER = `<script>
  let most = 0, lost = 0
  setInterval(() => (document.title = 'Lost ' + (lost = Math.max(lost, (most = Math.max(most, innerHeight)) - innerHeight))), 20)
</script>`

describe.runIf(HAS_DESKTOP)('an everyday browser that is in view', () => {
  let desktop: Desktop
  let site: string
  let browser: Awaited<ReturnType<Desktop['startBrowser']>>

  const run = (spec: string) =>
    createProject(
      { 'vitest.config.ts': configWith(`{ baseURL: '${site}' }`), 'a.spec.ts': IMPORTS + spec },
      desktop.env,
    ).vitest()
  const heightLost = async () => Number(/^Lost (\d+)/.exec(await browser.title())?.[1])

  beforeAll(async () => {
    ;[desktop, { url: site }] = await Promise.all([startDesktop(), startSites()])
    browser = await desktop.startBrowser(new URL(served(WATCHER), site).href, { askWhereToSave: true })
    await eventually(async () => expect(await heightLost()).toBe(0))
  })

  test('gets no debugger for steps, capture, stubs of calls, sockets and the clock', async () => {
    const { code, output } = await run(`
      test('does without', async ({ page, net }) => {
        await page.clock.install({ time: '2030-01-31T09:00:00' })
        await net.stub('POST /api/note', { json: 'saved' })
        await page.routeWebSocket('**/chat', (socket) => socket.send(' live'))
        await page.goto(${JSON.stringify(
          served(`<input aria-label=Note><button>Save</button><output></output><script>
            const say = (text) => document.querySelector('output').append(text)
            document.querySelector('button').onclick = async () => {
              say(await (await fetch('/api/note', { method: 'POST', body: document.querySelector('input').value })).json())
              setTimeout(() => (new WebSocket('/chat').onmessage = ({ data }) => say(data + ' ' + new Date().getFullYear())), 60_000)
            }
          </script>`),
        )})
        await page.getByLabel('Note').fill('tea')
        await page.getByRole('button').click()
        await expect(page.locator('output')).toHaveText('saved')
        await page.clock.fastForward('01:00')
        await expect(page.locator('output')).toHaveText('saved live 2030')
        await expect(net).toHaveRequest({ url: '/api/note', body: 'tea' })
      })`)
    expect(code, output).toBe(0)
    expect(await heightLost()).toBe(0)
  })

  test('gets it for a download, which is asked for once even if the click comes first', async () => {
    const { code, output } = await run(`
      test('downloads', async ({ page, net }) => {
        await page.goto('/traffic/page?html=<a href=report?key=late>Export</a>')
        await page.getByRole('link').click()
        expect((await net.download()).text()).toBe('request 1')
      })`)
    expect(code, output).toBe(0)
    await eventually(async () => expect(await heightLost()).toBeGreaterThan(20))
    // A dialog that asks where to save would be another.
    await eventually(async () => expect(await desktop.windows()).toHaveLength(1))
  })

  test('fails a test whose page needs more of a stand-in popup than it can do', async () => {
    const { output } = await run(`
      test('has a portal', async ({ page }) => {
        await page.goto('/portal/')
        const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Pop out').click()])
        await popup.getByRole('button').click()
      })`)
    expect(output).toMatch(/FAIL .*has a portal\n.*the page needs a real popup[^]*Set `popups: 'real'`/)
  })

  test("fails a test with a route, and says why, when the person closes the debugger's bar", async () => {
    const running = run(`
      test('has a route', { timeout: 60_000 }, async ({ page }) => {
        await page.route('**/routed', (route) => route.fulfill({ contentType: 'text/html', body: '<title>Routed</title>' }))
        await page.goto('/routed')
        await page.getByText('Never there').click({ timeout: 50_000 })
      })`)
    await eventually(async () => expect(JSON.stringify(await desktop.windows())).toContain('Routed'), 30_000)
    await desktop.xdotool('windowactivate', '--sync', browser.window)
    const width = Number(/WIDTH=(\d+)/.exec(await desktop.xdotool('getwindowgeometry', '--shell', browser.window))![1])
    // The cross is at the bar's right end. Chrome takes no click on a bar that is still sliding in.
    await eventually(async () => {
      await desktop.xdotool('mousemove', '--window', browser.window, String(width - 33), '115', 'click', '1')
      expect(await desktop.windows()).toHaveLength(1)
    }, 30_000)
    expect((await running).output).toMatch(/FAIL .*has a route\nStoppedByUser: .*cancelled in the browser's bar/)
  })
})
