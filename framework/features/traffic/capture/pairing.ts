import type { Exchange } from './exchange.ts'
import type { PageCall } from './page-call.ts'
import type { WireRequest } from './wire-request.ts'

/** The page's clock and the browser's are the same one, rounded differently. */
const CLOCK_SLACK_MS = 5
/** A call that is aborted at once can reach the network after the page has given up on it. */
const ABORT_SLACK_MS = 1000
/** A page whose main thread is busy reports late. */
const FORGET_MS = 60_000

type Identity = Pick<Exchange, 'tab' | 'method' | 'url'>

/**
 * Finds out which of the browser's requests is which of the page's calls. They share no id, and a marker in a header
 * would change the request. But both come in order, so those with one method and URL pair off first to first.
 */
export class Pairing {
  readonly #calls = new Map<string, PageCall[]>()
  readonly #wires = new Map<string, WireRequest[]>()
  #sweptAt = Date.now()

  offerCall(call: PageCall): void {
    const key = keyOf(call.exchange)
    const wire = takeFirst(this.#wires, key, sentSince(call.sentAt))
    if (wire) wire.pair(call)
    else this.#keep(this.#calls, key, call)
  }

  /** The request that a call would pair with. */
  peekWire(call: Identity, sentAt: number): WireRequest | undefined {
    return this.#wires.get(keyOf(call))?.find(sentSince(sentAt))
  }

  /** False if no call is waiting for it. */
  offerWire(wire: WireRequest): boolean {
    const key = keyOf(wire)
    const call = takeFirst(this.#calls, key, ({ sentAt, exchange: { endedAt = Infinity, failure } }) => {
      return (
        sentAt <= wire.start + CLOCK_SLACK_MS && wire.start <= endedAt + (failure ? ABORT_SLACK_MS : CLOCK_SLACK_MS)
      )
    })
    if (call) wire.pair(call)
    else this.#keep(this.#wires, key, wire)
    return call !== undefined
  }

  #keep<T>(waiting: Map<string, T[]>, key: string, item: T): void {
    if (!waiting.get(key)?.push(item)) waiting.set(key, [item])
    const now = Date.now()
    if (now - this.#sweptAt < FORGET_MS) return
    this.#sweptAt = now
    sweep(this.#calls, ({ exchange }) => (exchange.endedAt ?? now) > now - FORGET_MS)
    sweep(this.#wires, ({ start }) => start > now - FORGET_MS)
  }
}

/** An earlier request is not the call's: a worker sent it. */
function sentSince(sentAt: number): (wire: WireRequest) => boolean {
  return ({ start }) => start >= sentAt - CLOCK_SLACK_MS
}

function keyOf({ tab, method, url }: Identity): string {
  return `${tab} ${method.toUpperCase()} ${url}`
}

function takeFirst<T>(waiting: Map<string, T[]>, key: string, fits: (item: T) => boolean): T | undefined {
  const items = waiting.get(key) ?? []
  const index = items.findIndex(fits)
  if (index < 0) return undefined
  if (items.length === 1) waiting.delete(key)
  return items.splice(index, 1)[0]
}

function sweep<T>(waiting: Map<string, T[]>, keep: (item: T) => boolean): void {
  for (const [key, items] of waiting) {
    if (!items.some(keep)) waiting.delete(key)
    else waiting.set(key, items.filter(keep))
  }
}
