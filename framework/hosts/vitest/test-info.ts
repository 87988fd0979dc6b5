/** Playwright's `testInfo`, as a view of Vitest's task. */
import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { readFile, writeFile } from 'node:fs/promises'
import { dirname, extname, join, relative, resolve } from 'node:path'
import type { TestContext } from 'vitest'
import { lacking } from '../../core/options/refusal.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { RidealongError } from '../../shared/errors.ts'
import { runSettings } from './test-session.ts'

type Task = TestContext['task']

/** The folders that this worker has emptied of an earlier run's files. */
const emptied = new Set<string>()

function asFileName(text: string): string {
  return redactor
    .text(text)
    .replace(/[^\p{L}\p{N}.]+/gu, '-')
    .replace(/^[-.]+/, '')
    .slice(0, 60)
}

export class WorkerInfo {
  /** Differs between the workers that run at one time. From 0. */
  readonly parallelIndex: number = Number(process.env.VITEST_POOL_ID ?? 1) - 1
  /** Differs between all workers of a run. */
  readonly workerIndex: number = Number(process.env.VITEST_WORKER_ID ?? 0)
}

export class TestInfo extends WorkerInfo {
  /** Has no effect. Take `annotate` from the test's first argument. */
  readonly annotations: { type: string; description?: string }[] = []
  readonly #task: Task

  /** @internal */
  constructor(task: Task) {
    super()
    this.#task = task
  }

  get title(): string {
    return this.#task.name
  }

  /** The file, the suites and the test. */
  get titlePath(): string[] {
    const titles = [this.title]
    for (let { suite } = this.#task; suite; { suite } = suite) titles.unshift(suite.name)
    return [this.#task.file.name, ...titles]
  }

  get file(): string {
    return this.#task.file.filepath
  }

  get testId(): string {
    return this.#task.id
  }

  get project(): { name: string } {
    return { name: this.#task.file.projectName ?? '' }
  }

  get retry(): number {
    return this.#task.result?.retryCount ?? 0
  }

  get timeout(): number {
    return this.#task.timeout
  }

  /** As it stands so far. */
  get status(): 'passed' | 'failed' | 'skipped' {
    const { result } = this.#task
    return result?.state === 'fail' ? 'failed' : result?.state === 'skip' ? 'skipped' : 'passed'
  }

  get expectedStatus(): 'passed' | 'failed' | 'skipped' {
    return this.status === 'skipped' ? 'skipped' : this.#task.fails ? 'failed' : 'passed'
  }

  /** This attempt's own folder, under `.ridealong/output/`. */
  get outputDir(): string {
    const unique = createHash('sha256').update(this.testId).digest('hex').slice(0, 6)
    const name = `${asFileName(this.title)}-${unique}${this.retry > 0 ? `-retry${this.retry}` : ''}`
    const folder = join(runSettings().root, '.ridealong/output', name)
    if (!emptied.has(folder)) rmSync(folder, { recursive: true, force: true })
    emptied.add(folder)
    mkdirSync(folder, { recursive: true })
    return folder
  }

  outputPath(...parts: string[]): string {
    const { outputDir } = this
    const path = resolve(outputDir, ...parts)
    if (relative(outputDir, path).split(/[/\\]/)[0] === '..')
      throw new RidealongError('InvalidArgument', `outputPath() stays inside the test's folder, and ${path} does not`)
    mkdirSync(dirname(path), { recursive: true })
    return path
  }

  /** Writes a file into `outputDir`. Text is redacted. */
  async attach(
    name: string,
    { body, path }: { body?: string | Buffer; path?: string; contentType?: string },
  ): Promise<void> {
    if ((body === undefined) === (path === undefined))
      throw new RidealongError('InvalidArgument', 'attach() takes either `body` or `path`')
    const bytes = path === undefined ? Buffer.from(body!) : await readFile(path)
    const file = (asFileName(name) || 'attachment') + (extname(name) ? '' : extname(path ?? ''))
    await writeFile(this.outputPath(file), isUtf8(bytes) ? redactor.text(bytes.toString()) : bytes)
  }

  skip(...args: [condition?: boolean, reason?: string]): void {
    if (args.length === 0 || args[0]) this.#task.context.skip(args[1])
  }

  /** The test has to fail. */
  fail(...args: [condition?: boolean, reason?: string]): void {
    if (args.length === 0 || args[0]) Object.assign(this.#task, { fails: true })
  }

  /** Has no effect. Give the test a `timeout`. */
  slow(_condition?: boolean, _reason?: string): void {}

  /** A running test's time cannot be made longer, so this accepts only what it has already. */
  setTimeout(timeout: number): void {
    if (this.timeout === 0 || (timeout > 0 && timeout <= this.timeout)) return
    throw lacking('test.setTimeout() inside a test', `Write test('title', { timeout: ${timeout} }, async () => { … }).`)
  }
}
