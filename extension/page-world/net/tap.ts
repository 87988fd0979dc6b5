import { readWhole } from '../../../framework/shared/protocol/net/body-reading.ts'
import { realUrl } from '../../../framework/shared/protocol/net/mirror.ts'
import {
  type HeaderList,
  MAX_BODY_BYTES,
  type NetSettings,
  type Order,
  type Orders,
  type SocketOrder,
} from '../../../framework/shared/protocol/net/orders.ts'
import type { PageReport, Payload, ReportOf } from '../../../framework/shared/protocol/net/page-reports.ts'
import { bytesPayload, textPayload } from '../../../framework/shared/protocol/net/payload.ts'
import { isPolling, isTimed } from '../covered/timers.ts'
import { now } from './patch.ts'

type Obey = (order: Order | SocketOrder) => void

/** One document's line to Node: reports go out, and orders for held calls come in. */
export class Tap {
  readonly #document = crypto.getRandomValues(new Uint32Array(1)).join()
  readonly #held = new Map<string, Obey>()
  #patterns: RegExp[] = []
  #paused: RegExp[] = []
  #count = 0

  constructor(
    readonly report: (report: PageReport) => void,
    readonly flush: () => void,
  ) {
    report({ is: 'document' })
  }

  configure({ hold, paused = [] }: NetSettings): void {
    this.#patterns = hold.map(([source, flags]) => new RegExp(source, flags))
    this.#paused = paused.map(([source, flags]) => new RegExp(source, flags))
  }

  nextId(): string {
    return `${this.#document}.${++this.#count}`
  }

  /** Whether the browser pauses some of this page's calls. */
  get isPausing(): boolean {
    return this.#paused.length > 0
  }

  /** `streams` is for a socket or an EventSource. */
  holds(url: string, streams = false): boolean {
    const patterns = streams || isBehindWorker() ? [...this.#patterns, ...this.#paused] : this.#patterns
    if (patterns.length === 0 || !isNetworkUrl(url)) return false
    const whole = withoutFragment(realUrl(url))
    const bare = whole.replace(/\?.*/, '')
    return patterns.some((pattern) => pattern.test(whole) || pattern.test(bare))
  }

  /** A body that is not a string is read from the copy that is given. */
  start(
    request: Omit<ReportOf<'request'>, 'is' | 'id' | 'time' | 'body'> & { time?: number },
    body?: string | Request | Response,
  ): Call {
    const id = this.nextId()
    const sent = typeof body === 'object' ? 'later' : body === undefined ? body : textPayload(body, MAX_BODY_BYTES)
    const [url, polled] = [withoutFragment(request.url), isPolling() || undefined]
    this.report({
      is: 'request',
      id,
      time: now(),
      ...request,
      url,
      body: sent,
      polled,
      timed: isTimed() || undefined,
      pausable: this.isPausing || undefined,
      behindWorker: isBehindWorker() || undefined,
    })
    if (typeof body === 'object') {
      const contentType = body.headers.get('content-type') ?? undefined
      void readWhole(body).then((read) => this.report({ is: 'requestBody', id, body: read, contentType }))
    }
    return new Call(id, this.report, this.#held)
  }

  obey({ id, orders }: Orders): void {
    for (const order of orders) this.#held.get(id)?.(order)
  }
}

/** One request, stream or socket. It says nothing more once it has ended. */
export class Call {
  #room = MAX_BODY_BYTES
  #ended = false
  #bodyIsKnown = false
  /** It takes orders also after its end, since the server's side of a socket can outlast the page's. */
  isRelayed = false

  constructor(
    readonly id: string,
    private readonly report: (report: PageReport) => void,
    private readonly held: Map<string, Obey>,
  ) {}

  get ended(): boolean {
    return this.#ended
  }

  /** Only a socket gets `SocketOrder`s. */
  onOrder<O extends Order | SocketOrder = Order>(obey: (order: O) => void): void {
    this.held.set(this.id, (order) => {
      if (order.do === 'respond') this.#bodyIsKnown = order.bodyIsKnown ?? false
      obey(order as O)
    })
  }

  response(status: number, statusText: string, headers: HeaderList, more?: Partial<ReportOf<'response'>>): void {
    if (!this.#ended) this.report({ is: 'response', id: this.id, time: now(), status, statusText, headers, ...more })
  }

  /** For a socket that a route has taken. It is heard also when the page's side has ended. */
  relay(what: Omit<ReportOf<'relay'>, 'is' | 'id'>): void {
    this.report({ is: 'relay', id: this.id, ...what })
  }

  /** False once the body is past the cap. */
  chunk(content: Uint8Array | string): boolean {
    if (this.#ended || this.#room < 0) return false
    if (this.#bodyIsKnown) return true
    const data: Payload =
      typeof content === 'string' ? textPayload(content, this.#room) : bytesPayload(content, this.#room)
    this.#room -= content.length
    this.report({ is: 'chunk', id: this.id, time: now(), data })
    return !data.cut
  }

  end(failure?: string): void {
    if (this.#ended) return
    this.#ended = true
    if (!this.isRelayed) this.held.delete(this.id)
    this.report({ is: 'end', id: this.id, time: now(), failure: failure?.slice(0, 500) })
  }
}

export const ABORTED = 'net::ERR_ABORTED'
export const FAILED = 'net::ERR_FAILED'

/** `data:` and `blob:` URLs are no traffic. */
export function isNetworkUrl(url: string): boolean {
  return /^(?:http|ws)s?:/.test(url)
}

export function withoutFragment(url: string): string {
  return url.replace(/#.*/, '')
}

export function absoluteUrl(url: unknown): string {
  return URL.parse(String(url), document.baseURI)?.href ?? ''
}

/** Reading it throws in a sandboxed frame, and an insecure page has none. */
export const workers = origin === 'null' ? undefined : (navigator.serviceWorker as ServiceWorkerContainer | undefined)

export function isBehindWorker(): boolean {
  return Boolean(workers?.controller)
}
