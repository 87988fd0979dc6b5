import type { Size } from '../../shared/tree/node.ts'
import type { ContextSettings, ScreenshotSetting } from './context-settings.ts'
import { type EmulationOptions, SUITE_EMULATION_DEFAULTS } from './emulation-options.ts'

/** `synthetic` dispatches events in the page, `debugger` has Chrome do it, and `os` moves the real pointer. */
export type InputMode = 'synthetic' | 'debugger' | 'os'

/** The options that a page works by, with the defaults filled in. */
export interface PageOptions extends EmulationOptions, ContextSettings, ScreenshotSetting {
  isMobile: boolean
  baseURL?: string
  viewport: Size
  input: InputMode
  allowDebugger: boolean
  allowOrigins?: string[]
  testIdAttribute: string
  /** The connected profile to use, when attached. */
  profile?: string
}

export interface TimeoutOptions {
  /**
   * In milliseconds; 0 for no limit. By default the test's `timeout` option, 5 s, and three times that for a
   * navigation.
   */
  timeout?: number
  /** Ends the step, with `Aborted`, when it is aborted. */
  signal?: AbortSignal
}

export const PAGE_DEFAULTS: PageOptions = {
  ...SUITE_EMULATION_DEFAULTS,
  viewport: { width: 1280, height: 720 },
  input: 'synthetic',
  allowDebugger: true,
  testIdAttribute: 'data-testid',
}

export const DEFAULT_TIMEOUT = 5000
