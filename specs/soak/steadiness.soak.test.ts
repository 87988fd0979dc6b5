/** Many tests in a row in one worker and one browser, the second half with every core kept busy. Linux only. */
import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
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

const SPEC = `${IMPORTS}import { writeFileSync } from 'node:fs'
for (let n = 0; n < ${TESTS}; n++) {
  test('to-do ' + n, async ({ page }) => {
    if (n === ${TESTS / 2}) writeFileSync('half', '')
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
  const project = createProject({ 'vitest.config.ts': config, 'a.spec.ts': SPEC }, desktop?.env)
  const run = project.startVitest(['run', '--reporter=dot'])
  const samples: Record<string, number[]> = { 'main process': [], worker: [], extension: [] }
  let load: ReturnType<typeof start>[] | undefined

  const sampler = setInterval(() => {
    const pids = [run, browser?.process].flatMap((it) => (it ? processTree(it.child.pid!) : []))
    for (const [part, pattern] of Object.entries(PARTS))
      samples[part]!.push(memoryOf(pids.filter((pid) => pattern.test(commandOf(pid)))))
    if (!existsSync(join(project.folder, 'half'))) return
    const spin = `for (const end = Date.now() + ${LIMIT_MS}; Date.now() < end; );`
    load ??= Array.from({ length: availableParallelism() }, () => start(process.execPath, ['-e', spin]))
  }, 2000)
  const { output } = await run.ended
  clearInterval(sampler)
  for (const busy of load ?? []) busy.signalGroup('SIGKILL')

  expect(output).toContain(`${TESTS} passed (${TESTS})`)
  for (const [part, all] of Object.entries(samples)) {
    const fifth = Math.ceil(all.length / 5)
    const [early, late] = [median(all.slice(fifth, 2 * fifth)), median(all.slice(-fifth))]
    console.log(`${part}: ${rounded(early)} MiB in the second fifth of the time, ${rounded(late)} MiB in the last`)
    expect(early).toBeGreaterThan(0)
    expect.soft(late - early, `growth of the ${part}, in MiB`).toBeLessThan(SLACK_MIB + MIB_A_TEST * TESTS * 0.5)
  }
})
