/** The same specs under Ridealong and Playwright Test: one Chromium, default settings, one worker, in turns. */
import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { startXvfb } from '../../framework/driver/launch/display.ts'
import { findBrowser } from '../../framework/driver/launch/find.ts'
import { atEnd, cleanUp, REPO, start, startSites } from '../system/harness/processes.ts'
import { configWith, createProject } from '../system/harness/project.ts'
import { median, memoryOf, percentile, processTree, rounded, timed } from './figures.ts'
import { FLOW, STEPS } from './playwright-specs.ts'

const ROUNDS = Number(process.env.ROUNDS ?? 3)

const specsFor = (name: string) => {
  const imports = `import { expect, test } from '${name}'\n`
  return {
    ...Object.fromEntries([1, 2, 3].map((n) => [`flow-${n}.spec.js`, imports + FLOW])),
    'steps.spec.js': imports + STEPS,
  }
}

function ridealongRunner(baseURL: string) {
  const config = configWith(JSON.stringify({ baseURL, browser: 'launch' }), '{ maxWorkers: 1 }')
  const project = createProject({ ...specsFor('ridealong'), 'vitest.config.ts': config })
  return { name: 'Ridealong', project, start: (filter: string) => project.startVitest(['run', filter]) }
}

function playwrightRunner(baseURL: string, executablePath: string, env?: NodeJS.ProcessEnv) {
  const use = { baseURL, headless: env === undefined, launchOptions: { executablePath } }
  const project = createProject({
    ...specsFor('@playwright/test'),
    'playwright.config.js': `export default ${JSON.stringify({ workers: 1, use })}`,
  })
  mkdirSync(join(project.folder, 'node_modules/@playwright'))
  const installed = join(REPO, 'node_modules/@playwright/test')
  symlinkSync(installed, join(project.folder, 'node_modules/@playwright/test'))
  const name = `Playwright, ${use.headless ? 'headless' : 'headed'}`
  return {
    name,
    project,
    start: (filter: string) =>
      start(process.execPath, [join(installed, 'cli.js'), 'test', filter], { cwd: project.folder, env }),
  }
}

type Runner = ReturnType<typeof ridealongRunner>

/** In a run of its own, since the sampling takes time from it. */
async function peakMemory(runner: Runner) {
  const run = runner.start('flow-1')
  let peak = 0
  const sampler = setInterval(() => (peak = Math.max(peak, memoryOf(processTree(run.child.pid!)))), 150)
  await timed(() => run.ended).finally(() => clearInterval(sampler))
  return peak
}

try {
  const [{ url }, browser] = await Promise.all([startSites(), findBrowser()])
  const display =
    process.platform === 'linux' && !process.env.DISPLAY ? await startXvfb() : { env: {}, close: () => undefined }
  if (display) atEnd(display.close)
  const runners = [
    ridealongRunner(url),
    playwrightRunner(url, browser),
    ...(display ? [playwrightRunner(url, browser, display.env)] : []),
  ]

  const samples = runners.map(() => ({}) as Record<string, number[]>)
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, runner] of runners.entries()) {
      const suite = [(await timed(() => runner.start('flow').ended)) / 1000]
      await timed(() => runner.start('steps').ended)
      const memory = round > 0 ? [] : [process.platform === 'linux' ? await peakMemory(runner) : Number.NaN]
      const measured: Record<string, number[]> = { ...JSON.parse(runner.project.read('steps.json')), suite, memory }
      for (const [key, values] of Object.entries(measured)) (samples[i]![key] ??= []).push(...values)
    }
  }

  const rows: [string, string, number?][] = [
    ['30 tests of 25 steps, whole process (s)', 'suite'],
    ['click (ms)', 'click'],
    ['fill (ms)', 'fill'],
    ['press (ms)', 'press'],
    ['late change to passing assertion (ms)', 'late'],
    ['  its 95th percentile (ms)', 'late', 0.95],
    ['role query, 2,000 elements (ms)', 'role 2000'],
    ['role query, 20,000 elements (ms)', 'role 20000'],
    ['  by part of a nested name, 2,000 (ms)', 'nested 2000'],
    ['  by part of a nested name, 20,000 (ms)', 'nested 20000'],
    ['tree, 2,000 elements (ms)', 'tree 2000'],
    ['tree, 20,000 elements (ms)', 'tree 20000'],
    ['peak memory of all processes (MiB)', 'memory'],
  ]
  const table = rows.map(([label, key, share]) => {
    const values = samples.map((sample) => (share ? percentile(sample[key]!, share) : median(sample[key]!)))
    const cells = runners.map(({ name }, i) => [name, rounded(values[i]!)])
    return [
      label,
      { ...Object.fromEntries(cells), 'best of theirs ÷ ours': rounded(Math.min(...values.slice(1)) / values[0]!) },
    ]
  })
  console.table(Object.fromEntries(table))
} finally {
  await cleanUp()
}
