import type { OwnedTab } from '../tabs/owned-tab.ts'

export type SessionType = 'page' | 'iframe' | 'worker' | 'service_worker'

/** The debugger's line to a tab, or to one of its out-of-process frames or workers. */
export class DebuggerSession {
  /** Resolves when its frame or worker has ended, or the debugger has left. */
  readonly ended: Promise<void>
  readonly end: () => void

  constructor(
    readonly tab: OwnedTab,
    readonly type: SessionType,
    /** Only a child session has one. */
    readonly id?: string,
    readonly parent?: DebuggerSession,
    /** That of a child, when it was found. */
    readonly url = '',
  ) {
    ;({ promise: this.ended, resolve: this.end } = Promise.withResolvers<void>())
  }

  /** Sends a DevTools protocol command. */
  async send<R = unknown>(method: string, params?: Record<string, unknown>): Promise<R> {
    if (method.startsWith('Input.')) this.tab.hadRealInput = true
    return (await chrome.debugger.sendCommand({ tabId: this.tab.id, sessionId: this.id }, method, params)) as R
  }
}

/** What one feature needs of a tab's debugger. */
export interface DebuggerUse {
  /** What the spec has asked for, as errors name it, such as `page.route()`. */
  purpose: string
  /**
   * Nothing relies on it between its own commands. It then gets the tab's own session alone, and a lost debugger fails
   * only its next command, where otherwise it fails the test.
   */
  passive?: boolean
  /**
   * Puts its state in force in a session: the tab's, each frame's and worker's before that runs, and all of them again
   * when the debugger has been away. Send every command at once: a target that waits may answer only when it runs.
   */
  setUp?(session: DebuggerSession): Promise<unknown> | undefined
  onEvent?(session: DebuggerSession, method: string, params: never): void
  /** The debugger has left and is being attached again. Until the next `setUp`, nothing of this use is in force. */
  onInterrupted?(): void
}
