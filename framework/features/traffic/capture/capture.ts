import type { PausedRequest } from '../../../shared/protocol/net/interception.ts'
import { realUrl } from '../../../shared/protocol/net/mirror.ts'
import type { PageReport, ReportOf } from '../../../shared/protocol/net/page-reports.ts'
import type { WireReport } from '../../../shared/protocol/net/wire.ts'
import { ABORTED, type CallReport, PageCall, WIRE_LAG_MS } from './page-call.ts'
import { Pairing } from './pairing.ts'
import { StreamItem } from './stream-item.ts'
import type { TrafficLog } from './traffic-log.ts'
import { addressOf, WireRequest } from './wire-request.ts'
import { listWorkerLoad } from './worker-load.ts'

/** The kinds of request that the hooks in a page may report too. */
const HOOKED = new Set(['xmlhttprequest', 'ping', 'websocket'])
/** A page can forge calls that never end. */
const MAX_OPEN_CALLS = 100_000
const UNSEEN_WORKER =
  "The page has a shared worker, whose requests cannot be told from those of its service worker. Set `serviceWorkers: 'block'`."

type FrameCalls = Map<string, PageCall>

/** Merges what the hooks in the pages and the browser report into one log, in which each request comes once. */
export class Capture {
  /** Called for a call that waits for an order. */
  onHeld: (call: PageCall) => void = () => {}
  readonly #pairing = new Pairing()
  /** By tab, then by frame. A page names only a call's id, and so cannot touch another frame's calls. */
  readonly #frames = new Map<number, Map<number, FrameCalls>>()
  readonly #wires = new Map<string, WireRequest>()
  readonly #parked = new Set<WireRequest>()
  /** Each lists a load from behind a service worker. They wait for the browser's report of the same one. */
  readonly #loads = new Set<() => void>()

  constructor(readonly log: TrafficLog) {}

  /** Whether some request is known to the browser and not yet in the log. */
  get hasParked(): boolean {
    return this.#parked.size + this.#loads.size > 0
  }

  fromPage(tab: number, frame: number, report: Exclude<PageReport, { is: `download${string}` }>): void {
    if (report.is === 'document') return this.#newDocument(tab, frame)
    if (report.is === 'broadcast') {
      const item = new StreamItem(tab, undefined, report.time, report.data.text ?? '')
      Object.assign(item, { channel: report.channel, direction: report.sent ? 'sent' : 'received' })
      return this.log.add('message', item, report.data.cut)
    }
    if (report.is === 'unseenWorker') return void (this.log.gap = UNSEEN_WORKER)
    if (report.is === 'relay') return this.#frame(tab, frame).get(report.id)?.onRelay?.(report)
    if (report.is === 'load') return this.#load(tab, frame, report)
    const calls = this.#frame(tab, frame)
    if (report.is !== 'request') return this.#progress(calls, report)
    if (!calls.has(report.id) && calls.size < MAX_OPEN_CALLS && URL.canParse(report.url))
      this.#request(tab, frame, calls, report)
  }

