/** Joins what Vitest knows of a run with what the workers recorded. */
import { createHash } from 'node:crypto'
import { stripVTControlCharacters as plain } from 'node:util'
import type { RunnerTask, SerializedError } from 'vitest'
import type { TestCase, TestModule, TestSuite } from 'vitest/node'
import { redactor } from '../framework/core/secrets/redactor.ts'
import { failureMarkdown } from './model/markdown.ts'
import type {
  Attempt,
  Delivery,
  ErrorRecord,
  Outcome,
  SourceLocation,
  Report,
  TestDetail,
  TestSummary,
} from './model/model.ts'
import { fromRoot, isUsersFile } from './model/source-files.ts'
import { lastFailedAttempt } from './model/wording.ts'
import type { Sources } from './sources.ts'

type Entity = TestCase | TestSuite | TestModule
type Entry = Report['tests'][number]

export interface Run {
  modules: TestModule[]
  unhandled: readonly SerializedError[]
  /** These two are by task id. */
  tasks: Map<string, RunnerTask>
  deliveries: Map<string, Delivery>
  sources: Sources
  root: string
}

const MAX_ERROR_LENGTH = 50_000

function toError(error: SerializedError, root: string): ErrorRecord {
  const text = (value: unknown): string => redactor.text(plain(String(value))).slice(0, MAX_ERROR_LENGTH)
  const causes: string[] = []
  for (let cause = error.cause; cause && causes.length < 5; cause = cause.cause) {
    causes.push(`Caused by: ${cause.message ?? JSON.stringify(cause)}`)
  }
  const frames = (error.stacks ?? []).filter(({ file }) => isUsersFile(file))
  return {
    name: text(error.name ?? 'Error'),
    message: text([error.message ?? '', ...causes].join('\n')),
    diff: typeof error.diff === 'string' ? text(error.diff) : undefined,
    stack: frames.slice(0, 8).map(({ file, line }) => ({ file: fromRoot(root, file), line })),
  }
}

function toAttempts(delivery: Delivery | undefined, errors: ErrorRecord[], start = 0, duration = 0): Attempt[] {
  const recorded = delivery?.attempts ?? []
  if (recorded.length === 0)
    return [{ start, duration, errors, steps: [], requests: [], logs: [], sights: [], notes: [] }]
  return recorded.map(({ firstError, ...attempt }, i) => ({
    ...attempt,
    errors: errors.slice(i === 0 ? 0 : firstError, recorded[i + 1]?.firstError),
  }))
}

function outcomeOf(entity: Entity): Outcome {
  if (entity.type !== 'test') return 'failed'
  const { state } = entity.result()
  if (state === 'passed') return entity.diagnostic()?.flaky ? 'flaky' : 'passed'
  return state === 'failed' ? 'failed' : 'skipped'
}

function titlesOf(task: RunnerTask | undefined): string[] {
  if (!task || task === task.file) return []
  const isUntitled = task.type === 'suite' && task.name === ''
  return [...titlesOf(task.suite), ...(isUntitled ? [] : [redactor.text(plain(task.name))])]
}

function notesOf(test: TestCase): string[] {
  const result = test.result()
  const notes = test.annotations().map(({ message }) => message)
  return [...notes, ...(result.state === 'skipped' && result.note ? [result.note] : [])].map((note) =>
    redactor.text(note),
  )
}

function finish(summary: TestSummary, attempts: Attempt[], root: string, run: Run, notes: string[] = []): Entry {
  const places = attempts.flatMap(({ steps, errors }): SourceLocation[] => [
    ...steps.flatMap(({ place }) => place ?? []),
    ...errors.flatMap(({ stack }) => stack.slice(0, 1)),
  ])
  const detail: TestDetail = { attempts, sources: run.sources.around(root, places), notes }
  const failed = lastFailedAttempt(attempts)
  if (!failed) return { summary, detail }
  const [error] = failed.errors
  const kind = /^(?:Assertion)?Error$/.test(error?.name ?? '') ? '' : `${error?.name}: `
  summary.headline = `${kind}${error?.message.split('\n')[0]}`.slice(0, 300)
  const words =
    summary.titles
      .join(' ')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  const name = [words.join('-').slice(0, 50), summary.id.slice(0, 6)].filter(Boolean).join('-')
  detail.markdown = { path: `failures/${name}.md`, text: failureMarkdown(summary, detail, failed) }
  return { summary, detail }
}

