/** A fault in the middle of a step fails at most that test, with its cause, and leaves nothing behind. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { HubClient } from '../../framework/driver/hub/client.ts'
import { EXTENSION_ID } from '../../framework/shared/protocol/pairing.ts'
import { HAS_DESKTOP, pairingOf, startDesktop, startPersonalBrowser, type Desktop } from './harness/desktop.ts'
import { connectDevTools, DEVTOOLS, type DevTools } from './harness/devtools.ts'
import { liveProject } from './harness/live.ts'
import { eventually, startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

/** For each fault, a test that clicks once and then waits, and after it one that has to pass. */
const specFor = (names: string[]) => `${IMPORTS}import { existsSync, writeFileSync } from 'node:fs'
for (const [i, name] of ${JSON.stringify(names)}.entries()) {
  test(name, async ({ page, net }) => {
    await net.block('**/blocked')
    await page.goto('/pages/show?html=' + encodeURIComponent('<title>Victim</title><button onclick="fetch(\\'/pages/show?count=' + encodeURIComponent(name) + '\\')">Pay</button>') + '&victim')
    await Promise.all([net.waitFor({ url: '**/show?count=*', status: 200 }), page.getByRole('button').click()])
    const waiting = page.getByText('never').click({ timeout: 60_000 }).catch((error) => error)
    writeFileSync('waiting-' + i, '')
    await expect.poll(() => existsSync('caused-' + i), { timeout: 60_000 }).toBe(true)
    // These show only when a step's time is up.
    throw await (/crash|loop|server/.test(name) ? page.getByRole('button').click({ timeout: 200 }) : waiting)
  })
  test('after ' + name, async ({ page }) => {
    await page.goto('/pages/show?html=<h1>Fine</h1>')
    await expect(page.getByRole('heading')).toHaveText('Fine')
  })
}`

type Faults = Record<string, [cause: () => unknown, error: RegExp]>

async function runThrough(faults: Faults, site: string, env: NodeJS.ProcessEnv) {
  const names = Object.keys(faults)
  const config = configWith(`{ baseURL: '${site}', timeout: 20_000 }`, '{ testTimeout: 120_000 }')
  const project = createProject({ 'vitest.config.ts': config, 'a.spec.ts': specFor(names) }, env)
  const run = project.startVitest(['run', '--reporter=json', '--outputFile=out.json'])
  for (const [i, [cause]] of Object.values(faults).entries()) {
    await eventually(() =>
      expect(existsSync(join(project.folder, `waiting-${i}`)), `${names[i]}\n${run.output()}`).toBe(true),
    )
    await cause()
    project.write(`caused-${i}`, '')
  }
  await run.ended

  const results = JSON.parse(project.read('out.json')).testResults[0].assertionResults
  expect(results.map(({ title, failureMessages }: any) => [title, ...failureMessages])).toEqual(
    names.flatMap((name) => [[name, expect.stringMatching(faults[name]![1])], [`after ${name}`]]),
  )
  for (const name of names)
    expect(await (await fetch(`${site}pages/hits?count=${name}`)).json(), `clicks in "${name}"`).toBe(1)
}

