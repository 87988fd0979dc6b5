import { EventEmitter } from 'node:events'
import { learnFromBody, learnFromHeaders, learnFromText } from '../../../core/secrets/traffic.ts'
import { type HeaderList, MAX_BODY_BYTES } from '../../../shared/protocol/net/orders.ts'
import { Signal } from '../../../shared/signal.ts'
import { PAST_BODY_CAP, pastTotalCap } from './body.ts'
import { Budget } from './budget.ts'
import { Exchange, type ExchangeStart, headerRecord } from './exchange.ts'
import type { StreamItem } from './stream-item.ts'

export interface Caps {
  /** Bytes of all bodies and messages. Past it they are cut. */
  bodies: number
  /** Bytes of URLs, headers and bookkeeping. Past it nothing more is listed. */
  records: number
}

const DEFAULT_CAPS: Caps = { bodies: 128 * 1024 * 1024, records: 96 * 1024 * 1024 }

/** About what V8 needs for one, beside its strings. */
const EXCHANGE_BYTES = 1200
const ITEM_BYTES = 160

export interface TrafficLogEvents {
  /** Once its body is known. */
  request: [Exchange]
  response: [Exchange]
  /** Finished or failed. */
  end: [Exchange]
  event: [StreamItem]
  message: [StreamItem]
}

/** The traffic of one test's tabs, in the order in which it began. Nothing in it is redacted. */
export class TrafficLog extends EventEmitter<TrafficLogEvents> {
  readonly requests: Exchange[] = []
  readonly events: StreamItem[] = []
  readonly messages: StreamItem[] = []
  readonly changed = new Signal()
  /** The requests that keep the network from being quiet, also those from before `clear`. */
  readonly inFlight = new Set<Exchange>()
  /** Every request that has not ended, streams included. */
  readonly open = new Set<Exchange>()
  readonly bodies: Budget
  readonly records: Budget
  clearedAt = 0
  /** Why some requests may be missing from it, so that nothing can be said to be absent. */
  gap: string | undefined
  readonly #unannounced = new Set<Exchange>()

  constructor(caps: Caps = DEFAULT_CAPS) {
    super()
    this.setMaxListeners(0)
    this.bodies = new Budget(caps.bodies)
    this.records = new Budget(caps.records)
  }

  clear(): void {
    this.clearedAt = Date.now()
    this.requests.length = this.events.length = this.messages.length = 0
    this.bodies.reset()
    this.records.reset()
  }

  begin(start: ExchangeStart): Exchange {
    const exchange = new Exchange(start, this.bodies)
    learnFromText(start.url)
    if (this.records.take(EXCHANGE_BYTES + start.url.length)) this.#insert(exchange)
    if (!exchange.isStream) this.inFlight.add(exchange)
    this.open.add(exchange)
    this.#unannounced.add(exchange)
    return exchange
  }

  /** Gives a request that is listed already its true start, and so its place. */
  restart(exchange: Exchange, start: number): Exchange {
    const index = this.requests.lastIndexOf(exchange)
    exchange.start = start
    if (index >= 0) this.#insert(this.requests.splice(index, 1)[0]!)
    return exchange
  }

  /** The page and the browser report separately, so a request can come in behind a later one. */
  #insert(exchange: Exchange): void {
    this.requests.splice(this.requests.findLastIndex((other) => other.start <= exchange.start) + 1, 0, exchange)
  }

  /** The next hop of `from`. */
  follow(from: Exchange, method: string, url: string, start: number): Exchange {
    const next = this.begin({ tab: from.tab, frame: from.frame, type: from.type, method, url, start })
    from.redirectedTo = next
    next.redirectedFrom = from
    next.hooked = from.hooked
    next.parentFrame = from.parentFrame
    return next
  }

  announce(exchange: Exchange): void {
    if (!this.#unannounced.delete(exchange)) return
    learnFromBody(exchange.requestBody, true)
    this.emit('request', exchange)
  }

  /** Adds to the headers of the request or of the response. With `weak`, those already known win. */
  addHeaders(exchange: Exchange, side: 'headers' | 'responseHeaders', headers: HeaderList, weak = false): void {
    learnFromHeaders(headers)
    const added = headerRecord(headers)
    if (!weak) exchange.wireHeaders[side] = headers
    this.records.take(headers.reduce((size, [name, value]) => size + name.length + value.length, 0))
    exchange[side] = weak ? { ...added, ...exchange[side] } : { ...exchange[side], ...added }
    const body = side === 'headers' ? exchange.requestBody : exchange.responseBody
    body.contentType ||= added['content-type'] ?? ''
    if (exchange.isStream) this.inFlight.delete(exchange)
  }

  respond(exchange: Exchange, status: number, statusText: string, time: number): void {
    if (exchange.status !== undefined) return
    this.announce(exchange)
    Object.assign(exchange, { status, statusText, respondedAt: time })
    this.emit('response', exchange)
  }

  end(exchange: Exchange, time: number, failure?: string): void {
    if (exchange.state !== 'pending') return
    this.announce(exchange)
    Object.assign(exchange, { state: failure ? 'failed' : 'finished', failure, endedAt: time })
    if (failure && exchange.status !== undefined) exchange.responseBody.close('cut', `it broke off with ${failure}`)
    exchange.responseBody.close()
    if (!exchange.replayed) learnFromBody(exchange.responseBody)
    this.inFlight.delete(exchange)
    this.open.delete(exchange)
    this.emit('end', exchange)
  }

  add(kind: 'event' | 'message', item: StreamItem, cut = false): void {
    if (cut || item.raw.length > MAX_BODY_BYTES)
      Object.assign(item, { gap: PAST_BODY_CAP, raw: item.raw.slice(0, MAX_BODY_BYTES) })
    if (typeof item.raw === 'string') learnFromText(item.raw)
    if (!this.bodies.take(item.raw.length)) Object.assign(item, { gap: pastTotalCap(this.bodies), raw: '' })
    const size = ITEM_BYTES + item.event.length + item.id.length + (item.channel?.length ?? 0)
    if (this.records.take(size)) (kind === 'event' ? this.events : this.messages).push(item)
    this.emit(kind, item)
  }
}
