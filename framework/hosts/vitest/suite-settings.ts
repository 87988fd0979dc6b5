/** What a suite, or a file, has asked for with Playwright's calls. The runner acts on it. */
import { TestRunner, type RunnerTask, type RunnerTestSuite } from 'vitest'
import type { Annotation } from '../../../reporter/model/model.ts'

interface SuiteState {
  serial?: boolean
  slow?: boolean
  /** Why the tests that have not yet run are skipped. */
  skipped?: string
  annotations: Annotation[]
  /** The arguments of each `test.use`. */
  uses: Record<string, unknown>[]
}

const states = new WeakMap<object, SuiteState>()

export function stateOf(suite: RunnerTask): SuiteState {
  if (!states.has(suite)) states.set(suite, { annotations: [], uses: [] })
  return states.get(suite)!
}

/** The suite whose tests are being declared. */
export function currentSuite(): RunnerTestSuite {
  const { suite, file } = TestRunner.getCurrentSuite()
  return suite ?? file
}

/** The file, the suites around `task`, and `task` itself. */
export function lineage(task: RunnerTask): RunnerTask[] {
  return task === task.file ? [task] : [...lineage(task.suite ?? task.file), task]
}
