import { formatDuration, RidealongError } from '../protocol/errors.ts'
import type { TrafficRequest } from './capture/exchange.ts'
import type { TrafficEvent, TrafficMessage } from './capture/stream-item.ts'
import {
  blockRule,
  overrideRule,
  type Overrides,
  type ReplayOptions,
  replayRule,
  stubRule,
} from './control/rule-kinds.ts'
import type { Rule } from './control/rules.ts'
import type { StubAnswer } from './control/stub.ts'
import type { DownloadedFile } from './downloads.ts'
import { recordHar, saveHar } from './har/save.ts'
import { type EventMatch, itemMatcher, type MessageMatch } from './match/item-match.ts'
import { describeExchange, nearest } from './match/nearest.ts'
import { type RequestMatch, requestMatcher } from './match/request-match.ts'
import type { UrlMatch } from './match/url-pattern.ts'
import type { Network } from './network.ts'
import { type QuietOptions, waitForIdle, watch } from './waiting.ts'

/** The key under which `net` keeps its `Network`. */
export const NETWORK: unique symbol = Symbol.for('ridealong.network')

export interface NetRule {
  /** Takes it back before the test ends. */
  remove(): Promise<void>
}

interface Wait {
  timeout?: number
}

/** The traffic of all of a test's pages. A rule is in force for the next step, awaited or not, until the test ends. */
export class Net {
  readonly #network: Network

  /** @internal */
  constructor(network: Network) {
    this.#network = network
  }

  /** @internal */
  get [NETWORK](): Network {
    return this.#network
  }

  /** The requests so far, oldest first. */
  log(match?: RequestMatch): TrafficRequest[] {
    const matcher = requestMatcher(match)
    return this.#network.log.requests.filter((exchange) => matcher.differences(exchange).length === 0)
  }

  /** The server-sent events so far. */
  events(match?: EventMatch): TrafficEvent[] {
    const matcher = itemMatcher('event', match)
    return this.#network.log.events.filter((item) => matcher.differences(item).length === 0)
  }

  /** The WebSocket frames and BroadcastChannel messages so far. */
  messages(match?: MessageMatch): TrafficMessage[] {
    const matcher = itemMatcher('message', match)
    return this.#network.log.messages.filter((item) => matcher.differences(item).length === 0)
  }

  /** Forgets the traffic so far. Stubs stay. */
  clear(): void {
    this.#network.capture.unparkAll()
    this.#network.log.clear()
  }

  /** The first request that matches, be it in the log already or still to come, once its answer is in. */
  waitFor(match: RequestMatch, options?: Wait): Promise<TrafficRequest> {
    const { scope, log } = this.#network
    return scope.step('wait for a request', async () => {
      const [matcher, timeout] = [requestMatcher(match), scope.timeoutOf(options)]
      const find = (): TrafficRequest | undefined =>
        log.requests.find(
          (it) => (it.state !== 'pending' || (it.isStream && it.status)) && matcher.differences(it).length === 0,
        )
      const found = await watch(this.#network, find, Date.now() + timeout)
      if (found) return found
      const near = nearest(log.requests, matcher, describeExchange)
      throw new RidealongError(
        'Timeout',
        `waited ${formatDuration(timeout)} for ${matcher.label}`,
        near.length > 0 ? 'The nearest:' : 'There was no request.',
        ...near,
      )
    })
  }

  /** Waits until no request has been in flight for 500 ms. Open streams and sockets do not count. */
  idle(options: Wait & QuietOptions = {}): Promise<void> {
    const { scope } = this.#network
    return scope.step('wait for the network to go quiet', () =>
      waitForIdle(this.#network, options, scope.timeoutOf(options)),
    )
  }

  /** The next file that a page exports or downloads. The click that causes it may come before, after, or as `trigger`. */
  download(options?: Wait): Promise<DownloadedFile>
  download(trigger: () => unknown, options?: Wait): Promise<DownloadedFile>
  download(first?: Wait | (() => unknown), second?: Wait): Promise<DownloadedFile> {
    const { scope, downloads } = this.#network
    const [trigger, options] = typeof first === 'function' ? [first, second] : [undefined, first]
    return scope.step('wait for a download', async () => {
      await trigger?.()
      const timeout = scope.timeoutOf(options)
      const deadline = Date.now() + timeout
      const transfer = await watch(this.#network, () => downloads.unclaimed.shift(), deadline)
      if (transfer && (await watch(this.#network, () => transfer.done || undefined, deadline))) return transfer.file()
      const cause = transfer ? `${transfer.name} is still arriving. Pass a longer timeout.` : 'No page has begun one.'
      throw new RidealongError('Timeout', `waited ${formatDuration(timeout)} for a download`, cause)
    })
  }

  /** Answers the requests that match, without the network. The latest stub wins. */
  stub(match: RequestMatch, answer: StubAnswer = {}, options?: { times?: number }): Promise<NetRule> {
    return this.#add('stub requests', () => stubRule(match, answer, options?.times, this.#network))
  }

  /** Changes the query and the headers of requests on their way out. */
  override(url: UrlMatch, overrides: Overrides): Promise<NetRule> {
    return this.#add('override requests', () => overrideRule(url, overrides))
  }

  /** Makes the requests that match fail, as an ad blocker does. */
  block(match: RequestMatch): Promise<NetRule> {
    return this.#add('block requests', () => blockRule(match))
  }

  /** Answers from a HAR. A request that it lacks fails, and does not reach the network. */
  replayHar(path: string, options: ReplayOptions = {}): Promise<NetRule> {
    return this.#add(`replay ${path}`, () => replayRule(path, options, this.#network))
  }

  /** Writes the traffic so far as a redacted HAR 1.2. Documents and assets are fetched again for it. */
  saveHar(path: string, match?: RequestMatch): Promise<void> {
    return this.#network.scope.step(`save ${path}`, () => saveHar(this.#network, path, match))
  }

  /** Like `saveHar` at the end of the test, but with each document as it was when it loaded. */
  recordHar(path: string, match?: RequestMatch): void {
    recordHar(this.#network, path, match)
  }

  #add(title: string, make: () => Rule): Promise<NetRule> {
    const network = this.#network
    return network.scope.step(title, async () => {
      const rule = make()
      await network.add(rule)
      return { remove: () => network.remove((other) => other === rule) }
    })
  }
}
