/** Serves a call that the hooks in a page hold. */
import { STATUS_CODES } from 'node:http'
import type { Tab } from '../../../driver/tab/tab.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { RequestChanges } from '../../../shared/protocol/net/orders.ts'
import { type Fetched, fetchedSchema } from '../../../shared/protocol/net/page-reports.ts'
import { bytesPayload } from '../../../shared/protocol/net/payload.ts'
import { type Answer, methodAfter, redirectOf } from '../answers/answer.ts'
import type { Capture } from '../capture/capture.ts'
import { type Exchange, headerList } from '../capture/exchange.ts'
import type { PageCall } from '../capture/page-call.ts'
import type { TrafficLog } from '../capture/traffic-log.ts'
import { describeExchange } from '../match/nearest.ts'
import { CallOrders } from './call-orders.ts'
import { fetchedAnswer, forward, mayForward, partsOf } from './forwarding.ts'
import type { FetchLimits, Rules } from './rules.ts'
import { socketLine } from './socket-line.ts'

const MAX_REDIRECTS = 20

export interface HeldServices {
  capture: Capture
  rules: Rules
  /** Whether the browser pauses the tab's requests. */
  pauses(tab: Tab): boolean
  /** Has it do so from now on, if the debugger can be had. */
  intercept(): Promise<void>
  /** Why the browser does not pause the request, and the remedy. */
  explain(exchange: Exchange): string
}

function mocksCookie({ mocked, fetched, headers }: Answer): boolean {
  return Boolean(mocked) && !fetched && headers.some(([name]) => /^set-cookie$/i.test(name))
}

export class HeldCall {
  readonly orders: CallOrders
  /** Where the redirects that we answered with have led. */
  #moved: RequestChanges = {}
  #letOut = false

  constructor(
    private readonly tab: Tab,
    private readonly call: PageCall,
    private readonly services: HeldServices,
  ) {
    this.orders = new CallOrders(tab, call, services.capture.log)
  }

  async serve(): Promise<void> {
    const { call, orders } = this
    const { rules, capture } = this.services
    const { log } = capture
    // A body that is streamed may never end. The rules then see it as incomplete.
    await log.changed.until(() => call.first.requestBody.state !== 'arriving' || undefined, Date.now() + 2000)
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const { exchange } = call
      const asked = exchange.url
      const fetch = (changes: RequestChanges, limits?: FetchLimits): Promise<Fetched> =>
        this.#fetch(changes, asked, limits)
      let verdict = await rules.decide({ exchange, fetch }, this.#willPause())
      if ('pass' in verdict && this.#leaves(asked, verdict.pass))
        verdict = { answer: fetchedAnswer(await this.#forward(verdict.pass, asked)) }
      if ('fail' in verdict) return orders.fail(verdict.fail, verdict.pageMessage)
      if ('pass' in verdict) return this.#goOn(verdict.pass)
      if (mocksCookie(verdict.answer)) return this.#answerInBrowser(verdict.answer)
      exchange.stubbed = true
      if (verdict.answer.socket) return verdict.answer.socket(socketLine(call, orders, () => this.#connectSocket()))
      const location = call.manualRedirect ? undefined : redirectOf(verdict.answer)
      if (!location) return orders.answer(verdict.answer)
      this.#redirect(log, exchange, verdict.answer, location)
    }
    orders.fail('net::ERR_TOO_MANY_REDIRECTS')
  }

  /** The browser pauses no socket, and nothing that a service worker gets. It could not stream to an EventSource. */
  #willPause(): boolean {
    const { type, behindWorker } = this.call.first
    return this.services.pauses(this.tab) && !behindWorker && type !== 'websocket' && type !== 'eventsource'
  }

  #goOn(changes: RequestChanges): void {
    this.#expectOnWire()
    this.orders.send({ do: 'continue', redirected: this.#moved.url !== undefined, ...this.#moved, ...changes })
  }

  /** Only the browser can set a cookie as a server does. */
  async #answerInBrowser(answer: Answer): Promise<void> {
    const { exchange } = this.call
    await this.services.intercept()
    if (!this.#willPause() || answer.stream) {
      const cause = answer.stream ? 'A stream cannot set one.' : this.services.explain(exchange)
      throw new RidealongError(
        'Unsupported',
        `cannot set the cookie in the answer to ${describeExchange(exchange)}`,
        cause,
      )
    }
    this.services.rules.postpone(exchange, { answer })
    this.#goOn({})
  }

  #connectSocket(): void {
    this.call.exchange.stubbed = false
    this.#expectOnWire()
  }

  #expectOnWire(): void {
    if (!this.#letOut) this.services.capture.letOut(this.call)
    this.#letOut = true
  }

  /** Whether the extension is to make a call that a route sends to another server, which would fail the page's CORS check. */
  #leaves(asked: string, { url = asked }: RequestChanges): boolean {
    const { tab, call, services } = this
    const isElsewhere = new URL(url).origin !== new URL(asked).origin
    return !call.exchange.isStream && isElsewhere && mayForward(tab, services.rules.of(tab.id), url)
  }

  #forward(changes: RequestChanges, asked: string, timeout?: number): Promise<Fetched> {
    const { exchange, credentials } = this.call
    return forward(this.tab, asked, { url: asked, ...partsOf(exchange), ...changes }, credentials, timeout)
  }

  async #fetch(changes: RequestChanges, asked: string, limits: FetchLimits = {}): Promise<Fetched> {
    const { call, tab } = this
    const timeout = tab.navigationTimeoutOf(limits)
    if (limits.maxRedirects === 0)
      throw new RidealongError(
        'Unsupported',
        'route.fetch() cannot stop at a redirect',
        this.services.explain(call.exchange),
      )
    if (this.#leaves(asked, changes)) return this.#forward(changes, asked, timeout)
    this.#expectOnWire()
    const target = {
      frame: call.first.frame,
      query: [],
      title: `fetch ${call.exchange.url}`,
      timeout,
    }
    const args = {
      id: call.id,
      fallback: call.exchange.url,
      credentials: call.credentials,
      ...(call.first.type === 'fetch' ? {} : partsOf(call.exchange)),
      ...this.#moved,
      ...changes,
    }
    const { data } = fetchedSchema.safeParse(await tab.inFrame('world.call', target, { name: 'net.fetch', args }))
    if (!data) throw new RidealongError('BadMessage', `the page gave no proper answer for ${call.exchange.url}`)
    return data
  }

  #redirect(log: TrafficLog, exchange: Exchange, { status, headers }: Answer, location: string): void {
    const now = Date.now()
    const method = methodAfter(status, exchange.method)
    log.addHeaders(exchange, 'responseHeaders', headers)
    log.respond(exchange, status, STATUS_CODES[status] ?? '', now)
    log.end(exchange, now)
    const next = (this.call.exchange = log.follow(exchange, method, new URL(location, exchange.url).href, now))
    log.addHeaders(next, 'headers', headerList(exchange.headers))
    next.requestBody.set(method === 'GET' ? {} : bytesPayload(exchange.requestBody.bytes(), Infinity))
    this.#moved = { url: next.url, method }
  }
}
