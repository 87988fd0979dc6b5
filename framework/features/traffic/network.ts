import { setMaxListeners } from 'node:events'
import { redactor } from '../../core/secrets/redactor.ts'
import type { Scope } from '../../core/steps/scope.ts'
import type { Tab } from '../../driver/tab/tab.ts'
import { hasCode } from '../../shared/errors.ts'
import type { FetchOrder } from '../../shared/protocol/net/orders.ts'
import { type Fetched, pageReportSchema } from '../../shared/protocol/net/page-reports.ts'
import type { TabSettings } from '../../shared/protocol/tab-settings.ts'
import { Queue } from '../../shared/queue.ts'
import { Capture } from './capture/capture.ts'
import type { Exchange } from './capture/exchange.ts'
import { TrafficLog } from './capture/traffic-log.ts'
import { HeldCall } from './control/held-call.ts'
import { besideDebugger, Interception } from './control/interception.ts'
import { MissedRequests } from './control/missed-requests.ts'
import { PausedRequests } from './control/paused-request.ts'
import type { RuleContext } from './control/rule-kinds.ts'
import { holdPatterns, type Rule, Rules } from './control/rules.ts'
import { Downloads } from './downloads.ts'
import { Detour } from './fallback/detour.ts'
import { OwnBroadcasts } from './own-broadcasts.ts'

const MAX_WARNINGS = 10
const networks = new WeakMap<Tab, Network>()

/** What a network needs of its browser context. */
export interface NetworkContext extends Pick<Tab, 'lease' | 'scope' | 'options'> {
  /** What each new tab starts with. */
  settings: TabSettings
}

export function networkOf(tab: Tab): Network {
  return networks.get(tab)!
}

/** The traffic of one context: its log, its rules and its downloads. `Net` and the page's methods are its faces. */
export class Network implements RuleContext {
  readonly log = new TrafficLog()
  readonly capture = new Capture(this.log)
  readonly downloads = new Downloads(this.log.changed)
  readonly rules = new Rules(() => void this.#sync().catch(this.fail))
  readonly scope: Scope
  readonly signal: AbortSignal
  /** By tab id. Closed ones stay, for the requests that they made. */
  readonly tabs = new Map<number, Tab>()
  readonly #broadcasts = new OwnBroadcasts(this.tabs, (message) => this.warn(message))
  readonly #warned = new Set<string>()
  readonly #interception = new Interception((message) => this.warn(message))
  readonly #detour: Detour
  readonly #missed: MissedRequests
  readonly #syncing = new Queue()

  constructor(readonly context: NetworkContext) {
    const { capture, log, rules } = this
    const fail = (error: unknown): void => this.fail(error)
    this.scope = context.scope
    this.signal = context.scope.signal
    setMaxListeners(0, this.signal)
    context.settings = { ...context.settings, net: { hold: [] } }
    const services = {
      capture,
      log,
      rules,
      fail,
      scope: this.scope,
      reachesWorkers: context.lease.browser.throwaway,
      warn: this.warn.bind(this),
      fetch: this.fetch.bind(this),
      explain: this.#explain.bind(this),
      intercept: this.intercept.bind(this),
      pauses: (tab: Tab) => this.#interception.covers(tab),
      openTabs: this.#openTabs.bind(this),
      sync: this.#sync.bind(this),
    }
    this.#detour = new Detour(services)
    this.#missed = new MissedRequests(services)
    capture.onHeld = (call) => {
      const held = new HeldCall(this.tabOf(call.first), call, services)
      held.serve().catch((error: unknown) => {
        held.orders.fail('net::ERR_FAILED')
        fail(error)
      })
    }
    this.downloads.on('repeated', ({ url }) =>
      this.warn(
        `${url} was asked for twice, to download it with no dialog. ${this.#remedy('Wait for the download before the step that starts it.')}`,
      ),
    )
    log.on('end', (exchange) => {
      if (!exchange.redirectedFrom && rules.list.length > 0) this.#missed.check(exchange).catch(fail)
    })
  }

  /** Follows a new tab, and puts the context's rules in force there. */
  async adopt(tab: Tab): Promise<void> {
    const { capture, downloads, log } = this
    this.tabs.set(tab.id, tab)
    networks.set(tab, this)
    const onReport = (payload: unknown, frame: number): void => {
      const { data: report } = pageReportSchema.safeParse(payload)
      if (report?.is === 'document') downloads.abandon(tab, frame)
      if (report?.is === 'download' || report?.is === 'downloadChunk' || report?.is === 'downloadEnd')
        downloads.report(tab, frame, report)
      else if (report?.is === 'broadcast' && !tab.lease.browser.throwaway)
        void this.#broadcasts.sift(tab, frame, report, () => {
          capture.fromPage(tab.id, frame, report)
          log.changed.notify()
        })
      else if (report) capture.fromPage(tab.id, frame, report)
    }
    for (const topic of ['net', 'net.held']) tab.onPageMessage(topic, onReport)
    tab.on('wire', ({ reports }) => reports.forEach((report) => capture.fromWire(tab.id, report)))
    const paused = new PausedRequests(tab, this)
    tab.on('paused', (request) => void paused.serve(request).catch(this.fail))
    tab.on('download', (report) => downloads.report(tab, -1, report))
    tab.on('saved', (file) => void downloads.collect(tab, file))
    tab.on('closed', () => capture.closeTab(tab.id))
    tab.on('closed', () => downloads.abandon(tab))
    for (const event of ['page', 'wire', 'download', 'closed'] as const) tab.on(event, () => log.changed.notify())
    if (this.rules.list.length > 0) await this.#sync()
    else if (this.#interception.isDue(tab, [])) await this.#syncing.run(() => this.#update(tab, false))
  }

