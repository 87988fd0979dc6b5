/** Runs a new spec once, in a Vitest of its own, and says whether it passed. */
import { execFile } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { stripVTControlCharacters } from 'node:util'
import { builtFile } from '../core/files/package-files.ts'
import type { RidealongOptions } from '../core/options/options.ts'
import { readJsonIfAny } from '../driver/hub/home.ts'
import type { BrowserMode } from '../driver/launch/mode.ts'
import { replayOptions } from './copy-replay.ts'

export interface Trial {
  spec: string
  /** The project's folder and options. */
  root: string
  options: RidealongOptions
  /** What to run against: an archive, or else a HAR, or else what the spec names. Without it, the real site in `mode`. */
  copy?: { archive?: string; har?: string }
  clockOffset?: number
  mode: BrowserMode
  /** The spec's secrets. */
  env: Record<string, string>
}

export type CheckResult = { passed: true } | { passed: false; line?: number; step?: string; reason: string }

interface Results {
  numPassedTests?: number
  testResults?: { message?: string; assertionResults?: { failureMessages?: string[] }[] }[]
}

const MAX_REASON_LINES = 45

function optionsFor({ spec, root, options, copy }: Trial): RidealongOptions {
  const { signIn, storageState, profile } = options
  const fromRoot = <T>(path: T): T | string => (typeof path === 'string' ? resolve(root, path) : path)
  // A baseline that is made with no window may differ from what later runs see.
  const headless = options.headless ?? !readFileSync(spec, 'utf8').includes('.toMatchScreenshot(')
  const common = { ...replayOptions(options), headless, report: false }
  return copy ? common : { ...common, profile, signIn: fromRoot(signIn), storageState: fromRoot(storageState) }
}

function writeProject(folder: string, trial: Trial): string {
  const { copy, spec } = trial
  const literal = JSON.stringify
  const setup = join(folder, 'copy.mjs')
  const needsCopy = copy?.har !== undefined && copy.archive === undefined
  if (needsCopy) {
    const replay = `net.replayHar(${literal(copy.har)})`
    writeFileSync(
      setup,
      `import { test } from 'ridealong'\ntest.beforeEach(async ({ net }) => void (await ${replay}))\n`,
    )
  }
  const config = {
    root: folder,
    resolve: { alias: { ridealong: builtFile('index.js') } },
    server: { fs: { strict: false } },
    test: {
      dir: dirname(spec),
      include: [basename(spec).replace(/[!()*+?@[\]{|}]/g, '\\$&')],
      setupFiles: needsCopy ? [setup] : [],
      outputFile: join(folder, 'results.json'),
      update: 'new',
    },
  }
  const file = join(folder, 'vitest.config.mjs')
  writeFileSync(
    file,
    `const { ridealong } = await import(${literal(pathToFileURL(builtFile('config.js')).href)})\n` +
      `const { writeFileSync } = await import('node:fs')\nconst config = ${literal(config)}\n` +
      // The JSON reporter leaves an error's diff out.
      `config.test.reporters = ['json', { onTestCaseResult: (test) => writeFileSync('diff.txt', test.result().errors?.[0]?.diff ?? '') }]\n` +
      `export default { ...config, plugins: [ridealong(${literal(optionsFor(trial))})] }\n`,
  )
  return file
}

function failureOf(spec: string, message: string): CheckResult {
  const lines = stripVTControlCharacters(message).split('\n')
  const frame = lines.find(
    (text) => /^\s+at /.test(text) && decodeURI(text.replace(/%(?![\dA-F]{2})/gi, '%25')).includes(basename(spec)),
  )
  const line = Number(/:(\d+):\d+\)?$/.exec(frame ?? '')?.[1]) || undefined
  const source = readFileSync(spec, 'utf8').split('\n')
  const first = source.slice(0, line ?? 0).findLastIndex((text) => /^ {2}[a-z]/.test(text))
  const reason = lines.filter((text) => !/^\s+at /.test(text)).slice(0, MAX_REASON_LINES)
  const length = source.slice(first + 1).findIndex((text) => /^(?: {2}[a-z/]|\}|$)/.test(text)) + 1
  const step = first < 0 ? undefined : source.slice(first, first + length).join('\n')
  return { passed: false, line: first < 0 ? undefined : first + 1, step, reason: reason.join('\n').trim() }
}

export async function verify(trial: Trial): Promise<CheckResult> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ridealong-verify-')))
  const clear = (): void => rmSync(folder, { recursive: true, force: true })
  process.once('exit', clear)
  try {
    const vitest = join(dirname(createRequire(builtFile('index.js')).resolve('vitest/package.json')), 'vitest.mjs')
    const args = [vitest, 'run', '--config', writeProject(folder, trial)]
    const { copy, clockOffset = 0 } = trial
    const env = {
      ...process.env,
      ...trial.env,
      RIDEALONG_BROWSER: copy ? 'launch' : trial.mode,
      RIDEALONG_REPLAY: copy?.archive ? 'all' : 'off',
      RIDEALONG_ARCHIVE: copy?.archive,
      RIDEALONG_REPLAY_CLOCK_OFFSET: String(clockOffset),
      NO_COLOR: '1',
    }
    const { failed, output } = await new Promise<{ failed: boolean; output: string }>((done) => {
      execFile(process.execPath, args, { cwd: folder, env, maxBuffer: Infinity }, (error, _stdout, stderr) =>
        done({ failed: error !== null, output: stderr }),
      )
    })
    const { numPassedTests, testResults: [file] = [] } = (readJsonIfAny(join(folder, 'results.json')) ?? {}) as Results
    if (!failed && numPassedTests === 1) return { passed: true }
    const [first, ...others] = file?.assertionResults?.[0]?.failureMessages ?? []
    const message = first || file?.message || output || 'Vitest ran no test.'
    // A replay adds what its archive lacked. Its remedy, to record against the live site, is not for a new spec.
    const added = others.map((it) => it.replace(/\n *Archive: [^]*/, '')).join('\n')
    const diff = join(folder, 'diff.txt')
    return failureOf(trial.spec, `${message}\n\n${existsSync(diff) ? readFileSync(diff, 'utf8') : ''}\n${added}`)
  } finally {
    process.off('exit', clear)
    clear()
  }
}