describe.runIf(HAS_DESKTOP)('faults', () => {
  let desktop: Desktop
  let site: string
  let browser: Awaited<ReturnType<typeof startPersonalBrowser>>
  let devTools: DevTools

  beforeAll(async () => {
    ;[desktop, { url: site }] = await Promise.all([startDesktop(), startSites()])
    browser = await startPersonalBrowser(desktop, site, undefined, DEVTOOLS)
    devTools = await connectDevTools(browser)
  })

  async function expectNothingLeft() {
    await eventually(async () => expect((await desktop.windows()).map(({ id }) => id)).toEqual([browser.window]))
    const leftovers =
      'Promise.all([chrome.declarativeNetRequest.getSessionRules(), chrome.scripting.getRegisteredContentScripts(), chrome.userScripts.getScripts()])'
    await eventually(async () => expect(await devTools.inWorker(leftovers)).toEqual([[], [], []]))
  }

  test('in an attached browser', { timeout: 400_000 }, async () => {
    const victim = () => devTools.attach('&victim')
    const killDaemon = async () =>
      process.kill((await (await HubClient.connect(pairingOf(desktop))).call('hub.status', {})).pid, 'SIGKILL')
    const dropSocket = `(() => {
      const { send } = WebSocket.prototype
      WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close() }
    })()`
    const faults: Faults = {
      'the window is closed by hand': [() => desktop.tool('wmctrl', '-c', 'Victim'), /^PageClosed: .*closed, by hand/],
      'the server never answers': [
        async () =>
          (await victim()).evaluate("void (document.querySelector('button').onclick = () => (location = 'never'))"),
        /^NavigationFailed: [^]*The server has not answered/,
      ],
      'the tab crashes': [
        async () => {
          const { targetId } = (await (await victim()).command('Target.getTargetInfo')).targetInfo
          void (await victim()).command('Page.crash')
          await eventually(async () =>
            expect(
              await devTools.inWorker(
                `chrome.debugger.getTargets().then((all) => chrome.scripting.executeScript({ target: { tabId: all.find(({ id }) => id === '${targetId}').tabId }, func() {} })).then(() => 'alive', () => 'dead')`,
              ),
            ).toBe('dead'),
          )
        },
        /^PageCrashed/,
      ],
      'the page is in an endless loop': [
        async () => {
          void (await victim()).evaluate("fetch('/pages/show?count=looping'); for (;;);").catch(String)
          await eventually(async () => expect(await (await fetch(`${site}pages/hits?count=looping`)).json()).toBe(1))
        },
        /^PageUnresponsive: [^]*endless loop/,
      ],
      'the socket drops': [
        async () => {
          const page = await victim()
          await devTools.inWorker(dropSocket)
          // The page is closed before it can answer.
          void page.evaluate("console.log('a message for the socket')").catch(String)
        },
        /^BrowserGone/,
      ],
      'the daemon is killed': [killDaemon, /^BrowserGone: the connection to the hub was lost/],
      'the service worker is ended': [
        async () => devTools.send('Target.closeTarget', { targetId: await devTools.find('/background.js') }),
        /^BrowserGone/,
      ],
      'the extension is reloaded': [
        () => devTools.inWorker('setTimeout(() => chrome.runtime.reload(), 50)'),
        /^BrowserGone/,
      ],
    }
    await runThrough(faults, site, desktop.env)
    await expectNothingLeft()
  })

  test('the popup shows the run, and its Stop button ends it and refuses others until Resume', async () => {
    const spec = `${IMPORTS}test('waits', ({ page }) => page.getByText('never').click({ timeout: 0 }), 120_000)`
    const project = createProject({ 'a.spec.ts': spec }, desktop.env)
    await devTools.send('Target.createTarget', { url: `chrome-extension://${EXTENSION_ID}/popup.html` })
    const popup = await devTools.attach('/popup.html')
    const shows = (text: string) =>
      eventually(async () => expect(await popup.evaluate('document.body.innerText')).toContain(text))
    const running = project.vitest()
    await shows('Tests have 1 page open.')

    await popup.evaluate("document.querySelector('#stop').click()")
    expect((await running).output).toContain("Stop was pressed in the extension's popup")
    await shows('Stopped')
    expect((await project.vitest()).output).toContain('StoppedByUser')
    await popup.evaluate("document.querySelector('#stop').click()")
    await shows('No test is running.')
    await expectNothingLeft()
  })

  test('two runs and a recording see neither the tabs, the traffic nor the stubs of each other', async () => {
    const spec = (name: string, other: string) => `${IMPORTS}import { existsSync, writeFileSync } from 'node:fs'
      const meet = async (point) => {
        writeFileSync('${name}-' + point, '')
        await expect.poll(() => existsSync('${other}-' + point) && existsSync('recorded'), { timeout: 90_000 }).toBe(true)
      }
      test('${name}', { timeout: 120_000 }, async ({ page, context, net }) => {
        await net.stub({ url: '**/who*' }, { body: '${name}' })
        await page.goto('${site}pages/show?html=${name}')
        await meet('stubbed')
        expect(await page.evaluate(() => fetch('/pages/who?${name}').then((response) => response.text()))).toBe('${name}')
        await meet('fetched')
        expect(context.pages()).toEqual([page])
        await expect(net).toHaveRequest({ url: '**/who*' }, { times: 1 })
        await expect(net).not.toHaveRequest({ url: /(${other}|recording)$/ })
      })`
    const live = liveProject('{}', desktop.env)
    live.write('first.spec.ts', spec('first', 'second'))
    live.write('second.spec.ts', spec('second', 'first'))
    await live.ok('open', `${site}pages/show?html=recording`)
    await live.ok('monitor', 'start')

    const runs = Promise.all([live.vitest(['first']), live.vitest(['second'])])
    for (const name of ['first', 'second'])
      await eventually(() => expect(existsSync(join(live.folder, `${name}-stubbed`))).toBe(true))
    expect(await live.ok('eval', "fetch('who?recording').then(({ status }) => status)")).toBe('404')
    expect(await live.json('tabs')).toHaveLength(1)
    live.write('recorded', '')
    for (const { output } of await runs) expect(output).toMatch(/Tests +1 passed/)

    await live.ok('monitor', 'stop')
    const recording = await live.ok('monitor', 'export', '--format', 'json')
    expect(recording.match(/(?<=who\?|html=)(?:first|second)|who\?recording/g)).toEqual(['who?recording'])
    await live.ok('tab', 'close')
  })

  test('in a launched browser', async () => {
    const killBrowser = async () => {
      const { id } = (await desktop.windows()).find(({ title }) => title === 'Victim')!
      process.kill(Number(await desktop.xdotool('getwindowpid', id)), 'SIGKILL')
    }
    await runThrough({ 'the browser is killed': [killBrowser, /^BrowserGone/] }, site, {
      ...desktop.env,
      RIDEALONG_BROWSER: 'launch',
    })
    await expectNothingLeft()
  })
})
