/** Where the debugger comes into a worker. In any other run, nothing is set here. */
import type { RunnerTask } from 'vitest'
import type { TestSession } from '../../fixtures/page/browser.ts'

export type BodyKind = 'Test' | 'Hook'

interface Supervision {
  /** Runs each test and each hook, which then have no time limit. */
  runBody?: <T>(kind: BodyKind, task: RunnerTask, body: () => T) => Promise<Awaited<T>>
  onSession?: (session: TestSession) => void
}

export const supervision: Supervision = {}
