/** The UI-library specs in an attached browser, in view and behind a window that covers the screen. */
import { startDesktop, startPersonalBrowser } from '../system/harness/desktop.ts'
import { ownSpecs } from '../system/harness/own-specs.ts'
import { cleanUp, startSites } from '../system/harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../system/harness/project.ts'
import { median, rounded } from './figures.ts'

const ROUNDS = Number(process.env.ROUNDS ?? 5)

/** Fails a run whose windows are not in the state that it is meant to measure. */
const GUARD = `${IMPORTS}import { isReallyHidden, served } from './pages.ts'
test('guard', async ({ page }) => {
  await page.goto(served(''))
  await expect.poll(() => isReallyHidden(page), { timeout: 10_000 }).toBe(process.env.COVERED === '1')
})`

try {
  const [desktop, site] = await Promise.all([startDesktop(), startSites()])
  await startPersonalBrowser(desktop, site.url)
  const config = configWith(`{ baseURL: '${site.url}', allowDebugger: false }`, '{ maxWorkers: 1 }')
  const files = { ...ownSpecs('libraries'), ...ownSpecs('reach', ['pages.ts']), 'guard.spec.ts': GUARD }
  const project = createProject({ 'vitest.config.ts': config, ...files }, desktop.env)

  /** The time inside the tests, in milliseconds. Vitest's own start is the same either way, and would flatter the ratio. */
  async function measure(covered: boolean) {
    const uncover = covered ? await desktop.cover() : undefined
    const args = ['--reporter=default', '--reporter=json', '--outputFile=results.json']
    const { code, output } = await project.vitest(args, { COVERED: covered ? '1' : '0' })
    uncover?.()
    if (code !== 0) throw new Error(`The run failed:\n${output}`)
    const results: { assertionResults: { title: string; duration: number }[] }[] = JSON.parse(
      project.read('results.json'),
    ).testResults
    const tests = results.flatMap(({ assertionResults }) => assertionResults).filter(({ title }) => title !== 'guard')
    return { tests: tests.length, ms: tests.reduce((sum, { duration }) => sum + duration, 0) }
  }

  // The first run has the site bundle its pages.
  const { tests } = await measure(false)
  const times = { shown: [] as number[], covered: [] as number[] }
  for (let round = 0; round < ROUNDS; round++) {
    times.shown.push((await measure(false)).ms)
    times.covered.push((await measure(true)).ms)
  }
  const [shown, covered] = [median(times.shown), median(times.covered)]
  console.log(`${tests} tests, median of ${ROUNDS} runs each, no debugger and no flag against throttling`)
  console.table({
    'in view': { ms: rounded(shown), ratio: 1 },
    covered: { ms: rounded(covered), ratio: rounded(covered / shown) },
  })
} finally {
  await cleanUp()
}
