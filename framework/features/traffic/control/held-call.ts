/** Serves a call that the hooks in a page hold. */
import { STATUS_CODES } from 'node:http'
import type { Tab } from '../../../driver/tab/tab.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { isAllowedOrigin } from '../../../shared/origins.ts'
import type { FetchOrder, Order, RequestChanges } from '../../../shared/protocol/net/orders.ts'
import { type Fetched, fetchedSchema } from '../../../shared/protocol/net/page-reports.ts'
import { bytesPayload } from '../../../shared/protocol/net/payload.ts'
import { type Answer, type Outlet, redirectOf } from '../answers/answer.ts'
import type { Capture } from '../capture/capture.ts'
import { type Exchange, headerList } from '../capture/exchange.ts'
import type { PageCall } from '../capture/page-call.ts'
import type { StreamItem } from '../capture/stream-item.ts'
import type { TrafficLog } from '../capture/traffic-log.ts'
import { fetchedAnswer } from './diverted-request.ts'
import type { Rule, Rules } from './rules.ts'

const MAX_REDIRECTS = 20

/** The page keeps a held `fetch` as it is. Any other call is built anew. */
function partsOf({ method, headers, requestBody }: Exchange): RequestChanges {
  const type = requestBody.contentType && { 'content-type': requestBody.contentType }
  return { method, headers: headerList({ ...type, ...headers }), body: bytesPayload(requestBody.bytes(), Infinity) }
}

export class HeldCall {
  /** Where the redirects that we answered with have led. */
  #moved: RequestChanges = {}
  #letOut = false

  constructor(
    private readonly tab: Tab,
    private readonly call: PageCall,
    private readonly capture: Capture,
    private readonly rules: Rules,
    /** From the extension, which is subject to no CORS. */
    private readonly fetchOutside: (exchange: Exchange, request: FetchOrder) => Promise<Fetched>,
  ) {}

