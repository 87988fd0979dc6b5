import type { NetSettings, RequestChanges } from '../../../shared/protocol/net/orders.ts'
import type { Fetched } from '../../../shared/protocol/net/page-reports.ts'
import type { WireRule } from '../../../shared/protocol/net/wire.ts'
import type { Decision } from '../answers/answer.ts'
import { type Exchange, headerRecord } from '../capture/exchange.ts'
import type { RequestMatcher } from '../match/request-match.ts'

/** A request that waits for a decision. */
export interface Held {
  exchange: Exchange
  /** Sends it for real, and gives the answer to us and not to the page. */
  fetch(changes: RequestChanges): Promise<Fetched>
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
  /** What the browser has to do for the requests that no hook sees. */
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

  constructor(private readonly onUsedUp: () => void) {}

  get holds(): NetSettings['hold'] {
    const patterns = [
      ...new Map(
        this.list.filter(({ holds }) => holds).map(({ matcher }) => [String(matcher.url.hold), matcher.url.hold]),
      ).values(),
    ]
    return String(patterns).length > MAX_PATTERN_CHARACTERS ? [['', '']] : patterns
  }

  of(tab: number): Rule[] {
    return this.list.filter((rule) => (rule.tab ?? tab) === tab)
  }

  matching(exchange: Exchange): Rule[] {
    return this.of(exchange.tab).filter(({ matcher }) => matcher.differences(exchange).length === 0)
  }

  async decide(held: Held): Promise<FinalDecision> {
    const { exchange } = held
    let changes: RequestChanges = {}
    const change = (more: RequestChanges): void => {
      changes = { ...changes, ...Object.fromEntries(Object.entries(more).filter(([, value]) => value !== undefined)) }
      exchange.url = more.url ?? exchange.url
      exchange.method = more.method ?? exchange.method
      if (more.headers) exchange.headers = headerRecord(more.headers)
      if (more.body) exchange.requestBody.set(more.body)
    }
    exchange.routed = true
    for (const rule of this.matching(exchange)) change(rule.rewrite?.(exchange) ?? {})

    for (const rule of this.of(exchange.tab).reverse()) {
      if (!rule.decide || !this.list.includes(rule) || rule.matcher.differences(exchange).length > 0) continue
      if (rule.times !== undefined && --rule.times <= 0) {
        this.list = this.list.filter((other) => other !== rule)
        this.onUsedUp()
      }
      const decision = await rule.decide({ exchange, fetch: (more) => held.fetch({ ...changes, ...more }) })
      if ('answer' in decision || 'fail' in decision) return decision
      change('pass' in decision ? decision.pass : decision.next)
      if ('pass' in decision) break
    }
    return { pass: changes }
  }
}
