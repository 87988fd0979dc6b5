/** What a command and its live session say to each other: one request a connection, in lines of JSON. */
import type { WireError } from '../../../shared/errors.ts'

/** The options that are fixed when a session starts. */
export interface StartOptions {
  browser?: string
  profile?: string
  headless?: boolean
  /** In seconds. */
  idle?: number
}

export interface Call {
  command: string
  input: Record<string, unknown>
  cwd: string
  reveal?: boolean
  timeout?: number
  start?: StartOptions
}

/** An outcome, fit to be shown: redacted, and with nothing in `text` that a terminal would obey. */
export interface Shown {
  text: string
  data: unknown
  exitCode?: number
}

export type LiveRequest = { token: string } & ({ call: Call } | { stop: true })
export type LiveReply = { part: Shown } | { done: Shown } | { error: WireError }
