import type { HeaderList, RequestChanges } from '../../../shared/protocol/net/orders.ts'

/** The sending end of a response that stays open, or of a socket. */
export interface Outlet {
  write(data: string | Buffer): void
  end(code?: number, reason?: string): void
  /** What the page sends on a socket. */
  onMessage(listener: (data: string | Buffer) => void): void
  /** Aborted when the page has gone away, or the test has ended. */
  readonly signal: AbortSignal
}

export interface Answer {
  status: number
  statusText?: string
  headers: HeaderList
  body?: Buffer
  /** In the place of `body`. The response stays open until this ends it. */
  stream?(outlet: Outlet): void | Promise<void>
  /** It is a real server's answer, which another origin may read only if that server says so. */
  fetched?: boolean
}

/** What a rule makes of a request. `next` leaves it to the earlier rules, and at last to the network. */
export type Decision =
  | { answer: Answer }
  | { fail: string; pageMessage?: string }
  | { pass: RequestChanges }
  | { next: RequestChanges }

export function redirectOf({ status, headers }: Answer): string | undefined {
  return [301, 302, 303, 307, 308].includes(status)
    ? headers.find(([name]) => name.toLowerCase() === 'location')?.[1]
    : undefined
}
