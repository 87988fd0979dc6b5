import { STATUS_CODES } from 'node:http'
import { RidealongError } from '../../../shared/errors.ts'
import { type HeaderList, MAX_ANSWER_BYTES, type RequestChanges } from '../../../shared/protocol/net/orders.ts'
import { formatSize } from '../capture/budget.ts'

/** The sending end of a response that stays open, or of a socket. */
export interface Outlet {
  write(data: string | Buffer): void
  end(code?: number, reason?: string): void
  /** What the page sends on a socket, and whether it does so because a timer has fired. */
  onMessage(listener: (data: string | Buffer, timed?: boolean) => void): void
  /** Aborted when the page has gone away, or the test has ended. */
  readonly signal: AbortSignal
}

export type SocketSide = 'page' | 'server'

/** Both sides of a socket that a route has taken. Nothing passes between them by itself. */
export interface SocketLine {
  /** Tells the page that its socket is open. */
  open(): void
  /** Makes the real socket. The page's opens with it. */
  connect(): void
  send(to: SocketSide, message: string | Buffer): void
  close(side: SocketSide, code?: number, reason?: string): void
  listen(listener: {
    message(from: SocketSide, message: string | Buffer): void
    close(from: SocketSide, code?: number, reason?: string): void
  }): void
}

export interface Answer {
  status: number
  statusText?: string
  headers: HeaderList
  body?: Buffer
  /** In the place of `body`. The response stays open until this ends it. */
  stream?(outlet: Outlet): void | Promise<void>
  /** For a WebSocket, in the place of both. */
  socket?(line: SocketLine): Promise<void>
  /** It is a real server's answer, which another origin may read only if that server says so. */
  fetched?: boolean
  /** A spec has written it. */
  mocked?: boolean
}

/** What a rule makes of a request. `next` leaves it to the earlier rules, and at last to the network. */
export type Decision =
  | { answer: Answer }
  | { fail: string; pageMessage?: string }
  | { pass: RequestChanges }
  | { next: RequestChanges }

export function redirectOf({ status, headers }: Pick<Answer, 'status' | 'headers'>): string | undefined {
  return [301, 302, 303, 307, 308].includes(status)
    ? headers.find(([name]) => name.toLowerCase() === 'location')?.[1]
    : undefined
}

/** https://fetch.spec.whatwg.org/#http-redirect-fetch */
export function methodAfter(redirectStatus: number, method: string): string {
  return redirectStatus >= 307 || (redirectStatus < 303 && method !== 'POST') ? method : 'GET'
}

export function statusTextOf({ status, statusText }: Answer): string {
  return statusText?.replace(/[^ -~]/g, '') || STATUS_CODES[status] || 'Unknown'
}

export function tooLarge(what: string): RidealongError {
  return new RidealongError(
    'InvalidArgument',
    `the body for ${what} is larger than ${formatSize(MAX_ANSWER_BYTES)}, the most that a stub or a route can pass on`,
    'Let a server send it.',
  )
}

/** The whole body. That of a stream is all that its script writes. */
export async function gather({ body = Buffer.alloc(0), stream }: Answer, signal: AbortSignal): Promise<Buffer> {
  if (!stream) return body
  const chunks: Buffer[] = []
  await stream({ signal, write: (data) => chunks.push(Buffer.from(data)), end() {}, onMessage() {} })
  return Buffer.concat(chunks)
}
