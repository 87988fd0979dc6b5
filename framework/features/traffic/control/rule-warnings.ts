import type { Exchange } from '../capture/exchange.ts'
import { describeExchange } from '../match/nearest.ts'
import type { Rule, Rules } from './rules.ts'

/** Warns, once for each rule, of a request that has got past it or that its detour has broken. */
export class RuleWarnings {
  readonly #since = new WeakMap<Rule, number>()

  constructor(
    private readonly rules: Rules,
    /** The browser's rules reach a service worker's requests. */
    private readonly reachesWorkers: boolean,
    private readonly warn: (message: string) => void,
  ) {}

  watch(rule: Rule): void {
    this.#since.set(rule, Date.now())
  }

  /** For a request that has ended. */
  check(exchange: Exchange): void {
    for (const rule of this.rules.matching(exchange)) {
      const problem = exchange.start > (this.#since.get(rule) ?? Infinity) && this.#problemOf(exchange, rule)
      if (!problem) continue
      this.#since.delete(rule)
      const what = `${describeExchange(exchange)} matches ${rule.matcher.label}`
      return this.warn(`${what}, ${problem}. See "What can be stubbed" in docs/net.md.`)
    }
  }

  #problemOf(exchange: Exchange, { decide, matcher, wire }: Rule): string | undefined {
    const { routed, failure, detoured, stubbed, hooked } = exchange
    const has = (action: string): boolean => wire.some((it) => it.action === action)
    if (failure) {
      const broke = detoured && !routed && has('divert') && failure !== 'net::ERR_BLOCKED_BY_CLIENT'
      return broke ? "and failed on its way to the stub. The page's CSP may forbid that" : undefined
    }
    if (exchange.behindWorker && !exchange.sawWire && !stubbed) {
      if (this.reachesWorkers && !has('divert')) return undefined
      const missed = has('headers') || (!hooked && !(decide && matcher.url.catchAll))
      return missed ? "but the site's service worker has fetched it, out of that rule's reach" : undefined
    }
    return !routed && decide && !matcher.url.catchAll ? 'but could not be held, and went to the network' : undefined
  }
}