  /** From now on, all tabs have the debugger if they may. It keeps the bodies that they get. */
  intercept(): Promise<void> {
    this.#interception.isWanted = true
    return this.#sync()
  }

  /** A file is coming. In a person's browser, only the debugger gets it with one request and no dialog. */
  async expectDownloads(): Promise<void> {
    if (this.#interception.expectsDownloads || this.context.lease.browser.throwaway) return
    this.#interception.expectsDownloads = true
    await this.#sync()
  }

  /** Whether the debugger was there when the request began. */
  isIntercepted(exchange: Exchange): boolean {
    return this.#interception.covers(this.tabOf(exchange), exchange.start)
  }

  tabOf({ tab }: { tab: number }): Tab {
    return this.tabs.get(tab)!
  }

  /** The latest rule decides first, unless it is added `beneath` some of the others. */
  async add(rule: Rule, replacing?: Rule, beneath?: (other: Rule) => boolean): Promise<void> {
    const others = this.rules.list.filter((other) => other !== replacing)
    const place = beneath ? others.findIndex(beneath) : -1
    this.rules.list = others.toSpliced(place < 0 ? others.length : place, 0, rule)
    try {
      await this.#sync()
      this.#missed.watch(rule)
    } catch (error) {
      await this.remove((other) => other === rule)
      throw error
    }
  }

  remove(which: (rule: Rule) => boolean): Promise<void> {
    this.rules.list = this.rules.list.filter((rule) => !which(rule))
    return this.#sync()
  }

  /** From the extension, with the profile's cookies. With `cached`, from the cache if it is there. */
  fetch(exchange: Exchange, request: FetchOrder, cached = false): Promise<Fetched> {
    const tab = [this.tabOf(exchange), ...this.#openTabs()].find(({ closed }) => !closed) ?? this.tabOf(exchange)
    return tab.send('net.fetch', { request, cached, timeout: tab.navigationTimeoutOf() })
  }

  /** A stub or a route that throws fails its test at the end. */
  readonly fail = (error: unknown): void => {
    if (this.signal.aborted || hasCode(error, 'PageClosed', 'TabNotOwned')) return
    if (error instanceof Error) redactor.error(error)
    this.scope.defer(() => Promise.reject(error as Error))
  }

  warn(message: string): void {
    if (this.signal.aborted || this.#warned.has(message) || this.#warned.size >= MAX_WARNINGS) return
    this.#warned.add(message)
    console.warn(`Ridealong: ${redactor.text(message)}`)
  }

  #openTabs(): Tab[] {
    return [...this.tabs.values()].filter(({ closed }) => !closed)
  }

  #explain(exchange: Exchange): string {
    const tab = this.tabOf(exchange)
    if (exchange.fromSharedWorker)
      return 'A shared worker has made it, which belongs to no tab. Route its script instead.'
    if (exchange.behindWorker) return "The site's service worker gets it first. Set `serviceWorkers: 'block'`."
    if (this.#interception.covers(tab)) return 'The browser cannot pause this kind of request. net.block() can stop it.'
    return this.#remedy('Use page.route(), which attaches the debugger.')
  }

  /** For something that has failed for want of the debugger. `advice` says how a spec asks for it in time. */
  #remedy(advice: string): string {
    if (!this.context.options.allowDebugger) return 'Only the debugger does better, and `allowDebugger` is false.'
    const isRefused = [...this.tabs.values()].some((tab) => !this.#interception.isPossible(tab))
    return isRefused ? 'Only the debugger does better, and it could not be attached.' : advice
  }

  /** Brings the tabs up to date, one change after another. Their other commands wait meanwhile. */
  #sync(): Promise<void> {
    const done = this.#syncing.run(() => this.#push())
    for (const tab of this.#openTabs()) tab.holdCommands(done)
    return done
  }

  async #push(): Promise<void> {
    if (this.signal.aborted) return
    // A new tab starts with this, until it is known whether the debugger takes it.
    const net = { ...this.context.settings.net, hold: holdPatterns(this.rules.list) }
    this.context.settings = { ...this.context.settings, net }
    await Promise.all(this.#openTabs().map((tab) => this.#update(tab)))
  }

  async #update(tab: Tab, withRules = true): Promise<void> {
    const rules = this.rules.of(tab.id)
    try {
      await this.#interception.update(tab, rules)
      if (!withRules) return
      const pauses = this.#interception.covers(tab)
      const [held, paused] = [false, true].map((is) => rules.filter((rule) => is === (pauses && !!rule.intercepts)))
      const net = { ...this.context.settings.net, hold: holdPatterns(held!), paused: holdPatterns(paused!) }
      const wire = pauses
        ? { rules: rules.flatMap(besideDebugger) }
        : await this.#detour.rulesFor(
            tab,
            rules.flatMap((rule) => rule.wire),
          )
      await Promise.all([
        tab.lease.send('net.rules', { tab: tab.id, ...wire }),
        tab.lease.send('tab.configure', { tab: tab.id, settings: { net } }),
      ])
    } catch (error) {
      if (!hasCode(error, 'TabNotOwned', 'PageClosed')) throw error
    }
  }
}
