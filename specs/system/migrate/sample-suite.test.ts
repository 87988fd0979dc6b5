/** A mature suite passes under Playwright, is migrated by the command alone, and passes against Playwright's baselines. */
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { findBrowser } from '../../../framework/driver/launch/find.ts'
import { QUIET_FLAGS } from '../../../framework/driver/launch/launch.ts'
import { freePort } from '../../../scripts/free-port.ts'
import { REPO, ridealong, run, tempFolder } from '../harness/processes.ts'

const cwd = tempFolder()
const read = (name: string) => readFileSync(join(cwd, name), 'utf8')
let env: NodeJS.ProcessEnv

/** Leaves in node_modules only these packages, and the command of the last. */
function install(packages: string[], command: string, script: string) {
  rmSync(join(cwd, 'node_modules'), { recursive: true, force: true })
  for (const folder of ['.bin', '@playwright']) mkdirSync(join(cwd, 'node_modules', folder), { recursive: true })
  for (const name of ['@types', ...packages])
    symlinkSync(name === 'ridealong' ? REPO : join(REPO, 'node_modules', name), join(cwd, 'node_modules', name))
  symlinkSync(join(REPO, 'node_modules', packages.at(-1)!, script), join(cwd, 'node_modules/.bin', command))
}

async function npmTest(...args: string[]) {
  rmSync(join(cwd, 'results'), { recursive: true, force: true })
  const { code, output } = await run('npm', ['test', '--', ...args], { cwd, env })
  expect(code, output).toBe(0)
  expect(read('results/left.json')).toBe('[]')
  // Vitest lists the tests that `grep` leaves out, as skipped.
  return [...read('results/junit.xml').matchAll(/<testcase[^>]*? name="([^"]*)"[^>]*>(?!\s*<skipped)/g)]
    .map(([, title]) => title!.replace(/ @\w+/g, '').replaceAll('&gt;', '›'))
    .toSorted()
}

const baselines = () =>
  readdirSync(join(cwd, 'e2e/specs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => /-snapshots.+\./.test(name))
    .toSorted()

beforeAll(async () => {
  cpSync(join(import.meta.dirname, 'sample-suite'), cwd, { recursive: true })
  env = {
    // Vitest has set it for this file.
    BASE_URL: undefined,
    NOTEBOOK_PORT: String(await freePort()),
    NOTEBOOK_BROWSER: await findBrowser(),
    NOTEBOOK_FLAGS: QUIET_FLAGS.filter((flag) => !flag.startsWith('--disable-features') && !flag.includes(' ')).join(
      ' ',
    ),
  }
})

test('the same tests pass before and after `ridealong migrate`', async () => {
  install(['playwright', 'playwright-core', '@playwright/test'], 'playwright', 'cli.js')
  const before = await npmTest('--update-snapshots')
  const made = baselines()
  expect([before.length, made.length]).toEqual([9, 6])

  install(['ridealong', 'vitest'], 'vitest', 'vitest.mjs')
  const migrated = await ridealong(['migrate'], { cwd, env })
  expect(migrated.output).toContain('Spec files with nothing left to do in them: 6 of 6.')
  expect(migrated.output).not.toContain('Left to do')
  expect(await npmTest()).toEqual(before)
  expect(baselines()).toEqual(made)
})

test('the migrated suite type-checks without Playwright', async () => {
  const tsc = (...args: string[]) => run(join(REPO, 'node_modules/.bin/tsc'), args, { cwd: REPO })
  expect(await tsc('-p', 'tsconfig.types.json')).toMatchObject({ code: 0, output: '' })
  expect(await tsc('-p', cwd)).toMatchObject({ code: 0, output: '' })
})

test("a change to the app fails against Playwright's baselines", async () => {
  writeFileSync(join(cwd, 'app/index.html'), read('app/index.html').replace('#246', '#c42'))
  const { code, output } = await run('npm', ['test', '--', '-t', 'with a tap', 'notes.e2e'], { cwd, env })
  expect(output).toMatch(/pixels differ[^]*notes.e2e.ts-snapshots.opens-the-menu-with-a-tap-1-mobile-/)
  expect(code).toBe(1)
})
