/** What Ridealong keeps about a test beside Vitest's task. */
import { TestRunner, type RunnerTask, type SerializedConfig } from 'vitest'
import type { Annotation } from '../../../reporter/model/model.ts'
import type { Attachment } from '../../../reporter/worker/attachments.ts'
import type { CallSite } from '../../core/steps/call-site.ts'
import { suiteInHook } from './time-limit.ts'

/** Of a test whose time our runner keeps. */
export interface Declaration {
  site: CallSite
  /** What the test itself was given, which its suite does not change. */
  own: { timeout?: number; retry?: unknown }
  /** What each attempt starts with. */
  timeout: number
}

interface Attempt {
  annotations: Annotation[]
  attachments: Attachment[]
  /** Aborted when its time is up. */
  expiry: AbortController
  /** How many errors the attempts before it have left. */
  firstError: number
  start: number
  slow?: boolean
}

/** Not so in a config or a global setup. */
export const IN_WORKER: boolean = '__vitest_worker__' in globalThis

export const declarations: WeakMap<object, Declaration> = new WeakMap()
/** The tests whose own function calls `net.download()`. Their click may come first, so it is not enough to wait for that. */
export const downloaders: WeakSet<object> = new WeakSet()
const attempts = new WeakMap<RunnerTask, Attempt>()

/** The runner's, if it is ours. */
export const host: { config?: SerializedConfig } = {}

export function beginAttempt(task: RunnerTask, annotations: Annotation[] = []): Attempt {
  const firstError = task.result?.errors?.length ?? 0
  attempts.set(task, { annotations, attachments: [], expiry: new AbortController(), firstError, start: Date.now() })
  return attempts.get(task)!
}

export function attemptOf(task: RunnerTask): Attempt {
  return attempts.get(task) ?? beginAttempt(task)
}

/** The test that is running, or the suite whose hook is. Among concurrent tests, it may be another. */
export function runningTask(): RunnerTask | undefined {
  return TestRunner.getCurrentTest() ?? suiteInHook()
}
