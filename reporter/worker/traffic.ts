import { isUtf8 } from 'node:buffer'
import { redactor } from '../../framework/core/secrets/redactor.ts'
import type { Body } from '../../framework/features/traffic/capture/body.ts'
import { formatSize } from '../../framework/features/traffic/capture/budget.ts'
import type { Exchange } from '../../framework/features/traffic/capture/exchange.ts'
import type { StreamItem } from '../../framework/features/traffic/capture/stream-item.ts'
import type { TrafficLog } from '../../framework/features/traffic/capture/traffic-log.ts'
import type { BodyRecord, MessageRecord, RequestRecord } from '../model/model.ts'
import { cleanStart } from './clean.ts'
import { parseExactly, writeExactly } from './exact-json.ts'

interface Limits {
  /** Of requests, and of messages. */
  count: number
  /** Characters of one body, and of all. */
  body: number
  bodies: number
  headers: boolean
}

/** A pass keeps little: redaction takes time, and a real account's data should not lie about without need. */
const BRIEF: Limits = { count: 100, body: 2000, bodies: 16_000, headers: false }
const FULL: Limits = { count: 1000, body: 64_000, bodies: 1_000_000, headers: true }
/** Dropped from a body that lacks its end, where half of a secret would not be recognised. */
const RAGGED_END = 200

/** Places a time since the epoch in the attempt. */
export type Placer = (time: number) => { time: number; step: number | undefined }

/** Spends the room for bodies, so the latest and the failed should come first. */
class BodyWriter {
  #room: number

  constructor(private readonly limits: Limits) {
    this.#room = limits.bodies
  }

  body(body: Body): BodyRecord | undefined {
    if (body.size === 0) return body.gap === undefined ? undefined : { note: `Not shown: ${redactor.text(body.gap)}.` }
    const gap = body.state === 'whole' ? undefined : (body.gap ?? 'it had not all arrived')
    return this.#write(
      body.size,
      gap,
      () => body.value(),
      () => body.text(),
    )
  }

  message(item: StreamItem): BodyRecord {
    const { raw, gap } = item
    return this.#write(
      raw.length,
      gap,
      () => (typeof raw !== 'string' && isUtf8(raw) ? String(raw) : item.data),
      () => String(raw),
    )
  }

  #write(size: number, gap: string | undefined, valueOf: () => unknown, textOf: () => string): BodyRecord {
    const limit = Math.min(this.limits.body, this.#room)
    const more = this.limits === BRIEF ? ' A test that fails or is traced keeps more.' : ''
    if (limit < Math.min(size, RAGGED_END)) return { note: `${formatSize(size)}, left out for room.${more}` }
    const value = valueOf()
    if (value instanceof Uint8Array) return { note: `${formatSize(size)} of binary data.` }
    this.#room -= Math.min(size, limit)
    if (gap)
      return {
        text: cleanStart(textOf(), Math.max(0, Math.min(limit, size - RAGGED_END))),
        note: `Not whole: ${redactor.text(gap)}.`,
      }
    const note = size > limit ? `The start of ${formatSize(size)}.${more}` : undefined
    if (typeof value === 'string') return { text: cleanStart(value, limit), note }
    const json = parseExactly(textOf())
    const whole = json ?? value
    // As a value, so that its fields go by their names at any depth. Only the start of a long one is walked.
    const clean = redactor.data(note ? startOf(whole, { room: limit }) : whole)
    const text = cleanStart(writeExactly(clean, 2), 4 * limit)
    if (note || this.limits === BRIEF) return { text, note }
    // What was sent is shown as it was only if it has no secret, since a search of the text would miss some.
    const asSent = writeExactly(clean) === writeExactly(whole) ? textOf() : json && writeExactly(clean)
    const raw = typeof asSent === 'string' && !asSent.includes('\ufffd') ? cleanStart(asSent, limit) : text
    return raw === text ? { text } : { text, raw }
  }
}

/** As many of the first fields and items as fit. Strings stay whole, to be cut once they are redacted. */
function startOf(value: unknown, budget: { room: number }): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) {
    budget.room -= String(value).length
    return value
  }
  const kept: [string, unknown][] = []
  for (const [key, item] of Object.entries(value)) {
    if ((budget.room -= key.length + 4) < 0) break
    kept.push([key, startOf(item, budget)])
  }
  return Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept)
}

