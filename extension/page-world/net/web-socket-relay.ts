/** The server's side of a socket that `routeWebSocket()` has taken. Node passes on each frame and each close, or does not. */
import { MAX_ANSWER_BYTES, type SocketOrder } from '../../../framework/shared/protocol/net/orders.ts'
import { payloadBytes } from '../../../framework/shared/protocol/net/payload.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import { listen } from './patch.ts'
import type { Call } from './tap.ts'
import { payloadOf } from './web-socket-payload.ts'

const { send } = WebSocket.prototype

type Side = 'page' | 'server'

export class SocketRelay {
  #server: WebSocket | undefined
  /** What Node has sent to a server that has yet to accept. */
  readonly #early: (string | Uint8Array<ArrayBuffer>)[] = []
  readonly #reports = new Queue()

  /** `connect` makes the real socket, and passes on its `open` and `error`. */
  constructor(
    private readonly call: Call,
    private readonly connect: () => WebSocket,
  ) {}

  message(from: Side, content: unknown): void {
    const data = payloadOf(content, MAX_ANSWER_BYTES)
    void this.#reports.run(async () => this.call.relay({ from, data: await data }))
  }

  closed(from: Side, code?: number, reason?: string): void {
    void this.#reports.run(async () => this.call.relay({ from, code, reason }))
  }

  obey(order: Extract<SocketOrder, { do: 'server' }>): void {
    if (order.action === 'connect') return this.#connect()
    if (order.action === 'close') return this.#close(order.code, order.reason)
    const content = order.data.text ?? payloadBytes(order.data)
    if (this.#server?.readyState === WebSocket.CONNECTING) this.#early.push(content)
    else if (this.#server) send.call(this.#server, content)
  }

  #connect(): void {
    const server = (this.#server = this.connect())
    listen(server, 'open', () => this.#early.splice(0).forEach((content) => send.call(server, content)))
    listen(server, 'message', ({ data }: MessageEvent) => this.message('server', data))
    listen(server, 'close', ({ code, reason }: CloseEvent) => this.closed('server', code, reason))
  }

  #close(code?: number, reason?: string): void {
    // A page may give no other codes than these.
    const isOwn = code === 1000 || (code !== undefined && code >= 3000 && code < 5000)
    this.#server?.close(isOwn ? code : undefined, reason)
  }
}
