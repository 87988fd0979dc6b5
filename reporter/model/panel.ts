/** What the debugger's panel shows, and what its buttons ask for. All that it shows has been redacted. */
import type { RequestRecord, SourceLocation } from './model.ts'

/** Before a step, at `page.pause()`, after a failure, or after a test's last line. */
export type StopReason = 'step' | 'pause' | 'failure' | 'end'

export interface PanelStep {
  title: string
  state: 'next' | 'running' | 'passed' | 'failed' | 'mended'
  depth: number
  line?: number
}

export interface PanelSource extends SourceLocation {
  lines: string[]
}

export interface PanelMatch {
  key: string
  label: string
}

/** A change to a file that waits for the person's approval. */
export interface PanelChange extends SourceLocation {
  /** An approval names the change that the person has seen. */
  id: number
  diff: string
  notes: string[]
}

export interface PanelStop {
  /** Differs for each stop. */
  id: number
  reason: StopReason
  message?: string
  /** The step that has failed can be tried again. */
  retries?: boolean
  activity?: 'picking' | 'pointing' | 'recording'
  /** The elements that the failed locator may have meant. Absent if the failure is not a locator's. */
  offers?: PanelMatch[]
  change?: PanelChange
  /** The locator that was last picked. Its `id` differs for each pick. */
  picked?: { id: number; text: string }
  tried?: { count: number; matches: PanelMatch[] } | { error: string }
  requests?: RequestRecord[]
  notice?: string
}

export interface PanelState {
  test: string
  steps: PanelStep[]
  /** The user's frames of the current step, the innermost first. */
  sources: PanelSource[]
  breakpoints: SourceLocation[]
  site?: string
  /** Absent while the test runs. */
  stop?: PanelStop
}

export type PanelAction =
  | { do: 'continue' | 'step' | 'retry' | 'pause' | 'rerun' }
  | { do: 'pick' | 'point' | 'record' | 'finish' | 'discard' | 'traffic' }
  | ({ do: 'breakpoint' } & SourceLocation)
  | { do: 'try'; text: string }
  | { do: 'show' | 'choose'; key: string }
  | { do: 'write'; id: number }

/** The function that the panel calls with an action as JSON, and the one that it is given each state by. */
export const PANEL_ACT = 'ridealongAct'
export const PANEL_SHOW = 'ridealongShow'
