/** The same specs under Ridealong and Playwright Test: one Chromium, default settings, one worker, in turns. */
import { cleanUp, startSites } from '../system/harness/processes.ts'
import { median, memoryOf, percentile, processTree, timed } from './figures.ts'
import { flowOn, STEPS } from './playwright-specs.ts'
import { compared, createRunners, openScreen, type Runner } from './runners.ts'

const ROUNDS = Number(process.env.ROUNDS ?? 5)

function specsFor(from: string) {
  const imports = `import { expect, test } from '${from}'\n`
  const flows = ['react', 'vue', 'lit'].map((app) => [`flow-${app}.spec.js`, imports + flowOn(app)])
  return { ...Object.fromEntries(flows), 'steps.spec.js': imports + STEPS }
}

/** In a run of its own, since the sampling takes time from it. */
async function peakMemory(runner: Runner) {
  const run = runner.start('flow-react')
  let peak = 0
  const sampler = setInterval(() => (peak = Math.max(peak, memoryOf(processTree(run.child.pid!)))), 150)
  await timed(() => run.ended).finally(() => clearInterval(sampler))
  return peak
}

/** Each of these has many samples within one run. */
async function details(runner: Runner): Promise<Record<string, number[]>> {
  await timed(() => runner.start('steps').ended)
  const memory = [process.platform === 'linux' ? await peakMemory(runner) : Number.NaN]
  return { ...JSON.parse(runner.project.read('steps.json')), memory }
}

try {
  const runners = await createRunners(specsFor, { baseURL: (await startSites()).url }, await openScreen())
  const seconds = runners.map((): number[] => [])
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, runner] of runners.entries())
      seconds[i]!.push((await timed(() => runner.start('flow').ended)) / 1000)
  console.table({ '30 tests of 25 steps, whole process (s)': compared(runners, seconds.map(median)) })

  const samples: Record<string, number[]>[] = []
  for (const runner of runners) samples.push(await details(runner))
  const rows: [string, string, number?][] = [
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
    return [label, compared(runners, values)]
  })
  console.table(Object.fromEntries(table))
} finally {
  await cleanUp()
}
