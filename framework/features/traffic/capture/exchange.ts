import { inspect } from 'node:util'
import { redactor } from '../../../core/secrets/redactor.ts'
import type { HeaderList } from '../../../shared/protocol/net/orders.ts'
import { groupFields, isEventStream } from '../content/content.ts'
import { operationsOf } from '../content/graphql.ts'
import { Body } from './body.ts'
import type { Budget } from './budget.ts'

/** What a request is for. */
export type RequestType =
  | 'document'
  | 'fetch'
  | 'xhr'
  | 'eventsource'
  | 'websocket'
  | 'beacon'
  | 'script'
  | 'stylesheet'
  | 'image'
  | 'font'
  | 'media'
  | 'other'

/** A request and its answer. It fills in as the answer arrives, and holds real values: only what is printed is redacted. */
export interface TrafficRequest {
  /** What it is for, such as `fetch` or `document`. */
  readonly type: RequestType
  /** Its HTTP method, in upper case. */
  readonly method: string
  /** Its whole URL. */
  readonly url: string
  /** The URL's parameters. One that is repeated gives a list. */
  readonly query: Record<string, string | string[]>
  /** By lower-case name. */
  readonly headers: Record<string, string>
  /** JSON as its value, a form as its fields, other text as a string, and the rest as bytes. */
  readonly body: unknown
  /** The name of its GraphQL operation. */
  readonly operation: string | undefined
  /** The response's status, once that has come. */
  readonly status: number | undefined
  /** The response's headers, by lower-case name. */
  readonly responseHeaders: Record<string, string>
  /** The response's body, read as `body` is. */
  readonly response: unknown
  /** Whether it is still under way, has finished, or has failed. */
  readonly state: 'pending' | 'finished' | 'failed'
  /** Such as `net::ERR_ABORTED`. */
  readonly failure: string | undefined
  /** One of its bodies lacks its end. */
  readonly cut: boolean
  /** A stub, a route or an archive answered it. */
  readonly stubbed: boolean
  /** Milliseconds since the epoch. */
  readonly start: number
  /** How many milliseconds it took, once it has ended. */
  readonly duration: number | undefined
}

export interface ExchangeStart {
  tab: number
  frame: number
  type: RequestType
  method: string
  url: string
  start: number
}

/** One hop of a request: a redirect leads to another. */
export class Exchange implements TrafficRequest {
  readonly tab: number
  frame: number
  parentFrame: number | undefined
  type: RequestType
  method: string
  url: string
  start: number
  sentAt: number | undefined
  respondedAt: number | undefined
  endedAt: number | undefined
  headers: Record<string, string> = {}
  responseHeaders: Record<string, string> = {}
  /** Each side's headers as they were on the wire: in order, in their own case, and with repeats apart. */
  readonly wireHeaders: { headers?: HeaderList; responseHeaders?: HeaderList } = {}
  status: number | undefined
  statusText = ''
  /** Who has answered, and in which version of HTTP, if the browser has said so. */
  server: { ip?: string; protocol: string } | undefined
  state: TrafficRequest['state'] = 'pending'
  /** The page has made it on the tick of an interval. */
  polled: boolean | undefined
  /** The page has made it when a timer fired, as for a debounce, an autosave or a poll. */
  timed: boolean | undefined
  failure: string | undefined
  stubbed = false
  /** A test's archive has answered it, which holds no secret to be learnt. */
  replayed = false
  /** The hooks in its page keep it from the network. */
  held = false
  /** The browser has held it back for the rules, so its headers are known before it is sent. */
  paused = false
  /** The routes have had their turn. */
  routed = false
  /** A route has given it another body, perhaps an empty one. */
  bodyReplaced = false
  /** A rule has sent it to the gateway. */
  detoured = false
  /** The page, and not the server, ended the stream. */
  closedByPage = false
  /** The origin that asked for it. */
  initiator: string | undefined
  /** The headers are those that left the browser, cookies included, and not only those that the page set. */
  sawWire = false
  sawWireResponse = false
  /** Its events come from the browser's own EventSource, which shows only those that the page listens for. */
  listenedOnly = false
  /** Whether the hooks in a page saw it. Of a worker's request, only what the browser reports is known. */
  hooked = false
  /** A service worker got it first. Unless that has left it to the browser, its headers on the wire are not known. */
  behindWorker = false
  /** No rule of a tab reaches such a request. */
  fromSharedWorker = false
  /** For an archive, where a document's body is not to be had: its DOM when it had loaded. */
  rendered: string | undefined
  redirectedFrom: Exchange | undefined
  redirectedTo: Exchange | undefined
  readonly requestBody: Body
  readonly responseBody: Body

  constructor({ tab, frame, type, method, url, start }: ExchangeStart, budget: Budget) {
    ;[this.tab, this.frame, this.type, this.method, this.url, this.start] = [tab, frame, type, method, url, start]
    this.requestBody = new Body(budget)
    this.responseBody = new Body(budget)
  }

  get query(): Record<string, string | string[]> {
    return groupFields(new URLSearchParams(/\?.*/.exec(this.url)?.[0]))
  }

  get body(): unknown {
    return this.requestBody.value()
  }

  get response(): unknown {
    return this.responseBody.value()
  }

  get operation(): string | undefined {
    return (
      operationsOf(this)
        .flatMap(({ name }) => name ?? [])
        .join(',') || undefined
    )
  }

  get cut(): boolean {
    return this.requestBody.state === 'cut' || this.responseBody.state === 'cut'
  }

  get duration(): number | undefined {
    return this.endedAt === undefined ? undefined : Math.max(0, this.endedAt - this.start)
  }

  /** It is meant to stay open: a socket, an event stream, audio or video. */
  get isStream(): boolean {
    return (
      ['websocket', 'eventsource', 'media'].includes(this.type) ||
      isEventStream(this.responseHeaders['content-type'] ?? this.headers.accept ?? '')
    )
  }

  /** A script or a form sent it, as opposed to a page or an asset being loaded. */
  get isCall(): boolean {
    return ['fetch', 'xhr', 'eventsource', 'websocket', 'beacon'].includes(this.type) || this.method !== 'GET'
  }

  toJSON(): TrafficRequest {
    const { type, method, url, query, headers, body, operation, status, responseHeaders, response } = this
    const { state, failure, cut, stubbed, start, duration } = this
    const request = { type, method, url, query, headers, body, operation }
    return redactor.data({
      ...request,
      status,
      responseHeaders,
      response,
      state,
      failure,
      cut,
      stubbed,
      start,
      duration,
    })
  }

  [inspect.custom](): unknown {
    return this.toJSON()
  }
}

/** By lower-case name. Repeats are joined as `fetch` joins them, but cookies by a line break, since they hold commas. */
export function headerRecord(headers: HeaderList): Record<string, string> {
  const joined = new Map<string, string>()
  for (const [given, value] of headers) {
    const name = given.toLowerCase()
    const before = joined.get(name)
    joined.set(name, before === undefined ? value : `${before}${name === 'set-cookie' ? '\n' : ', '}${value}`)
  }
  return Object.fromEntries(joined)
}

export function headerList(headers: Record<string, string>): HeaderList {
  return Object.entries(headers).flatMap(([name, joined]) =>
    joined.split('\n').map((value): HeaderList[0] => [name, value]),
  )
}
