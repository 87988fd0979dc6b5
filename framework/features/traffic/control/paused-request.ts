/** Serves the requests that the browser's `Fetch` domain holds back, at their real origin. */
import { lookup } from 'mrmime'
import type { Tab } from '../../../driver/tab/tab.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { PausedRequest, Resolution } from '../../../shared/protocol/net/interception.ts'
import type { HeaderList, RequestChanges } from '../../../shared/protocol/net/orders.ts'
import type { Fetched } from '../../../shared/protocol/net/page-reports.ts'
import { type Answer, gather, methodAfter, redirectOf, statusTextOf } from '../answers/answer.ts'
import type { Capture } from '../capture/capture.ts'
import { Exchange, headerList, headerRecord } from '../capture/exchange.ts'
import { type PageCall, withoutMarker } from '../capture/page-call.ts'
import { CallOrders } from './call-orders.ts'
import { corsHeaders, isPreflight, preflightHeaders } from './cors.ts'
import { fetchedAnswer, forward, mayForward, OF_THE_WIRE, partsOf } from './forwarding.ts'
import type { FetchLimits, FinalDecision, Rules } from './rules.ts'

/** The browser refuses these from a route, or would send what contradicts the request. */
const SET_BY_BROWSER =
  /^(?:accept-(?:charset|encoding)|connection|content-length|cookie2?|host|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|via)$/i
/** How long a page may take to obey an order. */
const ORDER_LAG_MS = 5000

export interface PausedServices {
  capture: Capture
  rules: Rules
  fail(error: unknown): void
}

/** One tab's paused requests. */
export class PausedRequests {
  /** The headers that a route has given a request, by the id of its latest hop. */
  readonly #carried = new Map<string, HeaderList>()

  constructor(
    private readonly tab: Tab,
    private readonly services: PausedServices,
  ) {}

  async serve(paused: PausedRequest): Promise<void> {
    let resolution: Resolution
    try {
      resolution = await this.#resolve(paused)
    } catch (error) {
      this.services.fail(error)
      resolution = { do: 'fail', reason: 'net::ERR_FAILED' }
    }
    await this.tab.lease.send('net.resolve', { tab: this.tab.id, id: paused.id, resolution })
  }

  async #resolve(paused: PausedRequest): Promise<Resolution> {
    const { tab, services } = this
    const carried = this.#carried.get(paused.redirectedFrom ?? '')
    const goOn = ({ url, headers = carried, ...changes }: RequestChanges): Resolution => {
      if (headers) this.#carried.set(paused.id, headers)
      // A redirect may have made a GET of a POST, or have led to another origin, which gets no credentials.
      const dropped = headers === carried ? /^(?:content-type|authorization|origin|referer)$/i : undefined
      const own = paused.headers.filter(([name]) => dropped?.test(name))
      const all = headers && sendable([...headers.filter(([name]) => !dropped?.test(name)), ...own])
      return { do: 'continue', ...changes, url: url === paused.url ? undefined : url, headers: all }
    }
    if (!services.rules.of(tab.id).some(({ decide, matcher }) => decide && matcher.url.test(paused.url)))
      return goOn({})
    // Which rule will answer is not known before the request itself has come.
    if (isPreflight(paused)) return emptyAnswer(preflightHeaders(headerRecord(paused.headers)))
    const { exchange, call } = await this.#identify(paused)
    // The browser asks for the icon on its own account.
    if (!exchange && paused.url.endsWith('/favicon.ico')) return emptyAnswer([])
    const request = new Interrupted(tab, paused, exchange ?? this.#unlisted(paused), call, services)
    const decision = await request.decide()
    return 'pass' in decision ? goOn(decision.pass) : request.settle(decision)
  }

  async #identify(paused: PausedRequest): Promise<{ exchange?: Exchange; call?: PageCall }> {
    const { tab } = this
    const { capture } = this.services
    const wire = capture.claimWire(tab.id, paused)
    if (wire && !wire.exchange) {
      // The page's own report, which tells an XHR from a fetch, comes before its answer to this. A worker makes none.
      const target = { frame: wire.frame, query: [], title: 'wait for the page', timeout: ORDER_LAG_MS }
      void Promise.allSettled([tab.inFrame('world.call', target, { name: 'net.ping' })]).then(() =>
        capture.unpark(wire),
      )
      await capture.log.changed.until(() => wire.exchange, Infinity)
    }
    if (wire) return { exchange: wire.exchange, call: wire.call }
    // An OPTIONS request is not reported by the browser until it is sent.
    const isIt = (it: Exchange): boolean => it.tab === tab.id && it.url === paused.url && it.method === paused.method
    return { exchange: [...capture.log.open].find((it) => isIt(it) && !it.paused) }
  }

  #unlisted({ method, url }: PausedRequest): Exchange {
    const start = { tab: this.tab.id, frame: 0, type: 'other', method, url, start: Date.now() } as const
    return new Exchange(start, this.services.capture.log.bodies)
  }
}

function sendable(headers: HeaderList): HeaderList {
  return headers.filter(([name]) => !SET_BY_BROWSER.test(name))
}

function emptyAnswer(headers: HeaderList): Resolution {
  return { do: 'fulfill', status: 204, statusText: 'No Content', headers, base64: '', madeUp: true }
}

/** A paused request on its way through the rules. */
class Interrupted {
  /** The page's own request has gone to the server, for a rule that wanted the answer. */
  #sent = false

