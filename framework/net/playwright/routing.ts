import type { Emitter } from '../../page/emitter.ts'
import type { TimeoutOptions } from '../../page/page-options.ts'
import { formatDuration, hasCode, RidealongError } from '../../protocol/errors.ts'
import { Exchange } from '../capture/exchange.ts'
import { BODY_NOT_SHOWN } from '../capture/wire-request.ts'
import type { Decision } from '../control/answer.ts'
import { checkTimes, divertRules, overrideRule, type ReplayOptions, replayRule } from '../control/rule-kinds.ts'
import type { Held, Rule } from '../control/rules.ts'
import { recordHar } from '../har/save.ts'
import { describeExchange } from '../match/nearest.ts'
import { requestMatcher } from '../match/request-match.ts'
import { type UrlMatch, urlPattern } from '../match/url-pattern.ts'
import type { Network } from '../network.ts'
import { waitForIdle } from '../waiting.ts'
import { Download } from './download.ts'
import { type Request, requestOf, type Response } from './request.ts'
import { Route } from './route.ts'

export interface TrafficEvents {
  request: Request
  response: Response
  requestfinished: Request
  requestfailed: Request
  download: Download
}

export const TRAFFIC_EVENTS = ['request', 'response', 'requestfinished', 'requestfailed', 'download'] as const

export type RouteHandler = (route: Route, request: Request) => unknown
export type RouteFromHarOptions = ReplayOptions & { update?: boolean }
export type Wanted<T> = string | RegExp | ((value: T) => boolean | Promise<boolean>)

/** Playwright's traffic methods and events, for one page or, with no tab, for a whole context. */
export class Routing {
  #extraHeaders: Rule | undefined

  constructor(
    readonly network: Network,
    private readonly events: Pick<Emitter<TrafficEvents>, 'emit' | 'has' | 'waitFor'>,
    private readonly tab?: number,
  ) {
    const ours = (it: { tab: number }): boolean => (tab ?? it.tab) === it.tab
    const tell = (event: 'request' | 'requestfinished' | 'requestfailed', exchange: Exchange): void => {
      // As in Playwright, a socket is no request.
      if (events.has(event) && ours(exchange) && exchange.type !== 'websocket')
        events.emit(event, requestOf(network, exchange))
    }
    network.log.on('request', (exchange) => tell('request', exchange))
    network.log.on('end', (exchange) => tell(exchange.failure ? 'requestfailed' : 'requestfinished', exchange))
    network.log.on('response', (exchange) => {
      if (events.has('response') && ours(exchange) && exchange.type !== 'websocket')
        events.emit('response', requestOf(network, exchange).answer)
    })
    // A window that was opened for a file and shows nothing stands for its opener.
    const fromOurLink = (it: { tab: number }): boolean => {
      const { opener, url } = network.tabOf(it)
      return opener === tab && url === 'about:blank'
    }
    network.downloads.on(
      'begin',
      (transfer) =>
        (ours(transfer) || fromOurLink(transfer)) && events.emit('download', new Download(network, transfer)),
    )
  }

