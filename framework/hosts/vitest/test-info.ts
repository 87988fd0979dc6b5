/** Playwright's `testInfo`, as a view of Vitest's task. */
import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { readFile, writeFile } from 'node:fs/promises'
import { dirname, extname, join, relative, resolve } from 'node:path'
import { lookup } from 'mrmime'
import { TestRunner, type MatcherState, type RunnerTask } from 'vitest'
import type { Annotation } from '../../../reporter/model/model.ts'
import type { Attachment } from '../../../reporter/worker/attachments.ts'
import { snapshotFolder } from '../../core/matchers/snapshot-files.ts'
import {
  plainTitles,
  snapshotSuffixes,
  templatePath,
  type SnapshotKind,
} from '../../core/matchers/snapshot-templates.ts'
import { migrated } from '../../core/options/playwright-config.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { baselinePath } from '../../features/screenshots/baseline.ts'
import { RidealongError } from '../../shared/errors.ts'
import { lineage, stateOf } from './suite-settings.ts'
import { attemptOf, declarations, host, runningTask } from './test-state.ts'
import { limitOf } from './time-limit.ts'
import { WorkerInfo } from './worker-info.ts'

/** It holds if the condition does, or if there is none. */
type Condition = [condition?: boolean, reason?: string]
/** An error of a test. */
type TestError = {
  /** What failed. */
  message?: string
  /** Where it failed. */
  stack?: string
}

/** Ends a `beforeAll` that has skipped its suite. */
export class SuiteSkipped extends Error {}

/** The folders that this worker has emptied of an earlier run's files. */
const emptied = new Set<string>()

function asFileName(text: string): string {
  return redactor
    .text(text)
    .replace(/[^\p{L}\p{N}.]+/gu, '-')
    .replace(/^[-.]+/, '')
    .slice(0, 60)
}

/** About a test or, in `beforeAll` and `afterAll`, a suite. */
export class TestInfo extends WorkerInfo {
  readonly #task: RunnerTask

  /** @internal */
  constructor(task: RunnerTask) {
    super()
    this.#task = task
  }

  /** The test's own title, without those of its suites. */
  get title(): string {
    return this.titlePath.at(-1)!
  }

