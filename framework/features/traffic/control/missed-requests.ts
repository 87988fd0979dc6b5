import { RidealongError } from '../../../shared/errors.ts'
import type { Exchange } from '../capture/exchange.ts'
import { describeExchange } from '../match/nearest.ts'
import type { Rule, Rules } from './rules.ts'

export interface MissedServices {
  rules: Rules
  /** The browser's rules reach a service worker's requests. */
  reachesWorkers: boolean
  /** Why the request could not be held, and the remedy. */
  explain(exchange: Exchange): string
  warn(message: string): void
  fail(error: unknown): void
}

/** Notices the requests that have got past a rule, or that its detour has broken. */
export class MissedRequests {
  readonly #since = new WeakMap<Rule, number>()
  readonly #warned = new WeakSet<Rule>()
  #hasFailed = false

  constructor(private readonly services: MissedServices) {}

  watch(rule: Rule): void {
    this.#since.set(rule, Date.now())
  }

  /** For a request that has ended. */
  async check(exchange: Exchange): Promise<void> {
    const { rules, warn } = this.services
    const due = rules.matching(exchange).filter((rule) => exchange.start > (this.#since.get(rule) ?? Infinity))
    for (const rule of due) {
      const problem = !this.#warned.has(rule) && this.#problemOf(exchange, rule)
      if (!problem) continue
      this.#warned.add(rule)
      return warn(`${describeExchange(exchange)} matches ${rule.matcher.label}, ${problem}`)
    }
    const wentOut = exchange.sawWire && !exchange.routed && !exchange.paused && exchange.status !== undefined
    const deciding = due.filter(({ decide, matcher }) => decide && !(exchange.fromSharedWorker && matcher.url.catchAll))
    if (wentOut && deciding.length > 0) await this.#askLate(exchange, deciding)
  }

  /** A function may let the request through as it is, and then nothing is lost. Only calling it tells. */
  async #askLate(exchange: Exchange, deciding: Rule[]): Promise<void> {
    for (const rule of deciding.toReversed()) {
      if (this.#hasFailed) return
      const decision = await rule.decide!({ exchange, fetch: () => Promise.reject(this.#missed(exchange, rule)) })
      const changes = 'pass' in decision ? decision.pass : 'next' in decision ? decision.next : undefined
      if (!changes || Object.keys(changes).length > 0)
        return this.#hasFailed ? undefined : this.services.fail(this.#missed(exchange, rule))
      if ('pass' in decision) return
    }
  }

  #missed(exchange: Exchange, { matcher }: Rule): Error {
    this.#hasFailed = true
    const what = `${describeExchange(exchange)} matches ${matcher.label}, but went to the network`
    return new RidealongError('Unsupported', what, this.services.explain(exchange))
  }

  #problemOf(exchange: Exchange, { decide, matcher, wire }: Rule): string | undefined {
    const { routed, failure, detoured, stubbed, hooked } = exchange
    // A rule that names the request fails the test, below.
    if (exchange.fromSharedWorker && !failure && (!decide || matcher.url.catchAll))
      return "but a shared worker has made it, out of that rule's reach."
    const has = (action: string): boolean => wire.some((it) => it.action === action)
    if (failure) {
      const broke = detoured && !routed && has('divert') && failure !== 'net::ERR_BLOCKED_BY_CLIENT'
      const cause = `The page's CSP may forbid that. ${this.services.explain(exchange)}`
      return broke ? `and failed on its way to the stub. ${cause}` : undefined
    }
    if (!exchange.behindWorker || exchange.sawWire || stubbed || exchange.paused) return undefined
    if (this.services.reachesWorkers && !has('divert')) return undefined
    const missed = has('headers') || (!hooked && (decide !== undefined || !matcher.url.catchAll))
    const remedy = "To keep it out of the way, set `serviceWorkers: 'block'`."
    return missed ? `but the site's service worker has fetched it, out of that rule's reach. ${remedy}` : undefined
  }
}
