/** The hand-written specs of the real apps under both tools: live, and then from recorded traffic. `APPS` chooses. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from '@playwright/test'
import { findBrowser } from '../../framework/driver/launch/find.ts'
import { escapeRegex } from '../../framework/shared/escape-regex.ts'
import { APP_NAMES, type App, type AppName, startApp } from '../real-apps/harness/apps.ts'
import { cleanUp, REPO, tempFolder } from '../system/harness/processes.ts'
import { median, timed } from './figures.ts'
import { compared, createRunners, type Runner } from './runners.ts'

const ROUNDS = Number(process.env.ROUNDS ?? 3)
const APPS = (process.env.APPS?.split(',') ?? APP_NAMES) as AppName[]

/** Playwright's counterpart of `replay`, chosen by the same variable. */
const WITH_HAR = `import { test as base } from '@playwright/test'
export { expect } from '@playwright/test'
export const test = base.extend({
  context: async ({ context }, use, { testId }) => {
    const mode = process.env.RIDEALONG_REPLAY
    if (mode) await context.routeFromHAR('har/' + testId + '.har', { update: mode === 'record' })
    await use(context)
  },
})`

function filesOf(name: AppName, from: string) {
  const spec = readFileSync(join(REPO, `specs/real-apps/hand-written/${name}.spec.ts`), 'utf8')
  // A HAR answers only the very request that it holds, so the names that a test types stay the same.
  const steady = spec.replaceAll('Date.now()', '1700')
  if (from === 'ridealong') return { 'app.spec.ts': steady }
  return { 'app.spec.ts': steady.replace("'ridealong'", "'./with-har.js'"), 'with-har.js': WITH_HAR }
}

async function signedInState(app: App) {
  const browser = await chromium.launch({ executablePath: await findBrowser() })
  const page = await browser.newPage()
  const path = join(tempFolder(), 'state.json')
  await app.signIn(page as never)
  await page.context().storageState({ path })
  await browser.close()
  return path
}

async function inTurns(runners: Runner[], run: (runner: Runner) => Promise<number>) {
  const times = runners.map((): number[] => [])
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, runner] of runners.entries()) times[i]!.push(await run(runner))
  return compared(
    runners,
    times.map((samples) => median(samples) / 1000),
  )
}

async function measure(name: AppName) {
  const app = await startApp(name)
  const shared = { baseURL: app.url, storageState: await signedInState(app), timeout: 15_000 }
  const runners = await createRunners((from) => filesOf(name, from), shared, undefined)
  const onFreshData = (runner: Runner, env = {}) => app.reset().then(() => timed(() => runner.start('app', env).ended))
  console.table({ [`${name}, live (s)`]: await inTurns(runners, onFreshData) })

  for (const runner of runners) await onFreshData(runner, { RIDEALONG_REPLAY: 'record' })
  await app.stop()
  // A HAR replays no socket, no API call of the test's and no request that the page makes up anew.
  const replay = { RIDEALONG_REPLAY: 'all' }
  const { output } = await runners[1]!.start('app', replay).ended
  const titles = [...output.matchAll(/✓ +\d+ \S+ › (.*) \([\d.]+m?s?\)/g)].map(([, title]) => escapeRegex(title!))
  if (titles.length === 0) return console.log(`${name}: no test passes under Playwright's routeFromHAR.`)
  const row = await inTurns(runners, (runner) => timed(() => runner.start('app', replay, titles.join('|')).ended))
  console.table({ [`${name}, replayed, the ${titles.length} that a HAR can (s)`]: row })
}

try {
  for (const name of APPS) await measure(name)
} finally {
  await cleanUp()
}
