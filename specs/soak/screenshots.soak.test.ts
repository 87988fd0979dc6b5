import { describe, expect, test } from 'vitest'
import { HAS_DESKTOP, startDesktop, startPersonalBrowser } from '../system/harness/desktop.ts'
import { startSites } from '../system/harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../system/harness/project.ts'

const RUNS = 50
const WORKERS = 2

/** The page has a clock, a spinner, a caret, a slow entrance and a late image. */
const spec = (runs: number) => `${IMPORTS}
  test.for(Array.from({ length: ${runs} }, (_, run) => run))('receipt %i', { timeout: 120_000 }, async (_, { page }) => {
    await page.goto('/screenshot/receipt.html?slow=100&' + (process.env.CHANGE ?? ''))
    await expect(page).toMatchScreenshot('receipt', { mask: [page.getByRole('time')] })
  })`

describe.for(['launch', 'attach'])('one screenshot spec (%s)', (browser) => {
  test.runIf(browser === 'launch' || HAS_DESKTOP)(
    `passes ${RUNS} times with ${WORKERS} workers, and sees small changes`,
    async () => {
      const { url } = await startSites()
      const desktop = browser === 'attach' ? await startDesktop() : undefined
      if (desktop) await startPersonalBrowser(desktop, url)
      const files = Array.from({ length: WORKERS }, (_, worker) => `${worker}.spec.ts`)
      const config = configWith(`{ baseURL: '${url}', browser: '${browser}' }`, `{ maxWorkers: ${WORKERS} }`)
      const project = createProject({ 'vitest.config.ts': config }, desktop?.env)
      const run = async (runs: number, env: NodeJS.ProcessEnv) => {
        for (const file of files) project.write(file, spec(runs))
        return (await project.vitest([], env)).output
      }

      expect(await run(1, {})).toContain(`${WORKERS} written`)
      expect(await run(RUNS / WORKERS, { CI: '1' })).toMatch(new RegExp(`Tests +${RUNS} passed \\(${RUNS}\\)`))
      for (const CHANGE of ['shift=1', 'word=placid']) {
        expect(await run(1, { CI: '1', CHANGE })).toMatch(new RegExp(`pixels differ[^]*Tests +${WORKERS} failed`))
      }
    },
  )
})
