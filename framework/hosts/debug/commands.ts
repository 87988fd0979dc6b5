/** `ridealong debug`, and `ridealong record --append`, which is a debugged run with one stop. */
import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { readSource } from '../../../reporter/model/source-files.ts'
import { counted } from '../../../reporter/model/wording.ts'
import { hasDisplay } from '../../driver/launch/display.ts'
import { isCI, type BrowserMode } from '../../driver/launch/mode.ts'
import { fromWireError, RidealongError } from '../../shared/errors.ts'
import { report, type LocalRun, type Output } from '../cli/command-line/command.ts'
import { projectRoot } from '../cli/live/project.ts'
import { DebugRun, type DebugPlan } from './debug-run.ts'
import { afterLine } from './source/insertion.ts'
import { SourceFile } from './source/source-file.ts'

interface Common {
  browser?: BrowserMode
  profile?: string
  config?: string
  project?: string[]
}

interface DebugInput extends Common {
  filters?: string[]
  grep?: string
  run?: boolean
  slowMo?: number
}

function assertWatched(command: string): void {
  if (!isCI() && hasDisplay()) return
  throw new RidealongError(
    'Unsupported',
    `\`ridealong ${command}\` needs a person at a screen, and ${isCI() ? 'this is CI (the variable CI is set)' : 'there is no display'}`,
    'Run it on a desktop. To see afterwards what a test did, set the option `trace` and open `ridealong report`.',
  )
}

function planOf({ browser, profile, config, project }: Common, run: LocalRun): Omit<DebugPlan, 'filters' | 'stepping'> {
  if (browser) process.env.RIDEALONG_BROWSER = browser
  if (config !== undefined && !existsSync(resolve(run.cwd, config)))
    throw new RidealongError('Usage', `there is no config at ${resolve(run.cwd, config)}`)
  const root = projectRoot(run.cwd) ?? run.cwd
  // `init` writes it where the project's Vitest config is taken, and Vitest does not find it by itself.
  const own = readdirSync(root).find((name) => /^ridealong\.config\.[cm]?[jt]s$/.test(name))
  return {
    root,
    vitest: { config: config ? resolve(run.cwd, config) : own, project },
    options: { headless: false, profile },
    say: (text) => run.emit(text),
    signal: run.signal,
  }
}

/** Vitest reads a path from the project's root, and the person may be in a folder below that. */
function fromCwd(filter: string, cwd: string): string {
  return /[./]/.test(filter) && existsSync(resolve(cwd, filter.replace(/:\d+$/, ''))) ? resolve(cwd, filter) : filter
}

export async function debug(input: DebugInput, run: LocalRun): Promise<Output> {
  assertWatched('debug')
  const plan = planOf(input, run)
  const { errors, interrupted, ranTests } = await new DebugRun({
    ...plan,
    filters: (input.filters ?? []).map((filter) => fromCwd(filter, run.cwd)),
    vitest: { ...plan.vitest, testNamePattern: input.grep },
    options: { ...plan.options, slowMo: input.slowMo },
    stepping: !input.run,
  }).run()
  process.exitCode = undefined
  if (!ranTests && !interrupted && errors.length === 0)
    throw new RidealongError('Usage', 'no test was run', 'Check the filters, and what --grep is given.')
  const data = { failures: errors.length, interrupted }
  return report(data, () => (interrupted ? 'Ended before the run was over.' : ''), errors.length > 0 ? 1 : 0)
}

function fileAndLine(place: string, cwd: string): { file: SourceFile; line: number } {
  const [, name, line] = /^(.+):(\d+)$/.exec(place) ?? []
  if (!name) {
    const remedy = 'The new steps go after that line, as in --append specs/checkout.spec.ts:12.'
    throw new RidealongError('Usage', `--append takes SPEC:LINE, not "${place}"`, remedy)
  }
  const text = readSource(resolve(cwd, name))
  if (text === undefined) throw new RidealongError('InvalidArgument', `there is no spec at ${resolve(cwd, name)}`)
  return { file: new SourceFile(realpathSync(resolve(cwd, name)).replaceAll('\\', '/'), text), line: Number(line) }
}

export async function append(input: Common & { append: string }, run: LocalRun): Promise<Output> {
  const { append: place, browser: _browser, profile: _profile, ...rest } = input
  const [other] = Object.entries(rest).find(([, value]) => value !== undefined) ?? []
  if (other) {
    const remedy = 'The spec itself opens the page, and keeps its own settings.'
    throw new RidealongError(
      'Usage',
      `--append cannot be combined with ${other === 'url' ? 'a URL' : `--${other}`}`,
      remedy,
    )
  }
  const { file, line } = fileAndLine(place, run.cwd)
  const { block, previous, test } = afterLine(file, line)
  file.assertWritable()
  assertWatched('record --append')
  // A test of a serial suite needs those before it.
  const isAlone = test && !/\bserial\b/.test(file.loaded) && !/^\S*Each/.test(file.loaded.slice(test.call.start!))
  const plan = planOf(input, run)
  const shown = relative(run.cwd, file.path)
  run.emit(`Running ${shown} up to line ${line}…`)
  const { appended, errors, interrupted } = await new DebugRun({
    ...plan,
    filters: [isAlone ? `${file.path}:${test.call.callee.loc!.end.line}` : file.path],
    vitest: { ...plan.vitest, reporters: [{}] },
    stepping: false,
    append: { path: file.path, line, offset: previous?.end ?? block.start! + 1 },
  }).run()
  process.exitCode = undefined
  if (!appended && interrupted) return 'Stopped before the recording began.'
  if (!appended) {
    const cause = errors[0] ?? 'It was skipped, or it went another way.'
    const remedy = `Nothing was recorded. \`ridealong debug ${shown}\` shows what it does.`
    throw new RidealongError('InvalidRecording', `the test did not get to line ${line}`, cause, remedy)
  }
  if ('error' in appended) throw fromWireError(appended.error)
  return report({ file: shown, ...appended }, (it) =>
    [
      `Added ${counted(it.steps, 'step')} and ${counted(it.assertions, 'assertion')} to ${it.file}:${it.line}`,
      it.diff.replace(/^/gm, '  '),
      ...it.notes,
      `They have not been run yet: npx vitest run ${it.file}`,
    ].join('\n'),
  )
}