function idOf(key: string): string {
  return createHash('sha256').update(key).digest('hex').slice(0, 12)
}

/** Not Vitest's id, which counts the tests of a file: a link has to outlive a test that is added above its own. */
function idFor(parts: string[], taken: Map<string, number>): string {
  const key = JSON.stringify(parts)
  return idOf(`${key} ${taken.set(key, (taken.get(key) ?? 0) + 1).get(key)}`)
}

function toEntry(entity: Entity, module: TestModule, run: Run, taken: Map<string, number>): Entry {
  const { root } = module.project.config
  const task = run.tasks.get(entity.id)
  const { errors = [], startTime, duration = 0 } = task?.result ?? {}
  const records = errors.map((error) => toError(error, root))
  const attempts = toAttempts(run.deliveries.get(entity.id), records, startTime, duration)
  const file = fromRoot(root, module.moduleId)
  // Vitest knows a test's own line only with `includeTaskLocation`, which slows collection down.
  const line =
    entity.location?.line ?? records.flatMap(({ stack }) => stack).find((place) => place.file === file)?.line ?? 0
  const outside = entity.type === 'module' ? 'The file itself' : 'The suite’s hooks'
  const titles = [...titlesOf(task), ...(entity.type === 'test' ? [] : [outside])]
  const summary: TestSummary = {
    id: idFor([module.project.name, file, ...titles], taken),
    project: module.project.name,
    place: { file, line },
    titles,
    outcome: outcomeOf(entity),
    duration: Math.round(duration),
  }
  return finish(summary, attempts, root, run, entity.type === 'test' ? notesOf(entity) : [])
}

function unhandledEntry(error: SerializedError, index: number, run: Run): Entry {
  const file = typeof error.VITEST_TEST_PATH === 'string' ? fromRoot(run.root, error.VITEST_TEST_PATH) : 'The run'
  const summary: TestSummary = {
    id: idOf(`unhandled ${index}`),
    project: '',
    place: { file, line: 0 },
    titles: ['An error outside any test'],
    outcome: 'failed',
    duration: 0,
  }
  return finish(summary, toAttempts(undefined, [toError(error, run.root)]), run.root, run)
}

export function collect(run: Run): Omit<Report, 'interrupted'> {
  const modules = run.modules.toSorted((a, b) => a.moduleId.localeCompare(b.moduleId))
  const entities = modules.flatMap((module) => {
    const broken = [module, ...module.children.allSuites()].filter((suite) => suite.errors().length > 0)
    return [...broken, ...module.children.allTests()].map((entity) => ({ entity, module }))
  })
  const delivered = entities.flatMap(({ entity }) => run.deliveries.get(entity.id) ?? [])
  const results = modules.map(({ id }) => run.tasks.get(id)?.result)
  const times = results.flatMap((result) =>
    result?.startTime ? [result.startTime, result.startTime + (result.duration ?? 0)] : [],
  )
  const taken = new Map<string, number>()
  const start = times.length > 0 ? Math.min(...times) : Date.now()
  return {
    start,
    duration: Math.round(Math.max(start, ...times) - start),
    browsers: [...new Set(delivered.flatMap(({ browsers }) => browsers ?? []))],
    tests: [
      ...entities.map(({ entity, module }) => toEntry(entity, module, run, taken)),
      ...run.unhandled.map((error, index) => unhandledEntry(error, index, run)),
    ],
    assets: new Map(delivered.flatMap(({ assets }) => Object.entries(assets ?? {}))),
  }
}
