import type { Payload } from './page-reports.ts'

export type HeaderList = [name: string, value: string][]

/** What the traffic hooks of a tab know. The page can read it. */
export interface NetSettings {
  /** Calls whose URL matches one of these patterns wait for an order. */
  hold: [source: string, flags: string][]
  /** The browser pauses calls to these. Only what it cannot pause is held: sockets, streams, and calls to a service worker. */
  paused?: NetSettings['hold']
  /** Leave downloads to the browser, as in a tab where a person is at work. */
  keepDownloads?: boolean
}

/** The most that is kept of one body or one message. */
export const MAX_BODY_BYTES = 8 * 1024 * 1024
/** The most that a stub or a route can answer with. As base64 it has to fit in one message of the browser's, of 64 MiB. */
export const MAX_ANSWER_BYTES = 45 * 1024 * 1024
export const MAX_DOWNLOAD_BYTES = 256 * 1024 * 1024

/** Ends the URL of a request that is none of the page's traffic. A fragment reaches no server and no cache. */
export const OWN_REQUEST = '#ridealong-own'

export interface RequestChanges {
  url?: string
  method?: string
  headers?: HeaderList
  body?: Payload
}

/**
 * What Node tells a held call to do. `respond` is followed by `data` and, unless it stays open, by `end`. With
 * `bodyIsKnown` the page does not report the body back.
 */
export type Order =
  | ({ do: 'continue'; redirected?: boolean } & RequestChanges)
  | { do: 'fail'; reason?: string }
  | {
      do: 'respond'
      status: number
      statusText: string
      headers: HeaderList
      redirectedTo?: string
      bodyIsKnown?: boolean
    }
  | { do: 'data'; data: Payload }
  | { do: 'end'; code?: number; reason?: string }

/** What only a held socket is told. */
export type SocketOrder =
  /** From now on a socket reports what its page and its server say, and passes on nothing by itself. */
  | { do: 'relay' }
  | { do: 'server'; action: 'connect' }
  | { do: 'server'; action: 'send'; data: Payload }
  | { do: 'server'; action: 'close'; code?: number; reason?: string }

export interface Orders {
  id: string
  orders: (Order | SocketOrder)[]
}

export interface FetchOrder extends RequestChanges {
  url: string
  withoutCookies?: boolean
}
