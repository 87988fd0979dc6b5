/** A context's clock. Each document works out the time from this alone, so all of them agree. */
export interface ClockState {
  /** Counts the changes, since one that moves nothing may still fire timers. */
  change: number
  /** What `performance.now()` gives at `since`, or for as long as the clock is paused. */
  ticks: number
  /** The real time from which the clock has been running. Absent while it is paused. */
  since?: number
  /** The date at tick 0. */
  origin: number
  /** A date that stands still while the timers run. */
  fixed?: number
  /** How a document that is open gets to `ticks`: through each timer in turn, or at once. */
  advance?: 'run' | 'jump'
  /** Only the date is changed. Timers, frames and `performance` stay the browser's own. */
  dateOnly?: true
}

export function ticksAt({ ticks, since }: ClockState, realTime: number): number {
  return since === undefined ? ticks : ticks + realTime - since
}

/** For source text that runs in a page: `sleep(ms)` and `now()` that no clock of a spec's or of the page's affects. */
export const REAL_TIME = "globalThis[Symbol.for('ridealong')].realTime"
