import type { HeaderList, RequestChanges } from './orders.ts'
import type { Payload } from './page-reports.ts'

/** What the debugger does for a tab's traffic. While it is attached, it also keeps the bodies that the page gets. */
export interface InterceptionPlan {
  /** Requests to these wait for a `Resolution`. In the `Fetch` domain's syntax, where `*` is any text. */
  urls: string[]
  /** Nothing has asked for it: a launched browser keeps bodies in case. To lose the debugger then fails no test. */
  passive: boolean
  disablesCache: boolean
  bypassesServiceWorkers: boolean
  /** A file that a navigation leads to is read from its answer, before the browser's downloader gets it. */
  takesDownloads: boolean
}

/** One hop of a request, which the browser holds back. */
export interface PausedRequest {
  id: string
  /** The id of the hop before. */
  redirectedFrom?: string
  method: string
  url: string
  headers: HeaderList
  /** Missing where the browser does not show it, as for a stream. */
  body?: Payload
}

export type Resolution =
  | ({ do: 'continue' } & RequestChanges)
  /** `reason` is a name such as `net::ERR_FAILED`. */
  | { do: 'fail'; reason: string }
  /** With `madeUp`, no server has sent the cookies that it sets. */
  | { do: 'fulfill'; status: number; statusText: string; headers: HeaderList; base64: string; madeUp: boolean }

/** The failures that the browser can give a request, by the `Fetch` domain's names. Playwright's are these in lower case. */
export const FAILURES: Record<string, string> = {
  Aborted: 'net::ERR_ABORTED',
  AccessDenied: 'net::ERR_ACCESS_DENIED',
  AddressUnreachable: 'net::ERR_ADDRESS_UNREACHABLE',
  BlockedByClient: 'net::ERR_BLOCKED_BY_CLIENT',
  BlockedByResponse: 'net::ERR_BLOCKED_BY_RESPONSE',
  ConnectionAborted: 'net::ERR_CONNECTION_ABORTED',
  ConnectionClosed: 'net::ERR_CONNECTION_CLOSED',
  ConnectionFailed: 'net::ERR_CONNECTION_FAILED',
  ConnectionRefused: 'net::ERR_CONNECTION_REFUSED',
  ConnectionReset: 'net::ERR_CONNECTION_RESET',
  Failed: 'net::ERR_FAILED',
  InternetDisconnected: 'net::ERR_INTERNET_DISCONNECTED',
  NameNotResolved: 'net::ERR_NAME_NOT_RESOLVED',
  TimedOut: 'net::ERR_TIMED_OUT',
}
