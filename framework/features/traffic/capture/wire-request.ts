import { realUrl } from '../../../shared/protocol/net/mirror.ts'
import type { WireReport, WireResponse } from '../../../shared/protocol/net/wire.ts'
import type { Exchange, RequestType } from './exchange.ts'
import { type PageCall, type WireSide, withoutMarker } from './page-call.ts'
import type { TrafficLog } from './traffic-log.ts'

export type WireStart = Extract<WireReport, { is: 'start' }>

const TYPES: Record<string, RequestType> = {
  main_frame: 'document',
  sub_frame: 'document',
  xmlhttprequest: 'fetch',
  ping: 'beacon',
  websocket: 'websocket',
  script: 'script',
  stylesheet: 'stylesheet',
  image: 'image',
  font: 'font',
  media: 'media',
}

export const BODY_NOT_SHOWN =
  'the bodies of documents, assets and workers’ requests are read only by response.body() and for archives'

/** A request as the browser's network stack reports it, through all of its redirects. */
export class WireRequest implements WireSide {
  readonly method: string
  readonly url: string
  readonly start: number
  readonly frame: number
  /** The latest hop as the browser has reported it, until a paused request is known to be that one. */
  unclaimed: WireStart | undefined
  /** The latest hop. There is none while the request is parked, waiting to learn whether the page reports it too. */
  exchange: Exchange | undefined
  first: Exchange | undefined
  call: PageCall | undefined
  failure: string | undefined
  ended = false
  #parked: WireReport[]
  #response: { value: WireResponse; time: number } | undefined
  #endedAt = 0
  /** The redirect under way is one of ours or the browser's own, and so no hop of the page's traffic. */
  #detour = false

  constructor(
    private readonly log: TrafficLog,
    readonly tab: number,
    start: WireStart,
  ) {
    this.method = start.method
    this.url = addressOf(start.url)
    this.start = Math.floor(start.time)
    this.frame = start.frame
    this.unclaimed = start
    this.#parked = [start]
  }

  pair(call: PageCall): void {
    call.wire = this
    this.call = call
    if (this.exchange) call.exchange = this.exchange
    else this.publish(call.exchange)
  }

  publish(exchange?: Exchange): void {
    const [start, ...rest] = this.#parked.splice(0)
    if (start?.is !== 'start') return
    const { tab, method, url } = this
    this.exchange =
      exchange ??
      this.log.begin({ tab, frame: start.frame, type: TYPES[start.type] ?? 'other', method, url, start: this.start })
    this.first = this.exchange
    this.#started(this.exchange, start)
    const { unclaimed } = this
    for (const report of rest) this.report(report)
    this.unclaimed = unclaimed
  }

  report(report: WireReport): void {
    const { exchange, log } = this
    if (report.is === 'start') this.unclaimed = report
    else this.unclaimed = undefined
    if (!exchange) return void this.#parked.push(report)
    if (report.is === 'start') this.#hop(exchange, report)
    else if (report.is === 'sent') {
      exchange.sawWire = true
      exchange.sentAt = report.time
      log.addHeaders(exchange, 'headers', report.headers)
      if (!this.call) log.announce(exchange)
    } else if (report.is === 'redirect') this.#redirect(exchange, report)
    else {
      if (report.response) {
        if (!this.#response) log.addHeaders(exchange, 'responseHeaders', withoutMarker(report.response.headers))
        exchange.sawWireResponse = true
        exchange.server = serverOf(report.response)
        this.#response ??= { value: report.response, time: report.time }
      }
      if (report.is === 'end') {
        ;[this.ended, this.failure, this.#endedAt] = [true, report.failure, report.time]
        log.inFlight.delete(exchange)
      }
      if (!this.call || this.call.blind) this.decide()
    }
    this.call?.catchUp()
  }

  decide(): void {
    const { exchange, log } = this
    if (!exchange) return
    if (this.#response) {
      exchange.responseBody.close('unseen', BODY_NOT_SHOWN)
      this.#respond(exchange, this.#response.value, this.#response.time)
    }
    // The browser drops the answer to a beacon, and calls that an abort.
    const dropped = exchange.type === 'beacon' && this.#response
    if (this.ended) log.end(exchange, this.#endedAt, exchange.failure ?? (dropped ? undefined : this.failure))
  }

  #started(exchange: Exchange, { body, form, hidden, initiator, parentFrame, fromSharedWorker }: WireStart): void {
    exchange.fromSharedWorker = Boolean(fromSharedWorker)
    exchange.parentFrame = parentFrame
    exchange.initiator = initiator && realUrl(initiator)
    // A page that is being left has no time to read what it sends. The browser shows that, unless it is a Blob.
    const lacking = body && (exchange.requestBody.state === 'arriving' || exchange.requestBody.state === 'unseen')
    if (this.call && exchange === this.call.first && !lacking) return
    if (hidden)
      exchange.requestBody.close('unseen', 'the browser does not show an extension a file or a stream that is sent')
    else if (form) exchange.requestBody.setForm(form)
    else exchange.requestBody.set(body ?? {})
  }

  #redirect(exchange: Exchange, { response, time, to }: Extract<WireReport, { is: 'redirect' }>): void {
    const ours = response.headers.some(([name]) => name.toLowerCase() === 'ridealong-detour')
    this.#detour = ours || response.statusLine.endsWith('Internal Redirect')
    exchange.detoured ||= this.#detour && realUrl(to) !== to
    if (this.#detour) return
    exchange.server = serverOf(response)
    this.log.addHeaders(exchange, 'responseHeaders', withoutMarker(response.headers))
    this.#respond(exchange, response, time)
    this.log.end(exchange, time)
  }

  #hop(from: Exchange, start: WireStart): void {
    const url = addressOf(start.url)
    if (this.#detour) return void (from.url = url)
    this.exchange = this.log.follow(from, start.method, url, Math.floor(start.time))
    if (this.call) {
      // The page has given up on it already.
      if (from.failure) this.call.blind = true
      this.call.exchange = this.exchange
    }
    this.#started(this.exchange, start)
  }

  #respond(exchange: Exchange, { status, statusLine }: WireResponse, time: number): void {
    this.log.respond(exchange, status, statusLine.replace(/^\S+ \d+ ?/, ''), time)
  }
}

function serverOf({ ip, statusLine }: WireResponse): Exchange['server'] {
  return { ip, protocol: statusLine.replace(/ .*/, '') }
}

export function addressOf(url: string): string {
  return realUrl(url).replace(/#.*/, '')
}