function isFailed({ status = 0, failure }: Exchange): boolean {
  return status >= 400 || failure !== undefined
}

/** Chrome asks its cache alone for a font first, and then the server. */
function isCacheProbe({ failure, type }: Exchange): boolean {
  return type === 'font' && /ERR_CACHE_MISS/.test(failure ?? '')
}

function keepLatest<T>(list: T[], item: T): void {
  if (list.push(item) > 2 * FULL.count) list.splice(0, FULL.count)
}

/** Keeps an attempt's traffic by reference, since `net.clear()` empties the log itself. */
export class TrafficRecorder {
  readonly #exchanges: Exchange[] = []
  readonly #items: StreamItem[] = []
  /** What was still on its way when the test ended, and was then cut off by the closing of its page. */
  #unanswered = new Set<Exchange>()
  #count = 0

  /** Gives the way to stop. */
  subscribe(log: TrafficLog): () => void {
    const onRequest = (exchange: Exchange): void => {
      this.#count++
      keepLatest(this.#exchanges, exchange)
    }
    const onItem = (item: StreamItem): void => keepLatest(this.#items, item)
    log.on('request', onRequest).on('event', onItem).on('message', onItem)
    return () => log.off('request', onRequest).off('event', onItem).off('message', onItem)
  }

  /** Call when the test has ended, before its pages close. */
  finish(): void {
    this.#unanswered = new Set(this.#exchanges.filter(({ state }) => state === 'pending'))
  }

  /** Whether the test blocked or answered `url` itself, or it failed. */
  isIntercepted(url: string): boolean {
    return this.#exchanges.some((it) => it.url === url && (it.stubbed || (isFailed(it) && !isCacheProbe(it))))
  }

  toRecords(full: boolean, place: Placer): { requests: RequestRecord[]; dropped: number } {
    const limits = full ? FULL : BRIEF
    const writer = new BodyWriter(limits)
    const rank = (exchange: Exchange): number => Number(isFailed(exchange)) * 2 + Number(exchange.isCall)
    const real = this.#exchanges.filter((exchange) => !isCacheProbe(exchange))
    const kept = real
      .toReversed()
      .sort((a, b) => rank(b) - rank(a))
      .slice(0, limits.count)
    const records = new Map<Exchange | string | undefined, RequestRecord>(
      kept.map((exchange) => [exchange, this.#request(exchange, limits, writer, place)]),
    )

    for (const item of this.#items.slice(-limits.count).reverse()) {
      const { source, channel, event, direction } = item
      const label = source && source.type !== 'websocket' ? cleanStart(event, 40) : direction
      const message: MessageRecord = { ...place(item.time), label, data: writer.message(item) }
      if (channel !== undefined) {
        const record = records.get(channel) ?? { type: 'channel', method: 'CHANNEL', url: cleanStart(channel, 200) }
        records.set(channel, { ...record, start: message.time, step: message.step })
      }
      const record = records.get(channel ?? source)
      if (record) (record.messages ??= []).unshift(message)
    }
    return {
      requests: [...records.values()].reverse().sort((a, b) => a.start - b.start),
      dropped: this.#count - (this.#exchanges.length - real.length) - kept.length,
    }
  }

  #request(exchange: Exchange, limits: Limits, writer: BodyWriter, place: Placer): RequestRecord {
    const { type, method, url, status, stubbed, isCall, isStream } = exchange
    const { failure, duration } = this.#unanswered.has(exchange)
      ? { failure: undefined, duration: undefined }
      : exchange
    const { time: start, step } = place(exchange.start)
    return {
      start,
      step,
      type,
      method: cleanStart(method, 20),
      url: cleanStart(url, 2000),
      status,
      failure: failure && cleanStart(failure, 200),
      duration: duration && Math.round(duration),
      stubbed: stubbed || undefined,
      ...(limits.headers && redactor.data({ headers: exchange.headers, responseHeaders: exchange.responseHeaders })),
      body: isCall ? writer.body(exchange.requestBody) : undefined,
      response: isCall && !isStream ? writer.body(exchange.responseBody) : undefined,
    }
  }
}
