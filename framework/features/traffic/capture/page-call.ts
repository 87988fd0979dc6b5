import { createParser } from 'eventsource-parser'
import { realUrl } from '../../../shared/protocol/net/mirror.ts'
import type { PageReport, Payload, ReportOf } from '../../../shared/protocol/net/page-reports.ts'
import { isEventStream } from '../content/content.ts'
import { toBuffer } from './body.ts'
import type { Exchange } from './exchange.ts'
import { StreamItem } from './stream-item.ts'
import type { TrafficLog } from './traffic-log.ts'

/** How long the browser's report may lag behind the page's. It never comes if a service worker answered. */
export const WIRE_LAG_MS = 300

export const ABORTED = 'net::ERR_ABORTED'

export type CallReport = Extract<PageReport, { is: 'requestBody' | 'response' | 'chunk' | 'end' | 'event' | 'frame' }>

/** What the browser knows of the same request. */
export interface WireSide {
  readonly failure: string | undefined
  readonly ended: boolean
  /** Writes its status and its end to the log. */
  decide(): void
}

/** A call that the hooks in a page have seen. Where it and the browser disagree, the page's view of the outcome wins. */
export class PageCall {
  readonly id: string
  readonly first: Exchange
  /** The latest hop. */
  exchange: Exchange
  wire: WireSide | undefined
  /** When it was let out to the network. */
  sentAt: number
  /** The page cannot tell how it ends: a beacon, an opaque response, a document that is gone. */
  blind = false
  /** Why we made it fail. */
  failure: string | undefined
  /** Hears both sides of a socket that a route has taken. */
  onRelay: ((report: Pick<ReportOf<'relay'>, 'from' | 'data' | 'code' | 'reason'>) => void) | undefined
  /** The body that we answered with, if the page was told not to report it. */
  knownBody: Buffer | undefined
  readonly manualRedirect: boolean
  /** Also once it has been sent, an order can answer it. */
  readonly takesOrders: boolean
  readonly credentials: ReportOf<'request'>['credentials']
  readonly #keepalive: boolean
  /** Reports that wait for the browser's: the hops of a redirect, the name of a failure. */
  #backlog: CallReport[] = []
  #timer: NodeJS.Timeout | undefined
  #feed: ((bytes: Buffer, time: number) => void) | undefined

  constructor(
    private readonly log: TrafficLog,
    report: ReportOf<'request'>,
    exchange: Exchange,
  ) {
    this.id = report.id
    this.first = exchange
    this.exchange = exchange
    this.sentAt = report.time
    this.manualRedirect = report.manualRedirect ?? false
    this.takesOrders = report.type === 'fetch' && (report.held || report.pausable === true)
    this.credentials = report.credentials
    this.#keepalive = report.keepalive ?? false
    exchange.type = report.type
    exchange.hooked = true
    exchange.polled = report.polled
    exchange.timed = report.timed
    exchange.behindWorker = report.behindWorker ?? false
    log.addHeaders(exchange, 'headers', report.headers, true)
    if (report.body !== 'later') this.#setRequestBody(report.body ?? {})
  }

