import { once } from 'node:events'
import { WebSocket, type RawData } from 'ws'
import { hasCode, RidealongError } from '../../shared/errors.ts'
import type { HubMethod, Params, Result } from '../../shared/protocol/commands/index.ts'
import { greetHub } from '../../shared/protocol/handshake.ts'
import {
  MAX_COMMAND_BYTES,
  MAX_MESSAGE_BYTES,
  parseMessage,
  toClientSchema,
  type FromClient,
  type ToClient,
} from '../../shared/protocol/messages.ts'
import type { Pairing } from '../../shared/protocol/pairing.ts'
import { PendingCalls } from '../../shared/protocol/pending-calls.ts'
import { HANDSHAKE_MS, textOf, wireOf } from './socket-wire.ts'

export type HubNotice = Exclude<ToClient, { id: number }> | { hubGone: RidealongError }

export function isRefusedConnection(error: unknown): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.code === 'ECONNREFUSED'
}

function commandText(command: FromClient): string {
  const text = JSON.stringify(command)
  const size = Buffer.byteLength(text)
  if (size <= MAX_COMMAND_BYTES) return text
  throw new RidealongError(
    'InvalidArgument',
    `this step would send ${Math.ceil(size / 2 ** 20)} MiB to the browser, and one step can carry ${MAX_COMMAND_BYTES / 2 ** 20}`,
    'Let a server send the content to the page.',
  )
}

/** A proven connection to a hub. When it closes, for whatever reason, the extension closes its tabs. */
export class HubClient {
  readonly listeners = new Set<(notice: HubNotice) => void>()
  readonly #calls = new PendingCalls()
  readonly #socket: WebSocket
  #gone: RidealongError | undefined

  /** When nothing listens on the port, the error is Node's own: see `isRefusedConnection`. */
  static async connect(pairing: Pairing): Promise<HubClient> {
    const socket = new WebSocket(`ws://127.0.0.1:${pairing.port}`, {
      handshakeTimeout: HANDSHAKE_MS,
      maxPayload: MAX_MESSAGE_BYTES,
      perMessageDeflate: false,
    })
    socket.on('error', () => socket.terminate())
    try {
      await once(socket, 'open')
      await greetHub(wireOf(socket), pairing)
      return new HubClient(socket)
    } catch (error) {
      socket.terminate()
      if (isRefusedConnection(error) || hasCode(error, 'HubRefused', 'VersionMismatch')) throw error
      throw new RidealongError(
        'PortTaken',
        `port ${pairing.port} is held by a program that is not a Ridealong hub`,
        'End that program, or pair on another port with `ridealong setup --port <number>`.',
      )
    }
  }

  private constructor(socket: WebSocket) {
    this.#socket = socket
    // One message a turn, so that whoever awaited a reply has run before the event behind it is read. The socket's own
    // option for that would stop when a spec fakes the timers.
    const inTurn =
      <T>(handle: (value: T) => void) =>
      (value: T): void =>
        void setImmediate(handle, value)
    socket.on(
      'message',
      inTurn((data: RawData) => {
        const message = parseMessage(toClientSchema, textOf(data))
        if ('id' in message) this.#calls.settle(message)
        else for (const listener of this.listeners) listener(message)
      }),
    )
    socket.once(
      'close',
      inTurn(() => {
        const hubGone = (): RidealongError =>
          new RidealongError(
            'BrowserGone',
            'the connection to the hub was lost',
            'It was stopped or killed. The next test connects anew.',
          )
        this.#gone = hubGone()
        this.#calls.fail(hubGone)
        for (const listener of this.listeners) listener({ hubGone: this.#gone })
      }),
    )
  }

  get connected(): boolean {
    return this.#gone === undefined
  }

  call<M extends HubMethod>(method: M, params: Params<M>): Promise<Result<M>> {
    return this.request(method, params) as Promise<Result<M>>
  }

  /** Sends a command to `browser`, or without one to the hub. */
  request(method: string, params: unknown, browser?: string): Promise<unknown> {
    if (this.#gone) return Promise.reject(new RidealongError(this.#gone.code, this.#gone.message))
    return this.#calls.start((id) => this.#socket.send(commandText({ id, browser, method, params })), undefined)
  }

  close(): void {
    this.#socket.terminate()
  }
}
