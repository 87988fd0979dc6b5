import type { Tab } from '../../../driver/tab/tab.ts'
import { hasCode, messageOf } from '../../../shared/errors.ts'
import type { InterceptionPlan } from '../../../shared/protocol/net/interception.ts'
import type { WireRule } from '../../../shared/protocol/net/wire.ts'
import type { Rule } from './rules.ts'

/** Says for which tabs the debugger handles traffic. A person's browser has it only once a spec needs it. */
export class Interception {
  /** Something other than a rule needs it, for all tabs. */
  isWanted = false
  expectsDownloads = false
  /** With the plan in force, as JSON. */
  readonly #plans = new Map<Tab, string>()
  readonly #since = new Map<Tab, number>()
  readonly #refused = new Set<Tab>()

  constructor(private readonly warn: (message: string) => void) {}

  /** Whether the tab has the debugger, or with `time`, had it by then. */
  covers(tab: Tab, time = Infinity): boolean {
    return this.#since.has(tab) && this.#since.get(tab)! <= time
  }

  isPossible(tab: Tab): boolean {
    return tab.options.allowDebugger && !this.#refused.has(tab)
  }

  isDue(tab: Tab, rules: Rule[]): boolean {
    const isAsked = this.isWanted || this.expectsDownloads || rules.some((rule) => rule.intercepts || rule.loads)
    return this.isPossible(tab) && (isAsked || tab.lease.browser.throwaway || this.covers(tab))
  }

  /** Puts the tab's rules in force, if it is to have the debugger and can. */
  async update(tab: Tab, rules: Rule[]): Promise<void> {
    if (!this.isDue(tab, rules)) return
    const plan: InterceptionPlan = {
      urls: [...new Set(rules.filter((rule) => rule.decide).map(wildcardOf))],
      passive: !this.isWanted && !this.expectsDownloads && !rules.some((rule) => rule.decide),
      disablesCache: rules.some((rule) => rule.intercepts),
      bypassesServiceWorkers: rules.some((it) => it.bypassesServiceWorkers || (it.sealed && it.matcher.url.catchAll)),
      // A launched browser's own downloader disturbs nobody.
      takesDownloads: this.expectsDownloads && !tab.lease.browser.throwaway,
    }
    if (this.#plans.get(tab) === JSON.stringify(plan)) return
    try {
      await tab.lease.send('net.intercept', { tab: tab.id, plan })
    } catch (error) {
      if (this.covers(tab) || hasCode(error, 'TabNotOwned', 'PageClosed', 'BrowserGone', 'StoppedByUser')) throw error
      this.#refused.add(tab)
      const sequel = 'Traffic is handled without it: see "Without the debugger" in docs/net.md.'
      return this.warn(`${messageOf(error).replaceAll(/\n\s*/g, ' ')} ${sequel}`)
    }
    this.#plans.set(tab, JSON.stringify(plan))
    if (!this.covers(tab)) this.#since.set(tab, Date.now())
  }
}

/** What the browser's own rules still do for a tab that has the debugger. They come first, and would block what it is to answer. */
export function besideDebugger({ wire, intercepts }: Rule): WireRule[] {
  const kept = wire.filter(({ action }) => action !== 'divert')
  return kept.map((rule) => (intercepts && rule.action === 'block' ? { ...rule, unpaused: true } : rule))
}

/** Matches at least what the rule does. The headers that a route gives a request have to follow it to any URL. */
function wildcardOf({ intercepts, matcher }: Rule): string {
  const literals = (!intercepts && matcher.url.filter?.plain?.replace(/\?.*/, '').match(/[\w/-]+/g)) || []
  const [longest] = literals.toSorted((a, b) => b.length - a.length)
  return longest ? `*${longest}*` : '*'
}
