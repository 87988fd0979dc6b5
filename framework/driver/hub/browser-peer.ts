import type { WebSocket } from 'ws'
import { RidealongError } from '../../shared/errors.ts'
import type { BrowserInfo, Reply, ToExtension } from '../../shared/protocol/messages.ts'
import { PendingCalls } from '../../shared/protocol/pending-calls.ts'
import { sendJson } from './socket-wire.ts'

/** The client id under which the hub gives commands of its own. */
export const HUB_ITSELF = 0

export function browserGone(): RidealongError {
  return new RidealongError(
    'BrowserGone',
    'the connection to the browser was lost',
    'The browser was closed or crashed, or its extension was reloaded or stopped. The next test connects anew.',
  )
}

export type DevToolsListener = (method: string, params: unknown) => void

/** What can be changed for a whole browser, if it is a launched one. */
export interface LaunchedSettings {
  grantPermissions(names: string[], origin?: string): Promise<void>
  resetPermissions(): Promise<void>
  ignoreCertificateErrors(): Promise<void>
  /** It cannot be taken back: the connections that were let through outlast a wipe. */
  readonly ignoresCertificateErrors: boolean
  /** A DevTools session with one target, or with the browser itself. Gives its id. */
  openSession(target: string | undefined, listener: DevToolsListener): Promise<string>
  sendInSession(session: string, method: string, params: object): Promise<unknown>
  closeSession(session: string): Promise<void>
  /** Undoes all that a test has done here. It gives false if that cannot be known. */
  reset(): Promise<boolean>
}

/** A connected extension, as the hub sees it. */
export class BrowserPeer {
  settings: LaunchedSettings | undefined
  readonly #calls = new PendingCalls()

  constructor(
    readonly info: BrowserInfo,
    readonly socket: WebSocket,
  ) {
    socket.once('close', () => this.#calls.fail(browserGone))
  }

  get connected(): boolean {
    return this.socket.readyState === this.socket.OPEN
  }

  send(message: ToExtension): void {
    sendJson(this.socket, message)
  }

  call(client: number, method: string, params: unknown): Promise<unknown> {
    if (!this.connected) return Promise.reject(browserGone())
    return this.#calls.start((id) => this.send({ id, client, method, params }), undefined)
  }

  settle(reply: Reply): void {
    this.#calls.settle(reply)
  }
}
