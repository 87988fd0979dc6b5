/** Projects that run one spec text under Ridealong and under Playwright Test: one Chromium, one worker, and defaults. */
import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { startXvfb } from '../../framework/driver/launch/display.ts'
import { findBrowser } from '../../framework/driver/launch/find.ts'
import { atEnd, REPO, start } from '../system/harness/processes.ts'
import { configWith, createProject } from '../system/harness/project.ts'
import { rounded } from './figures.ts'

/** The files of a project, given the package that they import `test` and `expect` from. */
type Files = (from: string) => Record<string, string>

/** The options that both tools take. `timeout` is for an assertion. */
interface Shared {
  baseURL: string
  storageState?: string
  timeout?: number
}

export type Runner = ReturnType<typeof ridealongRunner>

function ridealongRunner(files: Files, shared: Shared) {
  const config = configWith(JSON.stringify({ ...shared, browser: 'launch' }), '{ maxWorkers: 1 }')
  const project = createProject({ ...files('ridealong'), 'vitest.config.ts': config })
  return {
    name: 'Ridealong',
    project,
    start: (filter: string, env?: NodeJS.ProcessEnv, titles = '.') =>
      project.startVitest(['run', filter, '-t', titles], env),
  }
}

function playwrightRunner(
  files: Files,
  { timeout, ...shared }: Shared,
  executablePath: string,
  display?: NodeJS.ProcessEnv,
): Runner {
  const use = { ...shared, headless: display === undefined, launchOptions: { executablePath } }
  const project = createProject({
    ...files('@playwright/test'),
    'playwright.config.js': `export default ${JSON.stringify({ workers: 1, expect: { timeout }, use })}`,
  })
  mkdirSync(join(project.folder, 'node_modules/@playwright'))
  const installed = join(REPO, 'node_modules/@playwright/test')
  symlinkSync(installed, join(project.folder, 'node_modules/@playwright/test'))
  return {
    name: `Playwright, ${use.headless ? 'headless' : 'headed'}`,
    project,
    start: (filter, env, titles = '.') =>
      start(process.execPath, [join(installed, 'cli.js'), 'test', filter, '-g', titles], {
        cwd: project.folder,
        env: { ...display, ...env },
      }),
  }
}

/** The variables that lead a browser to a screen, if there is one. */
export async function openScreen() {
  if (process.platform !== 'linux' || process.env.DISPLAY) return {}
  const display = await startXvfb()
  if (display) atEnd(display.close)
  return display?.env
}

/** Ridealong first, then Playwright headless and, with a screen, headed. */
export async function createRunners(files: Files, shared: Shared, screen: NodeJS.ProcessEnv | undefined) {
  const browser = await findBrowser()
  return [
    ridealongRunner(files, shared),
    playwrightRunner(files, shared, browser),
    ...(screen ? [playwrightRunner(files, shared, browser, screen)] : []),
  ]
}

/** A row of a table: one figure for each runner, and how many times ours goes into the best of the others. */
export function compared(runners: Runner[], values: number[]) {
  return {
    ...Object.fromEntries(runners.map(({ name }, i) => [name, rounded(values[i]!)])),
    'best of theirs ÷ ours': rounded(Math.min(...values.slice(1)) / values[0]!),
  }
}
