/** What attaching costs: a run's start, the person's own tabs, and the extension at rest. Linux only. */
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout as pause } from 'node:timers/promises'
import { startDesktop } from '../system/harness/desktop.ts'
import { atEnd, cleanUp, ridealong, startSites } from '../system/harness/processes.ts'
import { createProject, IMPORTS } from '../system/harness/project.ts'
import { cpuTimeOf, median, processTree, rounded, timed } from './figures.ts'

const LOADS = 10
const TURNS = 12
const IDLE_MS = 90_000

/** A personal page that reloads itself for as long as the server lets it, and reports each load's time. */
async function startReloader() {
  let times: number[] = []
  let wanted = 0
  let held: (() => void) | undefined
  let done: (() => void) | undefined
  const page = `<script>onload = () => fetch('/loaded?' + performance.now()).then(() => location.reload())</script>${'<p>Mail</p>'.repeat(200)}`
  const server = createServer((request, response) => {
    const time = /^\/loaded\?(.*)/.exec(request.url!)?.[1]
    if (!time) return void response.writeHead(200, { 'content-type': 'text/html' }).end(page)
    if (times.push(Number(time)) < wanted) return void response.end()
    held = () => response.end()
    done?.()
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  atEnd(() => server.close().closeAllConnections())

  async function measure() {
    ;[times, wanted] = [[], LOADS]
    held?.()
    await new Promise<void>((resolve) => (done = resolve))
    return times
  }
  return { url: `http://localhost:${(server.address() as AddressInfo).port}/`, measure }
}

/** The whole browser's share of one core. */
async function idleShare(pid: number) {
  // By then the extension has stopped looking eagerly.
  await pause(12_000)
  const before = cpuTimeOf(processTree(pid))
  await pause(IDLE_MS)
  return (100 * (cpuTimeOf(processTree(pid)) - before)) / IDLE_MS
}

try {
  const [desktop, { url }, alone, beside] = await Promise.all([
    startDesktop(),
    startSites(),
    startReloader(),
    startReloader(),
  ])
  const [bare, browser] = [
    await desktop.startBrowser(alone.url, { extension: null }),
    await desktop.startBrowser(beside.url),
  ]
  const rows: Record<string, number> = {}

  const empty = createProject({
    'vitest.config.ts': 'export default {}',
    'a.spec.ts': "import { test } from 'vitest'\ntest('t', () => {})",
  })
  const one = createProject(
    {
      'one.spec.ts': `${IMPORTS}test('t', async ({ page }) => {
        await page.goto('${url}todo/react.html')
        await expect(page.getByRole('heading')).toHaveText('To do')
      })`,
      'waits.spec.ts': `${IMPORTS}test('t', async ({ page }) => {
        await page.goto('${url}todo/react.html')
        console.log('on the page')
        await new Promise(() => {})
      }, 600_000)`,
    },
    desktop.env,
  )
  await timed(() => one.vitest(['one']))
  const runs: [number[], number[]] = [[], []]
  for (let round = 0; round < 5; round++) {
    runs[0].push(await timed(() => empty.vitest()))
    runs[1].push(await timed(() => one.vitest(['one'])))
  }
  rows['an empty Vitest run (ms)'] = median(runs[0])
  rows['one test, attached (ms)'] = median(runs[1])

  /** The two browsers take turns, so that a slow moment falls on both. */
  async function compareLoads(when: string) {
    const [without, withIt]: [number[], number[]] = [[], []]
    for (let turn = 0; turn < TURNS; turn++) {
      without.push(...(await alone.measure()))
      withIt.push(...(await beside.measure()))
    }
    rows[`a personal page loads ${when} (ms)`] = median(withIt)
    rows[`  meanwhile, with no extension (ms, ${when})`] = median(without)
  }
  // Long enough for the last run's scripts to be unregistered.
  await pause(4000)
  for (let turn = 0; turn < 3; turn++) await Promise.all([alone.measure(), beside.measure()])
  await compareLoads('outside a run')
  const run = one.startVitest(['run', 'waits'])
  await run.printed(/on the page/)
  await compareLoads('during a run')
  run.signalGroup('SIGKILL')

  await ridealong(['stop'], { env: desktop.env })
  ;[rows['idle browser: no extension (% of a core)'], rows['  looking for its hub (% of a core)']] = await Promise.all([
    idleShare(bare.process.child.pid!),
    idleShare(browser.process.child.pid!),
  ])
  console.table(Object.fromEntries(Object.entries(rows).map(([label, value]) => [label, rounded(value)])))
} finally {
  await cleanUp()
}