  report(report: CallReport): void {
    if (report.is === 'requestBody') return this.#setRequestBody(report.body, report.contentType)
    if (this.#backlog.length === 0 && !this.#isEarly(report)) return this.#apply(report)
    if (this.#backlog.push(report) === 1) this.#timer = setTimeout(() => this.catchUp(true), WIRE_LAG_MS).unref()
  }

  /** Call when the browser has said more. */
  catchUp(force = false): void {
    const [next] = this.#backlog
    if (!next || (!force && this.#isEarly(next))) return
    clearTimeout(this.#timer)
    for (const report of this.#backlog.splice(0)) this.#apply(report)
    this.log.changed.notify()
  }

  /** From now on the browser tells how it ends. If the browser has not heard of it, it ends as `otherwise`. */
  goBlind(gap: string, otherwise?: string): void {
    this.catchUp(true)
    if (otherwise) this.first.requestBody.close('unseen', gap)
    if (this.blind || this.exchange.state !== 'pending') return
    this.blind = true
    this.exchange.closedByPage = otherwise !== undefined
    this.onRelay?.({ from: 'page' })
    const { responseBody, type } = this.exchange
    if (type !== 'websocket') responseBody.close(responseBody.size > 0 ? 'cut' : 'unseen', gap)
    // A page in the back-forward cache keeps its connections, but is done with them as far as a test goes.
    const abandoned = otherwise !== undefined && !this.#keepalive
    this.wire?.decide()
    setTimeout(() => {
      if (!this.wire || abandoned)
        this.log.end(this.exchange, Date.now(), this.exchange.isStream ? undefined : otherwise)
      this.log.changed.notify()
    }, WIRE_LAG_MS).unref()
  }

  #isEarly(report: CallReport): boolean {
    // A listener for `request` reads the body at once, and that event comes before any other.
    if (this.first.requestBody.state === 'arriving') return true
    if (this.wire?.ended || (this.exchange.stubbed && !this.exchange.paused) || this.failure) return false
    if (report.is === 'end') return report.failure === 'net::ERR_FAILED'
    return (
      report.is === 'response' &&
      report.redirectedTo !== undefined &&
      realUrl(report.redirectedTo) !== this.exchange.url
    )
  }

  #setRequestBody(body: Payload, contentType?: string): void {
    const { requestBody } = this.first
    // The browser has shown the very bytes, and a route may have changed them since.
    if (this.first.paused && requestBody.state === 'whole') return
    requestBody.set(body)
    if (contentType && (!requestBody.contentType || contentType.startsWith('multipart')))
      requestBody.contentType = contentType
    this.log.announce(this.first)
    this.catchUp()
  }

  #apply(report: CallReport): void {
    const { exchange, log } = this
    if (report.is === 'response') this.#respond(report)
    else if (report.is === 'chunk') {
      const bytes = exchange.responseBody.add(report.data)
      if (bytes) this.#feed?.(bytes, report.time)
    } else if (report.is === 'end') {
      const named = report.failure === 'net::ERR_FAILED' ? (this.failure ?? this.wire?.failure) : undefined
      // To close an event stream is the normal way to end it.
      const failure = report.failure === ABORTED && this.#feed ? undefined : (named ?? report.failure)
      if (this.blind) return
      exchange.closedByPage = report.failure === ABORTED
      if (!failure) exchange.responseBody.close()
      log.end(exchange, report.time, failure)
    } else if (report.is !== 'requestBody') {
      const item = new StreamItem(exchange.tab, exchange, report.time, report.data.text ?? toBuffer(report.data))
      if (report.is === 'event') Object.assign(item, { event: report.event, id: report.lastEventId })
      else if (report.sent) Object.assign(item, { direction: 'sent', timed: report.timed })
      log.add(report.is === 'event' ? 'event' : 'message', item, report.data.cut)
    }
  }

  #respond({ status, statusText, headers, time, unreadable }: ReportOf<'response'>): void {
    if (unreadable === 'opaque') return this.goBlind('the page itself may not read it')
    const { exchange, log } = this
    log.addHeaders(exchange, 'responseHeaders', withoutMarker(headers), true)
    exchange.responseBody.reopen()
    if (unreadable === 'events') {
      exchange.listenedOnly = true
      exchange.responseBody.close('unseen', 'an EventSource from another origin shows only its events')
    } else if (isEventStream(exchange.responseBody.contentType)) this.#feed = eventFeed(log, exchange)
    log.respond(exchange, status, statusText, time)
    const bytes = this.knownBody && exchange.responseBody.addBytes(this.knownBody)
    if (bytes) this.#feed?.(bytes, time)
    this.knownBody = undefined
  }
}

/** Our own marker is no part of the page's traffic. */
export function withoutMarker(headers: [string, string][]): [string, string][] {
  return headers.filter(([name, value]) => !(/^server-timing$/i.test(name) && value.startsWith('ridealong;')))
}

function eventFeed(log: TrafficLog, exchange: Exchange): (bytes: Buffer, time: number) => void {
  const decoder = new TextDecoder()
  let [now, lastId] = [0, '']
  const parser = createParser({
    onEvent({ event, data, id }) {
      lastId = id ?? lastId
      log.add(
        'event',
        Object.assign(new StreamItem(exchange.tab, exchange, now, data), { event: event || 'message', id: lastId }),
      )
    },
  })
  return (bytes, time) => {
    now = time
    parser.feed(decoder.decode(bytes, { stream: true }))
  }
}
