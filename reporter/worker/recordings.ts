import type { Delivery } from '../model/model.ts'
import type { SourceFiles } from '../model/source-files.ts'

/** All the attempts at one test, as they are while it runs: nothing in it is redacted yet. */
export interface Recording {
  log(stream: 'stdout' | 'stderr', text: string): void
  /** Called when the test is over, by when the redactor has learnt all that it will from it. */
  deliver(sources: SourceFiles): Pick<Delivery, 'attempts' | 'assets' | 'browsers'>
}

// Vitest can load this module more than once in a process.
const shared = globalThis as { [key: symbol]: Map<string, Recording> | undefined }

/** By the test's id. */
export const recordings: Map<string, Recording> = (shared[Symbol.for('ridealong.recordings')] ??= new Map())
