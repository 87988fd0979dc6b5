/** What reporting adds to a passing run, and how soon a report of 2,000 tests is on screen. */
import { statSync } from 'node:fs'
import { madeUpTest, writeMadeUpReport } from '../report/made-up-report.ts'
import { cleanUp, startSites, tempFolder } from '../system/harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../system/harness/project.ts'
import { median, rounded, timed } from './figures.ts'
import { FLOW } from './playwright-specs.ts'

const ROUNDS = Number(process.env.ROUNDS ?? 7)
const TESTS = 2000

async function measureRuns(baseURL: string) {
  const variants = Object.entries({ 'report: false': { report: false }, default: {}, 'trace: true': { trace: true } })
  const runs = variants.map(([name, options]) => ({
    name,
    times: [] as number[],
    project: createProject({
      'vitest.config.ts': configWith(JSON.stringify({ baseURL, browser: 'launch', ...options }), '{ maxWorkers: 1 }'),
      'flow.spec.js': IMPORTS + FLOW,
    }),
  }))
  // The first round warms the caches. The order turns, so that no variant always follows the same one.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { project, times } of round % 2 ? runs : runs.toReversed()) {
      const time = await timed(() => project.vitest())
      if (round > 0) times.push(time)
    }
  }
  const base = runs[0]!.times
  console.log(`A passing run, ${ROUNDS} rounds. What a variant adds is the median of its rounds' ratios.`)
  for (const { name, times } of runs) {
    const added = 100 * (median(times.map((time, i) => time / base[i]!)) - 1)
    const range = `${rounded(Math.min(...times))} to ${rounded(Math.max(...times))}`
    console.log(
      `  ${name.padEnd(14)} ${rounded(median(times))} ms (${range})${times === base ? '' : `, adds ${added.toFixed(1)}%`}`,
    )
  }
}

function largeReport() {
  const steps = Array.from({ length: 25 }, (_, i) => ({
    kind: 'action' as const,
    title: `click getByRole('button', { name: 'Number ${i}' })`,
    depth: 0,
    start: i * 12,
    duration: 12,
    outcome: 'passed' as const,
    place: { file: 'flow.spec.ts', line: i + 5 },
  }))
  const response = { text: JSON.stringify({ items: Array.from({ length: 50 }, (_, id) => ({ id })) }) }
  const requests = [0, 5, 10, 15, 20].map((step) => ({
    start: 0,
    step,
    type: 'fetch',
    method: 'GET',
    url: `https://shop.example/api/${step}`,
    status: 200,
    response,
  }))
  const errors = [{ name: 'Error', message: 'made up', stack: [] }]
  return Array.from({ length: TESTS }, (_, id) =>
    id % 50
      ? madeUpTest(id, {}, { steps, requests })
      : madeUpTest(id, { outcome: 'failed', headline: 'made up' }, { steps, requests, errors }),
  )
}

async function measureOpening() {
  const url = writeMadeUpReport(tempFolder(), largeReport())
  const project = createProject({
    'vitest.config.ts': configWith("{ browser: 'launch' }"),
    'open.spec.js': `${IMPORTS}
      test.for([1, 2, 3, 4, 5])('opens', async (_round, { page }) => {
        await page.goto('${url}')
        const time = await page.evaluate(async () => {
          for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame)
          return performance.now()
        })
        await expect(page.locator('#tests > *')).toHaveCount(${TESTS})
        await expect(page.locator('#steps > *')).toHaveCount(26)
        console.log('drawn after', time)
      })`,
  })
  const { code, output } = await project.vitest(['--reporter=default'])
  if (code !== 0) throw new Error(output)
  const times = [...output.matchAll(/drawn after ([\d.]+)/g)].map(([, time]) => Number(time))
  const size = rounded(statSync(new URL(url)).size / 1e6)
  console.log(
    `A report of ${TESTS} made-up tests with 25 steps each (index.html: ${size} MB), from disk, in a fresh window:`,
  )
  console.log(`  drawn after ${rounded(median(times))} ms (slowest of ${times.length}: ${rounded(Math.max(...times))})`)
}

try {
  await measureRuns((await startSites()).url)
  await measureOpening()
} finally {
  await cleanUp()
}
