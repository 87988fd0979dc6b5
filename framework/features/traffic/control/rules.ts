import type { NetSettings, RequestChanges } from '../../../shared/protocol/net/orders.ts'
import type { Fetched } from '../../../shared/protocol/net/page-reports.ts'
import type { WireRule } from '../../../shared/protocol/net/wire.ts'
import type { Decision } from '../answers/answer.ts'
import { type Exchange, headerRecord } from '../capture/exchange.ts'
import type { RequestMatcher } from '../match/request-match.ts'

export interface FetchLimits {
  /** With 0, a redirect is the answer. */
  maxRedirects?: number
  timeout?: number
}

/** A request that waits for a decision. */
export interface Held {
  exchange: Exchange
  /** Sends it for real, and gives the answer to us and not to the page. */
  fetch(changes: RequestChanges, limits?: FetchLimits): Promise<Fetched>
}

export interface Rule {
  /** Only this tab's requests. By default, the whole context's. */
  tab?: number
  matcher: RequestMatcher
  /** How many more requests it takes. */
  times?: number
  /** Changes a request before any rule decides on it. */
  rewrite?(exchange: Exchange): RequestChanges
  decide?(held: Held): Decision | Promise<Decision>
  /** The hooks in the page have to ask before they send what it matches. */
  holds: boolean
  /** The browser pauses what it matches, calls included, and the cache is off. That takes the debugger. */
  intercepts?: boolean
  /** It is meant for documents or assets, which takes the debugger. Calls are still held in the page. */
  loads?: boolean
  /** Nothing that it matches may reach the network. If that is every URL, service workers are bypassed. */
  sealed?: boolean
  /** It has to see all that a page loads, of which a service worker would answer some from its cache. */
  bypassesServiceWorkers?: boolean
  /** It stands for the network. So it has its turn after `route.continue()` too. */
  isNetwork?: boolean
  /** Stands between the network and what other rules fetch, whatever it matches. */
  fetch?(held: Held, changes: RequestChanges, limits?: FetchLimits): Promise<Fetched>
  /** What the browser's own rules have to do. Where the debugger pauses requests, nothing is diverted. */
  wire: WireRule[]
  /** What `unroute` finds it by. */
  source?: { url: unknown; handler: unknown }
}

export type FinalDecision = Exclude<Decision, { next: unknown }>

/** Past this the page is told to hold everything, since the patterns travel in a header. */
const MAX_PATTERN_CHARACTERS = 4000

/** The stubs, routes, blocks and overrides of one context. The latest decides first. */
export class Rules {
  list: Rule[] = []

  /** The rules that have had their turn at a call in its page, before the browser paused it. */
  readonly #asked = new WeakMap<Exchange, Set<Rule>>()
  readonly #decided = new WeakMap<Exchange, FinalDecision>()
  readonly #answered = new WeakSet<Exchange>()

  constructor(private readonly onUsedUp: () => void) {}

  of(tab: number): Rule[] {
    return this.list.filter((rule) => (rule.tab ?? tab) === tab)
  }

  matching(exchange: Exchange): Rule[] {
    return this.of(exchange.tab).filter(({ matcher }) => matcher.differences(exchange).length === 0)
  }

  /** Whether its answer came from a rule, and not from the network. */
  hasAnswered(exchange: Exchange): boolean {
    return this.#answered.has(exchange)
  }

  /** Keeps a decision on a held call for when the browser has paused it. */
  postpone(exchange: Exchange, decision: FinalDecision): void {
    this.#decided.set(exchange, decision)
  }

  /** With `willPause`, it stops at the first rule that intercepts, and goes on from there when it is called again. */
  async decide(held: Held, willPause = false): Promise<FinalDecision> {
    const { exchange } = held
    if (exchange.routed) return this.#decided.get(exchange) ?? { pass: {} }
    const asked = this.#asked.get(exchange) ?? new Set()
    this.#asked.set(exchange, asked)
    let changes: RequestChanges = {}
    const change = (more: RequestChanges): void => {
      changes = { ...changes, ...Object.fromEntries(Object.entries(more).filter(([, value]) => value !== undefined)) }
      exchange.url = more.url ?? exchange.url
      exchange.method = more.method ?? exchange.method
      if (more.headers) exchange.headers = headerRecord(more.headers)
      if (more.body) exchange.requestBody.set(more.body)
      exchange.bodyReplaced ||= more.body !== undefined
    }
    exchange.routed = true
    for (const rule of this.matching(exchange)) change(rule.rewrite?.(exchange) ?? {})

    for (const rule of this.of(exchange.tab).reverse()) {
      if (!rule.decide || !this.list.includes(rule) || rule.matcher.differences(exchange).length > 0) continue
      if (asked.has(rule)) continue
      if (willPause && rule.intercepts) {
        exchange.routed = false
        break
      }
      asked.add(rule)
      if (rule.times !== undefined && --rule.times <= 0) {
        this.list = this.list.filter((other) => other !== rule)
        this.onUsedUp()
      }
      const between = this.list.find((other) => other.fetch && other !== rule)
      const decision = await rule.decide({
        exchange,
        fetch: (more, limits) =>
          between?.fetch?.(held, { ...changes, ...more }, limits) ?? held.fetch({ ...changes, ...more }, limits),
      })
      if ('answer' in decision) this.#answered.add(exchange)
      if ('answer' in decision || 'fail' in decision) return decision
      change('pass' in decision ? decision.pass : decision.next)
      if ('pass' in decision) for (const other of this.list) if (!other.isNetwork) asked.add(other)
    }
    return { pass: changes }
  }
}

/** The patterns by which a page knows the calls that these rules may want. */
export function holdPatterns(rules: Rule[]): NetSettings['hold'] {
  const all = rules.filter(({ holds }) => holds).map(({ matcher }) => matcher.url.hold)
  const patterns = [...new Map(all.map((pattern) => [String(pattern), pattern])).values()]
  return String(patterns).length > MAX_PATTERN_CHARACTERS ? [['', '']] : patterns
}