  route(url: UrlMatch, handler: RouteHandler, options?: { times?: number }): Promise<void> {
    const decide = (held: Held): Decision | Promise<Decision> =>
      held.exchange.type === 'websocket'
        ? { next: {} }
        : new Promise((resolve) => {
            const request = requestOf(this.network, held.exchange)
            new Promise((done) => done(handler(new Route(held, request, resolve), request))).catch((error: unknown) => {
              // It may have settled the route before it threw.
              this.network.fail(error)
              resolve({ fail: 'net::ERR_FAILED' })
            })
          })
    return this.#step('route requests', () => {
      if (typeof handler !== 'function')
        throw new RidealongError('InvalidArgument', 'route() takes a URL and a function')
      const matcher = requestMatcher({ url }, true)
      const wire = divertRules(matcher, false)
      return this.network.add({
        tab: this.tab,
        matcher,
        times: checkTimes(options?.times),
        holds: true,
        wire,
        decide,
        source: { url, handler },
      })
    })
  }

  /** With no URL, all routes. */
  unroute(url?: UrlMatch, handler?: RouteHandler): Promise<void> {
    const same = (other: unknown): boolean =>
      url === undefined ||
      other === url ||
      (url instanceof RegExp && other instanceof RegExp && String(other) === String(url))
    return this.#step('unroute requests', () =>
      this.network.remove(
        ({ tab, source }) =>
          tab === this.tab &&
          source !== undefined &&
          same(source.url) &&
          (handler ?? source.handler) === source.handler,
      ),
    )
  }

  routeFromHar(path: string, { update, url, notFound }: RouteFromHarOptions = {}): Promise<void> {
    return this.#step(`${update ? 'record' : 'replay'} ${path}`, async () => {
      if (update) return recordHar(this.network, path, { url })
      await this.network.add({
        ...replayRule(path, { url, notFound }, this.network),
        tab: this.tab,
        source: { url, handler: path },
      })
    })
  }

  setExtraHeaders(headers: Record<string, string>): Promise<void> {
    return this.#step('set extra headers', () => {
      const before = this.#extraHeaders
      return this.network.add((this.#extraHeaders = { ...overrideRule('**', { headers }), tab: this.tab }), before)
    })
  }

  waitFor<E extends 'request' | 'response'>(
    event: E,
    wanted: Wanted<TrafficEvents[E]>,
    options?: TimeoutOptions,
  ): Promise<TrafficEvents[E]> {
    return this.#step(`wait for a ${event}`, async () => {
      const timeout =
        this.tab === undefined
          ? this.network.scope.timeoutOf(options)
          : this.network.tabOf({ tab: this.tab }).timeoutOf(options)
      const pattern = typeof wanted === 'function' ? undefined : urlPattern(wanted, true)
      const predicate =
        typeof wanted === 'function' ? wanted : (it: Request | Response): boolean => pattern!.test(it.url())
      try {
        return await this.events.waitFor(event, { predicate, timeout })
      } catch (error) {
        if (!hasCode(error, 'Timeout')) throw error
        const seen = this.network.log.requests.filter((it) => (pattern ? pattern.test(it.url) : it.isCall)).slice(-3)
        const hint = pattern
          ? 'These match, but it had to come after the wait began. Begin the wait before the action:'
          : 'The latest calls:'
        const what = `a ${event} ${pattern ? `for ${pattern.label}` : 'that the function accepts'}`
        throw new RidealongError(
          'Timeout',
          `waited ${formatDuration(timeout)} for ${what}`,
          seen.length > 0 ? hint : undefined,
          ...seen.map((it) => `  ${describeExchange(it)}`),
        )
      }
    })
  }

  waitForIdle(timeout: number): Promise<void> {
    return waitForIdle(this.network, { tab: this.tab }, timeout)
  }

  /** The browser knows only that the gateway hung up. If a rule of ours had it do so, this gives that rule's reason. */
  explainNavigation(error: unknown): never {
    const latest = this.#latestDocument()
    if (
      !hasCode(error, 'NavigationFailed') ||
      !latest?.routed ||
      !latest.failure ||
      !error.message.includes('EMPTY_RESPONSE')
    )
      throw error
    throw new RidealongError(
      'NavigationFailed',
      `could not load ${latest.url}: ${latest.failure}`,
      'A stub, a route or an archive of this test made it fail.',
    )
  }

  #latestDocument(): Exchange | undefined {
    return this.network.log.requests.findLast((it) => it.tab === this.tab && it.frame === 0 && it.type === 'document')
  }

  /** The answer that the top frame now shows. One from a service worker or the back-forward cache has no headers. */
  navigationResponse(url: string, status: number): Response {
    const { log } = this.network
    const start = {
      tab: this.tab ?? 0,
      frame: 0,
      type: 'document',
      method: 'GET',
      url: url.replace(/#.*/, ''),
      start: Date.now(),
    } as const
    const latest = this.#latestDocument()
    if (latest?.status !== undefined && latest.url === start.url) return requestOf(this.network, latest).answer
    const unseen = Object.assign(new Exchange(start, log.bodies), { status, state: 'finished' })
    unseen.responseBody.close('unseen', BODY_NOT_SHOWN)
    return requestOf(this.network, unseen).answer
  }

  #step<T>(title: string, body: () => Promise<T>): Promise<T> {
    return this.network.scope.step(title, body)
  }
}