  fromWire(tab: number, report: WireReport): void {
    const known = this.#wires.get(report.id)
    if (report.is === 'end') this.#wires.delete(report.id)
    if (known || report.is !== 'start') return known?.report(report)

    const wire = new WireRequest(this.log, tab, report)
    this.#wires.set(report.id, wire)
    if (!HOOKED.has(report.type) || report.fromSharedWorker) return wire.publish()
    if (this.#pairing.offerWire(wire)) return
    this.#parked.add(wire)
    setTimeout(() => this.unpark(wire), WIRE_LAG_MS).unref()
  }

  /** Puts in the log the requests that no page has claimed. For when the pages are known to have said all. */
  unparkAll(): void {
    for (const wire of this.#parked) this.unpark(wire)
    for (const list of this.#loads) list()
  }

  /** The request that the browser has paused. It has reported the start by then, but under another id. */
  claimWire(tab: number, { method, url, body }: PausedRequest): WireRequest | undefined {
    const alike = [...this.#wires.values()].filter(
      ({ unclaimed: hop, tab: its }) => its === tab && hop?.method === method && addressOf(hop.url) === url,
    )
    // A preflight lets a later call overtake an earlier one.
    const wire = alike.find(({ unclaimed }) => unclaimed?.body?.text === body?.text) ?? alike[0]
    if (wire) wire.unclaimed = undefined
    return wire
  }

  /** A held call is on its way to the network. */
  letOut(call: PageCall): void {
    call.sentAt = Date.now()
    call.exchange.held = false
    this.#offer(call)
  }

  closeTab(tab: number): void {
    this.#leave(tab, () => true)
    this.unparkAll()
    for (const [id, wire] of this.#wires) {
      if (wire.tab === tab) this.fromWire(tab, { is: 'end', id, time: Date.now(), failure: ABORTED })
    }
  }

  unpark(wire: WireRequest): void {
    if (!this.#parked.delete(wire)) return
    wire.publish()
    this.log.changed.notify()
  }

  #load(tab: number, frame: number, report: ReportOf<'load'>): void {
    if (this.#loads.size >= MAX_OPEN_CALLS || !URL.canParse(report.url)) return
    const list = (): void => {
      if (!this.#loads.delete(list)) return
      listWorkerLoad(this.log, tab, frame, report)
      this.log.changed.notify()
    }
    this.#loads.add(list)
    setTimeout(list, WIRE_LAG_MS).unref()
  }

  #offer(call: PageCall): void {
    this.#pairing.offerCall(call)
    if (call.wire instanceof WireRequest) this.#parked.delete(call.wire)
    if (call.first.type === 'beacon') call.goBlind('a page cannot read the answer to a beacon')
  }

  #request(tab: number, frame: number, calls: FrameCalls, report: ReportOf<'request'>): void {
    const start = { tab, frame, type: report.type, method: report.method, url: realUrl(report.url), start: report.time }
    // A page that is very busy reports after the browser's report has been put in the log.
    const listed = report.held ? undefined : this.#pairing.peekWire(start, report.time)?.first
    const call = new PageCall(this.log, report, listed ? this.log.restart(listed, report.time) : this.log.begin(start))
    calls.set(report.id, call)
    call.first.held = report.held
    if (report.held) this.onHeld(call)
    else this.#offer(call)
  }

  #progress(calls: FrameCalls, report: CallReport): void {
    const call = calls.get(report.id)
    call?.report(report)
    // A Blob that was sent, or received on a socket, can still be being read when its call ends.
    if (!call || call.first.type === 'websocket' || call.first.requestBody.state === 'arriving') return
    if (report.is === 'end' || (report.is === 'requestBody' && call.first.type === 'beacon' && call.blind))
      calls.delete(report.id)
  }

  #frame(tab: number, frame: number): FrameCalls {
    const frames = this.#frames.get(tab) ?? new Map<number, FrameCalls>()
    const calls = frames.get(frame) ?? new Map<string, PageCall>()
    this.#frames.set(tab, frames.set(frame, calls))
    return calls
  }

  #newDocument(tab: number, frame: number): void {
    this.#leave(tab, (other) => frame === 0 || other === frame)
    if (frame !== 0) return
    const { requests, inFlight } = this.log
    const since = requests.findLast((it) => it.tab === tab && it.frame === 0 && it.type === 'document')?.start ?? 0
    for (const exchange of inFlight)
      if (exchange.tab === tab && exchange.start < since && !exchange.isCall) inFlight.delete(exchange)
  }

  #leave(tab: number, isGone: (frame: number) => boolean): void {
    const frames = this.#frames.get(tab)
    for (const [frame, calls] of frames ?? []) {
      if (!isGone(frame)) continue
      frames?.delete(frame)
      for (const call of calls.values()) call.goBlind('its page was left before it had arrived', ABORTED)
    }
  }
}