  constructor(
    private readonly tab: Tab,
    private readonly paused: PausedRequest,
    private readonly exchange: Exchange,
    private readonly call: PageCall | undefined,
    private readonly services: PausedServices,
  ) {
    const { log } = services.capture
    exchange.paused = true
    log.addHeaders(exchange, 'headers', paused.headers)
    if (paused.body) {
      exchange.requestBody.set(paused.body)
      exchange.requestBody.contentType = exchange.headers['content-type'] ?? ''
    }
    log.announce(exchange)
    log.changed.notify()
  }

  async decide(): Promise<FinalDecision> {
    const { exchange, paused } = this
    const fetch = (changes: RequestChanges, limits?: FetchLimits): Promise<Fetched> => this.#fetch(changes, limits)
    const decision = await this.services.rules.decide({ exchange, fetch })
    if (!('pass' in decision)) return decision
    const { url = paused.url } = decision.pass
    const leaves = new URL(url).origin !== new URL(paused.url).origin
    // As a redirect, it has the page's own rights and meets the blocks.
    if (leaves && !this.#mayForward(url)) return { answer: { status: 307, headers: [['location', url]] } }
    if (!leaves && !this.#sent) return decision
    return { answer: { ...fetchedAnswer(await this.#forward(decision.pass)), fetched: !leaves } }
  }

  async settle(decision: Exclude<FinalDecision, { pass: unknown }>): Promise<Resolution> {
    const { exchange, call } = this
    const orders = call?.takesOrders ? new CallOrders(this.tab, call, this.services.capture.log) : undefined
    if ('fail' in decision) {
      if (call) call.failure = decision.fail
      if (!call || call.first.type === 'beacon') exchange.failure = decision.fail
      if (!orders || !decision.pageMessage) return { do: 'fail', reason: decision.fail }
      orders.fail(decision.fail, decision.pageMessage)
      return this.#dropOnceObeyed()
    }
    exchange.stubbed = true
    const { answer } = decision
    // The browser takes only a whole body.
    if (!orders || !answer.stream) return this.#fulfill(answer, await gather(answer, this.tab.scope.signal))
    orders.answer(answer).catch(this.services.fail)
    return this.#dropOnceObeyed()
  }

  async #dropOnceObeyed(): Promise<Resolution> {
    const { exchange } = this
    const isObeyed = (): true | undefined => exchange.status !== undefined || exchange.state !== 'pending' || undefined
    await this.services.capture.log.changed.until(isObeyed, Date.now() + ORDER_LAG_MS)
    return { do: 'fail', reason: 'net::ERR_ABORTED' }
  }

  #fulfill(answer: Answer, body: Buffer): Resolution {
    const { exchange, paused } = this
    const { log } = this.services.capture
    const given = headerRecord(withoutMarker(answer.headers).filter(([name]) => !OF_THE_WIRE.test(name)))
    const isDocument = exchange.type === 'document'
    const guessed = lookup(new URL(paused.url).pathname) ?? (isDocument ? 'text/html; charset=utf-8' : undefined)
    if (guessed && !this.call && !answer.fetched) given['content-type'] ??= guessed
    const cors = corsHeaders(paused, answer)
    const headers = headerList({ ...given, ...cors, 'content-length': String(body.length) })
    const [status, statusText, base64] = [answer.status, statusTextOf(answer), body.toString('base64')]
    exchange.responseBody.set({ base64 })
    if (!this.call) {
      // Of a style sheet that the page drops for its status, the browser reports only the abort.
      log.addHeaders(exchange, 'responseHeaders', headers)
      log.respond(exchange, status, statusText, Date.now())
      log.changed.notify()
    }
    return { do: 'fulfill', status, statusText, headers, base64, madeUp: !answer.fetched }
  }

  #mayForward(url: string): boolean {
    return mayForward(this.tab, this.services.rules.of(this.tab.id), url)
  }

  /** The first time, it is the page's own request that goes out, as it would have. */
  async #fetch(changes: RequestChanges, { maxRedirects = 20, timeout }: FetchLimits = {}): Promise<Fetched> {
    const { tab, paused } = this
    const { url = paused.url, method = paused.method } = changes
    if (this.#sent || new URL(url).origin !== new URL(paused.url).origin) return this.#forward(changes, timeout)
    this.#sent = true
    const fetched = await tab.lease.send('net.send', {
      tab: tab.id,
      id: paused.id,
      changes: { ...changes, headers: changes.headers && sendable(changes.headers) },
      timeout: tab.navigationTimeoutOf({ timeout }),
    })
    const location = redirectOf(fetched)
    if (!location || maxRedirects === 0) return { ...fetched, headers: withoutMarker(fetched.headers) }
    const next = new URL(location, url)
    const headers = next.origin === new URL(url).origin ? (changes.headers ?? paused.headers) : []
    return this.#forward({ ...changes, url: next.href, method: methodAfter(fetched.status, method), headers }, timeout)
  }

  #forward(changes: RequestChanges, timeout?: number): Promise<Fetched> {
    const { tab, paused } = this
    const request = { ...partsOf(this.exchange), ...changes, url: changes.url ?? paused.url }
    if (!this.#mayForward(request.url))
      throw new RidealongError(
        'OriginNotAllowed',
        `a route may not fetch ${request.url}`,
        'It is blocked, or outside allowOrigins.',
      )
    return forward(tab, paused.url, request, this.call?.credentials, tab.navigationTimeoutOf({ timeout }))
  }
}
