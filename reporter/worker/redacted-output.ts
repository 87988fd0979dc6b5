/**
 * Secrets are learnt in the worker, so this is where they are removed: at the one channel by which results, errors and
 * console output leave it for every reporter. Vitest has no public hook there, hence `__vitest_worker__`.
 */
import { inject, type RunnerTask, type WorkerGlobalState } from 'vitest'
import { redactor } from '../../framework/core/secrets/redactor.ts'
import { FORMAT_VERSION, type Delivery } from '../model/model.ts'
import { OUTPUT_CALLS, requireHooks } from '../model/private-hooks.ts'
import { rename } from '../model/rename.ts'
import { SourceFiles } from '../model/source-files.ts'
import { cleanColoured, cleanError, cleanResult } from './clean.ts'
import { recordings } from './recordings.ts'

type Rpc = WorkerGlobalState['rpc']
type Pack = Parameters<Rpc['onTaskUpdate']>[0][number]

const GUARDED = Symbol.for('ridealong.guarded')

function lateNames(task: RunnerTask | undefined): Delivery['names'] {
  if (!task || task === task.file) return undefined
  const [outer, name] = [lateNames(task.suite), redactor.text(task.name)]
  return name === task.name ? outer : { ...outer, [task.id]: name }
}

class RedactedOutput {
  readonly #tasks = new Map<string, RunnerTask>()

  constructor(
    private readonly rpc: Rpc,
    private readonly sources: SourceFiles,
  ) {}

  readonly onCollected = (files: Parameters<Rpc['onCollected']>[0]): Promise<void> => {
    const visit = (task: RunnerTask): void => {
      this.#tasks.set(task.id, task)
      const name = task === task.file ? task.name : redactor.text(task.name)
      if (name !== task.name) rename(task, name)
      if (task.result) task.result = cleanResult(task.result, this.#cleanError)
      if (task.type === 'suite') task.tasks.forEach(visit)
    }
    for (const file of files) {
      this.sources.add(file.filepath)
      visit(file)
    }
    return this.rpc.onCollected(files)
  }

  readonly onTaskUpdate = (...[packs, events]: Parameters<Rpc['onTaskUpdate']>): Promise<void> => {
    const finished = new Set(events.flatMap(([id, event]) => (/-(?:finished|failed-early)$/.test(event) ? id : [])))
    const clean = packs.map(([id, result, meta]): Pack => {
      const ridealong = finished.has(id) && this.#delivery(id, Boolean(result?.errors))
      return [id, cleanResult(result, this.#cleanError), { ...redactor.data(meta), ...(ridealong && { ridealong }) }]
    })
    return this.rpc.onTaskUpdate(clean, events)
  }

  readonly onUserConsoleLog = (log: Parameters<Rpc['onUserConsoleLog']>[0]): Promise<void> => {
    recordings.get(log.taskId ?? '')?.log(log.type, log.content)
    // The test's name is printed above it.
    const names = lateNames(this.#tasks.get(log.taskId ?? ''))
    return this.rpc.onUserConsoleLog({ ...log, content: cleanColoured(log.content), ...(names && { names }) })
  }

  readonly onUnhandledError = (error: unknown, type: string): Promise<void> =>
    this.rpc.onUnhandledError(this.#cleanError(error), type)

  readonly onTaskArtifactRecord = (...[id, artifact]: Parameters<Rpc['onTaskArtifactRecord']>): Promise<unknown> =>
    this.rpc.onTaskArtifactRecord(id, redactor.data(artifact))

  readonly #cleanError = (error: unknown): unknown => {
    const { stack } = Object(error) as { stack?: unknown }
    if (typeof stack === 'string') this.sources.placeOf(stack.split('\n'))
    return cleanError(error)
  }

  #delivery(id: string, failed: boolean): Delivery | undefined {
    const task = this.#tasks.get(id)
    const recorded = recordings.get(id)?.deliver(this.sources)
    recordings.delete(id)
    const names = lateNames(task)
    // At a failure too, in case the worker does not live to the end of the file.
    const sources = failed || task === task?.file ? this.sources.secrets() : []
    return recorded || names || sources.length > 0
      ? { version: FORMAT_VERSION, ...recorded, names, sources }
      : undefined
  }
}

function guardStream(stream: NodeJS.WriteStream & { [GUARDED]?: true }): void {
  if (stream[GUARDED]) return
  stream[GUARDED] = true
  const write = stream.write.bind(stream) as (chunk: unknown, ...rest: unknown[]) => boolean
  stream.write = (chunk: unknown, ...rest: unknown[]) =>
    write(typeof chunk === 'string' ? cleanColoured(chunk) : redactor.data(chunk), ...rest)
}

/** From now on, whatever this worker reports or prints for the current file passes the redactor. */
export function guardOutput(): void {
  requireHooks(globalThis, ['__vitest_worker__'])
  const state = Reflect.get(globalThis, '__vitest_worker__') as WorkerGlobalState
  requireHooks(state, ['rpc'])
  const settings = inject('ridealong')!
  if (Reflect.get(state.rpc, GUARDED) === true) return
  redactor.configure(settings.options.secrets?.filter((secret) => secret !== undefined) ?? [])
  // Once more, since Vitest has added the project's `env` by now.
  redactor.learnEnvironment()

  const outlet = new RedactedOutput(state.rpc, new SourceFiles(settings.root))
  state.rpc = new Proxy(state.rpc, {
    get: (rpc, key): unknown => key === GUARDED || Reflect.get(OUTPUT_CALLS.includes(String(key)) ? outlet : rpc, key),
  })
  guardStream(process.stdout)
  guardStream(process.stderr)
}
