/** Records an app's flows in a signed-in everyday browser, and runs the unedited specs live, against a fault, and replayed. */
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { basename, join } from 'node:path'
import { chromium } from '@playwright/test'
import { freePort } from '../../../scripts/free-port.ts'
import { startDesktop } from '../../system/harness/desktop.ts'
import { atEnd, CLI, eventually, start } from '../../system/harness/processes.ts'
import { configWith, createProject } from '../../system/harness/project.ts'
import { startApp, type AppName } from '../harness/apps.ts'
import { personAt, type Flow } from './flow.ts'
import { GITEA } from './gitea.ts'
import { JUPYTER } from './jupyter.ts'
import { NODE_RED } from './node-red.ts'
import { WIKI } from './wiki.ts'

export const FLOWS: Record<AppName, Flow[]> = { gitea: GITEA, jupyter: JUPYTER, 'node-red': NODE_RED, wiki: WIKI }

const MONTH_MS = 31 * 24 * 3600_000
const PATIENCE_MS = 60_000

export interface Result {
  title: string
  /** What `record` and the failed runs have printed. */
  output: string
  spec: string
  steps: number
  verified: boolean
  livePasses: number
  /** Neither holds for a spec that fails before its last write. */
  failsOnFault: boolean
  passesOnFault: boolean
  replays: boolean
  locators: number
  /** Those that count, or click at a position. */
  positional: number
}