  async serve(): Promise<void> {
    const { call, rules } = this
    const { log } = this.capture
    // A body that is streamed may never end. The rules then see it as incomplete.
    await log.changed.until(() => call.first.requestBody.state !== 'arriving' || undefined, Date.now() + 2000)
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const { exchange } = call
      const asked = exchange.url
      let verdict = await rules.decide({ exchange, fetch: (changes) => this.#fetch(changes, asked) })
      if ('pass' in verdict && this.#leaves(asked, verdict.pass))
        verdict = { answer: fetchedAnswer(await this.#fetchElsewhere(verdict.pass, asked)) }
      if ('fail' in verdict) return this.fail(verdict.fail, verdict.pageMessage)
      if ('pass' in verdict) {
        this.#expectOnWire()
        return this.#order({ do: 'continue', ...this.#moved, ...verdict.pass })
      }
      exchange.stubbed = true
      const location = call.manualRedirect ? undefined : redirectOf(verdict.answer)
      if (!location) return this.#answer(verdict.answer)
      this.#redirect(log, exchange, verdict.answer, location)
    }
    this.fail('net::ERR_TOO_MANY_REDIRECTS')
  }

  fail(reason: string, pageMessage?: string): void {
    this.call.failure = reason
    this.#order({ do: 'fail', reason: pageMessage })
  }

  #order(...orders: Order[]): void {
    const params = { tab: this.tab.id, frame: this.call.first.frame, orders: { id: this.call.id, orders } }
    // Once the tab has closed, there is no call left to tell.
    void Promise.allSettled([this.tab.lease.send('net.obey', params)])
  }

  #expectOnWire(): void {
    if (!this.#letOut) this.capture.letOut(this.call)
    this.#letOut = true
  }

  /**
   * Whether the extension is to make a call that a route sends to another server, which would fail the page's CORS
   * check. One that is blocked or not allowed stays the page's, with the page's rights.
   */
  #leaves(asked: string, { url = asked }: RequestChanges): boolean {
    const isBlocked = ({ matcher, wire }: Rule): boolean =>
      matcher.url.test(url) && wire.some(({ action }) => action === 'block')
    return (
      !this.call.exchange.isStream &&
      new URL(url).origin !== new URL(asked).origin &&
      isAllowedOrigin(url, this.tab.options.allowOrigins) &&
      !this.rules.of(this.tab.id).some(isBlocked)
    )
  }

  async #fetchElsewhere(changes: RequestChanges, asked: string): Promise<Fetched> {
    const { exchange, credentials } = this.call
    const { body, ...request } = { url: asked, ...partsOf(exchange), ...changes }
    // Cookies know no port, so a server beside the site's gets them as the site would have.
    const isBeside = new URL(request.url).hostname === new URL(asked).hostname
    const fetched = await this.fetchOutside(exchange, {
      ...request,
      body: /^(?:GET|HEAD)$/.test(request.method ?? '') ? undefined : body,
      withoutCookies: credentials === 'omit' || (credentials !== 'include' && !isBeside),
    })
    if (isAllowedOrigin(fetched.url, this.tab.options.allowOrigins)) return fetched
    throw new RidealongError('OriginNotAllowed', `${request.url} redirects to ${fetched.url}, outside allowOrigins`)
  }

  async #fetch(changes: RequestChanges, asked: string): Promise<Fetched> {
    const { call, tab } = this
    if (this.#leaves(asked, changes)) return this.#fetchElsewhere(changes, asked)
    this.#expectOnWire()
    const target = {
      frame: call.first.frame,
      query: [],
      title: `fetch ${call.exchange.url}`,
      timeout: tab.navigationTimeoutOf(),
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
    const method = status >= 307 || (status < 303 && exchange.method !== 'POST') ? exchange.method : 'GET'
    log.addHeaders(exchange, 'responseHeaders', headers)
    log.respond(exchange, status, STATUS_CODES[status] ?? '', now)
    log.end(exchange, now)
    const next = (this.call.exchange = log.follow(exchange, method, new URL(location, exchange.url).href, now))
    log.addHeaders(next, 'headers', headerList(exchange.headers))
    next.requestBody.set(method === 'GET' ? {} : bytesPayload(exchange.requestBody.bytes(), Infinity))
    this.#moved = { url: next.url, method }
  }

  async #answer({ status, statusText, headers, body, stream }: Answer): Promise<void> {
    const { exchange } = this.call
    const length: Answer['headers'] =
      body && !headers.some(([name]) => /^content-length$/i.test(name)) ? [['content-length', String(body.length)]] : []
    const head: Order = {
      do: 'respond',
      status,
      statusText: statusText?.replace(/[^ -~]/g, '') ?? STATUS_CODES[status] ?? '',
      headers: [...headers, ...length].filter(([name]) => !/^set-cookie$/i.test(name)),
      redirectedTo: this.#moved.url,
    }
    if (!stream)
      return this.#order(head, { do: 'data', data: bytesPayload(body ?? Buffer.alloc(0), Infinity) }, { do: 'end' })
    this.#order(head)
    await stream(this.#outlet(exchange))
  }

  #outlet(exchange: Exchange): Outlet {
    const { log } = this.capture
    const gone = new AbortController()
    const listeners: ((data: string | Buffer) => void)[] = []
    const onMessage = ({ source, direction, raw }: StreamItem): void => {
      if (source === exchange && direction === 'sent') for (const listener of listeners) listener(raw)
    }
    const close = (): void => {
      log.off('message', onMessage).off('end', onEnd)
      gone.abort()
    }
    const onEnd = (ended: Exchange): void => {
      if (ended === exchange) close()
    }
    log.on('message', onMessage).on('end', onEnd)
    this.tab.scope.signal.addEventListener('abort', close, { signal: gone.signal })
    if (exchange.state !== 'pending') close()
    const send = (order: Order): void => {
      if (!gone.signal.aborted) this.#order(order)
    }
    return {
      signal: gone.signal,
      write: (data) =>
        send({ do: 'data', data: typeof data === 'string' ? { text: data } : { base64: data.toString('base64') } }),
      end: (code = 1000, reason) => send({ do: 'end', code, reason }),
      onMessage: (listener) => void listeners.push(listener),
    }
  }
}