  /** The file, the suites and the test. */
  get titlePath(): string[] {
    const [file, ...rest] = lineage(this.#task)
    if (!migrated.config) return [file!, ...rest].map(({ name }) => name)
    return [relative(migrated.config.rootDir, this.file), ...rest.map((task) => plainTitles.get(task) ?? task.name)]
  }

  /** The words of its titles that begin with `@`. */
  get tags(): string[] {
    return [
      ...new Set(
        lineage(this.#task)
          .slice(1)
          .flatMap(({ name }) => name.match(/(?<=^|\s)@\S+/g) ?? []),
      ),
    ]
  }

  /** What is pushed here is shown in the report. */
  get annotations(): Annotation[] {
    return attemptOf(this.#task).annotations
  }

  /** What `attach` has added. */
  get attachments(): Attachment[] {
    return attemptOf(this.#task).attachments
  }

  /** The spec's absolute path. */
  get file(): string {
    return this.#task.file.filepath
  }

  /** Where the test is declared, from 1. It needs Vitest's `includeTaskLocation`, which a migrated suite has. */
  get line(): number {
    return this.#location.line
  }

  /** As `line`. */
  get column(): number {
    return this.#location.column
  }

  get #location(): { line: number; column: number } {
    if (host.config?.includeTaskLocation) return this.#task.location ?? { line: 0, column: 0 }
    const remedy = 'Set `test: { includeTaskLocation: true }` in the Vitest config.'
    throw new RidealongError('InvalidOption', 'Vitest has not noted where this test is declared', remedy)
  }

  /** The test's body. A suite's hook has none. */
  get fn(): (() => unknown) | undefined {
    return this.#task.type === 'test' ? TestRunner.getTestFn(this.#task) : undefined
  }

  /** Differs for each test, and is the same in each run. */
  get testId(): string {
    return this.#task.id
  }

  /** 0 for the first attempt. */
  get retry(): number {
    return this.#task.result?.retryCount ?? 0
  }

  /** 0 for the first of a test's repeats. */
  get repeatEachIndex(): number {
    return this.#task.result?.repeatCount ?? 0
  }

  /** In milliseconds; 0 for no limit. */
  get timeout(): number {
    return this.#task.type === 'test' ? this.#task.timeout : (limitOf(this.#task)?.timeout ?? 0)
  }

  /** So far, in milliseconds. */
  get duration(): number {
    return Date.now() - attemptOf(this.#task).start
  }

  /** Those of this attempt so far, soft assertions' too. */
  get errors(): TestError[] {
    return this.#task.result?.errors?.slice(attemptOf(this.#task).firstError) ?? []
  }

  /** The first of `errors`. */
  get error(): TestError | undefined {
    return this.errors[0]
  }

  /** As it stands so far. */
  get status(): 'passed' | 'failed' | 'timedOut' | 'skipped' | 'interrupted' {
    if (attemptOf(this.#task).expiry.signal.aborted) return 'timedOut'
    const { result } = this.#task
    return result?.state === 'fail' ? 'failed' : result?.state === 'skip' ? 'skipped' : 'passed'
  }

  /** `failed` after `test.fail()`, `skipped` after a skip, and otherwise `passed`. */
  get expectedStatus(): TestInfo['status'] {
    return this.status === 'skipped' ? 'skipped' : this.#task.type === 'test' && this.#task.fails ? 'failed' : 'passed'
  }

  /** `__snapshots__/<spec file>/`, beside the spec. */
  get snapshotDir(): string {
    const { project } = migrated
    return project
      ? `${join(project.snapshotDir, relative(project.testDir, this.file))}-snapshots`
      : snapshotFolder(this.file)
  }

  /** Ends the names of this test's baselines, where the suite has a Playwright config. By default the platform. */
  get snapshotSuffix(): string {
    return snapshotSuffixes.get(this.#task) ?? process.platform
  }

  set snapshotSuffix(suffix: string) {
    if (!migrated.project)
      throw new RidealongError(
        'Unsupported',
        "`snapshotSuffix` needs a Playwright config's paths",
        "Put it in the baseline's name.",
      )
    snapshotSuffixes.set(this.#task, suffix)
  }

  /** Where the baseline of that name is. By default its `kind` is `snapshot`. */
  snapshotPath(
    ...args: (
      | string
      | {
          /** The matcher that it is for. */
          kind: SnapshotKind
        }
    )[]
  ): string {
    const names = args.filter((arg) => typeof arg === 'string')
    const kind = args.find((arg) => typeof arg === 'object')?.kind ?? 'snapshot'
    const templated = templatePath(this.#task, { kind, name: names.length > 1 ? names : names[0], peek: true })
    if (templated) return templated
    const isPicture = kind === 'screenshot' || extname(names.at(-1) ?? '') === '.png'
    return isPicture ? baselinePath({ task: this.#task } as MatcherState, names, []) : join(this.snapshotDir, ...names)
  }

  /** This attempt's own folder, under `.ridealong/output/`. */
  get outputDir(): string {
    const unique = createHash('sha256').update(this.testId).digest('hex').slice(0, 6)
    const name = `${asFileName(this.title)}-${unique}${this.retry > 0 ? `-retry${this.retry}` : ''}`
    const folder = join(this.project.outputDir, name)
    if (!emptied.has(folder)) rmSync(folder, { recursive: true, force: true })
    emptied.add(folder)
    mkdirSync(folder, { recursive: true })
    return folder
  }

  /** A path inside `outputDir`. Its folders are made. */
  outputPath(...parts: string[]): string {
    const { outputDir } = this
    const path = resolve(outputDir, ...parts)
    if (relative(outputDir, path).split(/[/\\]/)[0] === '..')
      throw new RidealongError('InvalidArgument', `outputPath() stays inside the test's folder, and ${path} does not`)
    mkdirSync(dirname(path), { recursive: true })
    return path
  }

  /** Writes a file into `outputDir`, and shows it in the report. Text is redacted. */
  async attach(
    name: string,
    {
      body,
      path,
      contentType,
    }: {
      /** The content. Give this or `path`. */
      body?: string | Buffer
      /** A file to copy. */
      path?: string
      /** By default from the file's ending, or `text/plain` for a string. */
      contentType?: string
    } = {},
  ): Promise<void> {
    if ((body === undefined) === (path === undefined))
      throw new RidealongError('InvalidArgument', 'attach() takes either `body` or `path`')
    const bytes = path === undefined ? Buffer.from(body!) : await readFile(path)
    const namesakes = this.attachments.filter((other) => asFileName(other.name) === asFileName(name)).length
    const stem = (namesakes > 0 ? `${namesakes + 1}-` : '') + (asFileName(name) || 'attachment')
    const file = this.outputPath(stem + (extname(name) ? '' : extname(path ?? '')))
    contentType ??= typeof body === 'string' ? 'text/plain' : (lookup(file) ?? 'application/octet-stream')
    this.attachments.push({ name, contentType, path: file })
    await writeFile(file, isUtf8(bytes) ? redactor.text(bytes.toString()) : bytes)
  }

  /** Ends the test as skipped. In `beforeAll`, it skips the suite. */
  skip(...args: Condition): void {
    if (args.length > 0 && !args[0]) return
    if (this.#task.type === 'test') this.#task.context.skip(args[1])
    stateOf(this.#task).skipped = args[1] ?? ''
    throw new SuiteSkipped()
  }

  /** As `skip`, for a test that is known to be broken. */
  fixme(...args: Condition): void {
    this.skip(...args)
  }

  /** The test has to fail. */
  fail(...args: Condition): void {
    if (args.length > 0 && !args[0]) return
    if (this.#task.type === 'suite') throw new RidealongError('InvalidArgument', 'only a test can be expected to fail')
    Object.assign(this.#task, { fails: true })
  }

  /** Triples the time, once. */
  slow(...args: Condition): void {
    const attempt = attemptOf(this.#task)
    if ((args.length > 0 && !args[0]) || attempt.slow) return
    attempt.slow = true
    this.setTimeout(3 * this.timeout)
  }

  /** Gives the test, and the hook that is running, this many milliseconds from their start; 0 for no limit. */
  setTimeout(timeout: number): void {
    if (!(timeout >= 0))
      throw new RidealongError('InvalidArgument', `a timeout is a number of milliseconds, not ${String(timeout)}`)
    // A run with no limit is being stepped through.
    if (host.config?.testTimeout === 0 && this.timeout === 0) return
    if (this.#task.type === 'test') {
      if (!declarations.has(this.#task) && this.timeout > 0 && (timeout === 0 || timeout > this.timeout)) {
        const remedy = `Write { timeout: ${timeout} } after its title.`
        throw new RidealongError('Unsupported', 'Vitest keeps the time of this test, and cannot make it longer', remedy)
      }
      Object.assign(this.#task, { timeout })
    }
    limitOf(this.#task)?.set(timeout)
  }

  /** @internal Fails the test at once, also from a listener, whose errors do not reach it. */
  abort(message?: string): never {
    const error = new Error(`Test aborted${message ? `: ${message}` : ''}`)
    limitOf(this.#task)?.end(error)
    throw error
  }
}

export function runningInfo(): TestInfo {
  const task = runningTask()
  if (task && !TestRunner.getCurrentTest()?.concurrent) return new TestInfo(task)
  throw new RidealongError(
    'InvalidArgument',
    task ? 'test.info() cannot tell concurrent tests apart' : 'test.info() is for a test or a hook that is running',
    "Take `testInfo` as the test's second argument.",
  )
}