export async function tryFlows(name: AppName, flows: Flow[], { liveRuns = 1, log = (_text: string) => {} } = {}) {
  const [app, desktop, port] = await Promise.all([startApp(name), startDesktop(), freePort()])
  const personal = await desktop.startBrowser('about:blank', { flags: [`--remote-debugging-port=${port}`] })
  const resetter = createServer((_request, response) => void app.reset().finally(() => response.end())).listen(
    0,
    '127.0.0.1',
  )
  await once(resetter, 'listening')
  atEnd(() => resetter.close())
  const options = `{ browser: 'attach', baseURL: '${app.url}', report: false, timeout: Number(process.env.STEP_TIMEOUT ?? 30_000) }`
  const project = createProject(
    {
      'vitest.config.ts': configWith(
        options,
        `{ testTimeout: 240_000, setupFiles: process.env.RESET_URL ? ['setup.ts'] : [] }`,
      ),
      'setup.ts': readFileSync(join(import.meta.dirname, 'fault-setup.ts'), 'utf8'),
    },
    desktop.env,
  )

  const eyes = await eventually(() => chromium.connectOverCDP(`http://127.0.0.1:${port}`))
  const [profile] = eyes.contexts()
  profile.setDefaultTimeout(PATIENCE_MS)
  profile.on('dialog', (dialog) => dialog.accept())
  const own = await profile.newPage()
  await app.signIn(own as never)
  const stored = await own.evaluate(
    () =>
      Object.values(localStorage)
        .join()
        .match(/[\w+/=]{40,}/g) ?? [],
  )
  const secrets = new Set([app.user.password, ...stored])
  await own.close()

  async function record(flow: Flow, file: string) {
    await app.reset()
    const args = ['record', flow.start, '--out', file, '--title', flow.title, '--replay', 'all']
    const opened = profile.waitForEvent('page')
    const recorder = start(process.execPath, [CLI, ...args], { cwd: project.folder, env: desktop.env })
    recorder.child.stdout!.on('data', (text: Buffer) => log(`${file}: ${String(text).trimEnd()}`))
    const [page] = await Promise.all([opened, recorder.printed(/Recording/)])
    const [played] = await Promise.allSettled([flow.steps(personAt(page), page)])
    if (played.status === 'rejected') await page.screenshot({ path: join(project.folder, `${file}.png`) })
    else if (played.value) secrets.add(played.value)
    for (const { value } of await profile.cookies()) if (value.length >= 16) secrets.add(value)
    recorder.signalGroup(played.status === 'rejected' ? 'SIGKILL' : 'SIGINT')
    const { output } = await recorder.ended
    return played.status === 'rejected' ? `The person got stuck: ${played.reason}` : output
  }

  const results = new Map<string, Result & { fault: Flow['fault'] }>()
  for (const flow of flows) {
    const file = `${name}-${FLOWS[name].indexOf(flow) + 1}.spec.ts`
    const output = await record(flow, file)
    const spec = output.includes('Wrote') ? project.read(file) : ''
    const statements = spec.split(/^ {2}(?=await|const)/m).filter((it) => /\.(?:getBy|locator\(|frameLocator)/.test(it))
    results.set(file, {
      ...flow,
      output,
      spec,
      steps: Number(/: (\d+) steps/.exec(output)?.[1] ?? 0),
      verified: output.includes('The spec is verified'),
      livePasses: 0,
      failsOnFault: false,
      passesOnFault: false,
      replays: false,
      locators: statements.join().match(/(?<!has: )\b(?:page|frame\d*)\s*\.(?:getBy|locator\()/g)?.length ?? 0,
      positional: spec.split(/^ {2}(?=await|const)/m).filter((it) => /\.(?:nth|first|last)\(|osition:/.test(it)).length,
    })
    log(spec || output)
  }
  await eyes.close()

  /** Runs all the specs, and gives each one's result with its test. */
  async function run(stage: string, env: NodeJS.ProcessEnv) {
    const args = ['--maxWorkers=1', '--reporter=json', '--outputFile=results.json']
    await project.vitest(args, { E2E_PASSWORD: app.user.password, ...env })
    return (JSON.parse(project.read('results.json')).testResults as any[]).map(
      ({ name: path, message, assertionResults: [test] }) => {
        const result = results.get(basename(path))!
        const failure = test?.status === 'passed' ? undefined : (test?.failureMessages.join('\n') ?? message)
        const said = `${basename(path)}, ${stage}: ${failure?.replace(/\n +at (?!.*spec\.ts).*/g, '') ?? 'passed'}`
        result.output += `\n${said}`
        log(said)
        return { result, failure, faulted: test?.meta.faulted === true }
      },
    )
  }

  const live = { RIDEALONG_REPLAY: 'off', RESET_URL: `http://127.0.0.1:${(resetter.address() as AddressInfo).port}` }
  for (let round = 1; round <= liveRuns; round++)
    for (const { result, failure } of await run(`live run ${round}`, live)) if (!failure) result.livePasses++
  const faults = JSON.stringify(Object.fromEntries([...results].map(([file, { fault }]) => [file, fault])))
  for (const { result, failure, faulted } of liveRuns > 0
    ? await run('with a fault', { ...live, FAULTS: faults, STEP_TIMEOUT: '15000' })
    : [])
    Object.assign(result, { failsOnFault: faulted && failure !== undefined, passesOnFault: failure === undefined })
  await Promise.all([app.stop(), personal.quit()])
  const later = {
    RIDEALONG_BROWSER: 'launch',
    RIDEALONG_REPLAY_CLOCK_OFFSET: String(MONTH_MS),
    E2E_PASSWORD: undefined,
  }
  for (const { result, failure } of liveRuns > 0 ? await run('replayed', later) : []) result.replays = !failure

  const files = readdirSync(project.folder, { withFileTypes: true }).filter((it) => it.name !== 'node_modules')
  const paths = files.flatMap((it) =>
    it.isFile() ? [it] : readdirSync(join(project.folder, it.name), { recursive: true, withFileTypes: true }),
  )
  const leaks = paths
    .filter((it) => it.isFile())
    .map((it) => join(it.parentPath, it.name))
    .filter((path) => ((text) => [...secrets].some((secret) => text.includes(secret)))(readFileSync(path, 'latin1')))
  return { results: [...results.values()] as Result[], leaks, folder: project.folder }
}
