import type { HeaderList } from './orders.ts'
import type { Payload } from './page-reports.ts'

export interface WireResponse {
  status: number
  statusLine: string
  headers: HeaderList
  /** The server's address, unless the answer is from the cache. */
  ip?: string
}

/** What `chrome.webRequest` says about one request. A redirect keeps the `id` and starts anew. */
export type WireReport = { id: string; time: number } & (
  | {
      is: 'start'
      frame: number
      parentFrame?: number
      /** Chrome's name: `main_frame`, `xmlhttprequest`, `ping`. */
      type: string
      method: string
      url: string
      initiator?: string
      body?: Payload
      /** Chrome gives a form as its fields, and a file in it as its name. */
      form?: HeaderList
      /** There is a body, but Chrome does not show all of it. */
      hidden?: boolean
      fromSharedWorker?: true
    }
  | { is: 'sent'; headers: HeaderList }
  | { is: 'redirect'; response: WireResponse; to: string }
  | { is: 'response'; response: WireResponse }
  | { is: 'end'; response?: WireResponse; failure?: string }
)

/** A server's certificate, and how the connection to it is encrypted. */
export interface SecurityDetails {
  /** The common name of who has signed it. */
  issuer?: string
  /** Such as `TLS 1.3`. */
  protocol?: string
  /** The common name that it is for. */
  subjectName?: string
  /** In seconds since the epoch. */
  validFrom?: number
  /** In seconds since the epoch. */
  validTo?: number
}

/** A file that the browser's own downloader took from a tab. */
export interface SavedFile {
  id: number
  url: string
  contentType: string
  path: string
  /** It is still arriving, and will be reported again. */
  pending: boolean
  failure?: string
}

/** URLs as declarativeNetRequest can match them. */
export interface UrlFilter {
  /** Matches a whole URL. */
  regex: string
  ignoreCase: boolean
  /** For when `regex` is past Chrome's small limit on size: a shorter one that matches more. */
  tail?: string
  /** For the same case: Chrome's own syntax, in which `*` also crosses slashes. */
  plain?: string
  /** How a message names it. */
  label: string
}

/** A rule for one tab's requests. Later rules win. */
export type WireRule = { filter: UrlFilter; method?: string } &
  /** With `unpaused`, only what the debugger cannot pause: sockets, and what is fetched outside the tab. */
  (
    | { action: 'block'; unpaused?: boolean }
    | { action: 'headers'; headers: [name: string, value: string | null][]; responseHeaders?: HeaderList }
    | { action: 'query'; query: [name: string, value: string | null][] }
    /**
     * To the gateway. Chrome asks the user before a page that is not on this machine may load from loopback, so such a
     * page's requests are left alone, or with `elsewhere` are blocked or given a `data:` URL.
     */
    | { action: 'divert'; types: string[]; elsewhere?: 'block' | `data:${string}` }
    /** Past every `divert`. */
    | { action: 'pass' }
  )
