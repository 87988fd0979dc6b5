/** Many tests in a row in one worker and one browser, the last fifth with every core kept busy. Linux only. */
import { availableParallelism } from 'node:os'
import { expect, test } from 'vitest'
import { commandOf, median, memoryOf, processTree, rounded } from '../bench/figures.ts'
import { startDesktop, startPersonalBrowser } from '../system/harness/desktop.ts'
import { start, startSites } from '../system/harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../system/harness/project.ts'

const TESTS = Number(process.env.SOAK_TESTS ?? 2000)
/** In a person's browser, behind a window that covers the screen. */
const IS_COVERED = Boolean(process.env.SOAK_COVERED)
const LIMIT_MS = 60 * 60_000
/** Vitest and the report keep a record of each test, of about this size at most. */
const MIB_A_TEST = 0.01
/** A heap that is collected now and then moves by this much without growing. */
const SLACK_MIB = 15

const SPEC = `${IMPORTS}import { appendFileSync } from 'node:fs'
for (let n = 0; n < ${TESTS}; n++) {
  test('to-do ' + n, async ({ page }) => {
    appendFileSync('progress', '.')
    await page.goto('/todo/' + ['react', 'vue', 'lit'][n % 3] + '.html')
    await page.getByLabel('New to-do').fill('Tea ' + n)
    await page.getByLabel('New to-do').press('Enter')
    await page.getByRole('checkbox', { name: 'Tea ' + n }).check()
    await expect(page.getByRole('status')).toHaveText('0 left')
  })
}`

const PARTS = { 'main process': /vitest\.mjs/, worker: /workers\/forks/, extension: /--extension-process/ }

test(`${TESTS} tests pass, and memory stays flat`, { timeout: LIMIT_MS }, async () => {
  const { url } = await startSites()
  const desktop = IS_COVERED ? await startDesktop() : undefined
  const browser = desktop && (await startPersonalBrowser(desktop, url))
  await desktop?.cover()
  const config = configWith(`{ baseURL: '${url}', browser: '${IS_COVERED ? 'attach' : 'launch'}' }`)
  const project = createProject({ 'vitest.config.ts': config, 'a.spec.ts': SPEC, progress: '' }, desktop?.env)
  const run = project.startVitest(['run', '--reporter=dot'])
  const samples: { part: string; fifth: number; memory: number }[] = []
  let load: ReturnType<typeof start>[] | undefined

  const sampler = setInterval(() => {
    const pids = [run, browser?.process].flatMap((it) => (it ? processTree(it.child.pid!) : []))
    const fifth = Math.ceil((5 * project.read('progress').length) / TESTS)
    for (const [part, pattern] of Object.entries(PARTS))
      samples.push({ part, fifth, memory: memoryOf(pids.filter((pid) => pattern.test(commandOf(pid)))) })
    if (fifth < 5) return
    const spin = `for (const end = Date.now() + ${LIMIT_MS}; Date.now() < end; );`
    load ??= Array.from({ length: availableParallelism() }, () => start(process.execPath, ['-e', spin]))
  }, 2000)
  const { output } = await run.ended
  clearInterval(sampler)
  for (const busy of load ?? []) busy.signalGroup('SIGKILL')

  console.log(output.slice(-4000))
  expect.soft(output).toContain(`${TESTS} passed (${TESTS})`)
  for (const part of Object.keys(PARTS)) {
    const fifths = [1, 2, 3, 4, 5].map((fifth) =>
      median(samples.filter((it) => it.part === part && it.fifth === fifth).map(({ memory }) => memory)),
    )
    console.log(`${part}, in each fifth of the tests: ${fifths.map(rounded).join(', ')} MiB`)
    expect(fifths[1]).toBeGreaterThan(0)
    const allowed = SLACK_MIB + MIB_A_TEST * TESTS * 0.6
    expect.soft(fifths[4]! - fifths[1]!, `growth of the ${part}, in MiB`).toBeLessThan(allowed)
  }
})
