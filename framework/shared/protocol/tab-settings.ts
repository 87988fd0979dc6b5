import type { ClockState } from './clock.ts'
import type { NetSettings } from './net/orders.ts'

/**
 * What the hooks in a tab's pages know before the first script runs: one key a feature, which is installed only when
 * its key is set. Pages can read this, so it holds no secret. It travels in a header, so it stays small.
 */
export interface TabSettings {
  core?: true
  /** Drawing on canvases is observed. */
  scene?: true
  /** The sources of the fonts that scripts make are noted, for a trace. */
  fonts?: true
  /** The page runs on as if in view while its window is covered. */
  covered?: boolean
  /** The pages that name the same clipboard share it. */
  input?: { clipboard: string }
  /** Dialogs go to the tab's owner. With `false` they are the browser's own, for a person to answer. */
  dialogs?: boolean
  net?: NetSettings
  /** The run is attached: its windows keep behind the person's, and other extensions are kept out of its pages. */
  guest?: true
  /**
   * Who makes the windows that the page asks for. With `true` the worker does, with stand-ins. With `native` Chrome does,
   * and the pipe holds them; with `real` it does, and their opener holds them. With `false` they are a person's to use.
   */
  popups?: boolean | 'native' | 'real'
  /** The page is not told when its window loses the OS focus. */
  keepsFocus?: true
  /** Another page has opened this window. `by` is its origin, if the window has an opener. */
  opened?: { by?: string }
  /** With `false`, a page whose time was set gets the real time back. */
  clock?: ClockState | false
  /** The names of the exposed functions. */
  bindings?: string[]
  /** There are init scripts. With `registered`, a user script that knows `key` runs them. */
  init?: { key: string; registered: boolean }
}

/** For a tab that goes back to its user with the hooks still in its page. */
export const HANDS_OFF: TabSettings = {
  clock: false,
  covered: false,
  dialogs: false,
  popups: false,
  net: { hold: [], keepDownloads: true },
}

export const MAX_SETTINGS_LENGTH = 60_000

/** The `Server-Timing` metric that marks a document as one of ours and carries its settings. */
export const MARKER_NAME = 'ridealong'
