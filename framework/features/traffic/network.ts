import { setMaxListeners } from 'node:events'
import { redactor } from '../../core/secrets/redactor.ts'
import type { Scope } from '../../core/steps/scope.ts'
import type { Tab } from '../../driver/tab/tab.ts'
import { hasCode } from '../../shared/errors.ts'
import type { FetchOrder } from '../../shared/protocol/net/orders.ts'
import { type Fetched, pageReportSchema } from '../../shared/protocol/net/page-reports.ts'
import type { WireRule } from '../../shared/protocol/net/wire.ts'
import type { TabSettings } from '../../shared/protocol/tab-settings.ts'
import { Queue } from '../../shared/queue.ts'
import { Capture } from './capture/capture.ts'
import type { Exchange } from './capture/exchange.ts'
import { TrafficLog } from './capture/traffic-log.ts'
import { serveDiverted } from './control/diverted-request.ts'
import { Gateway } from './control/gateway.ts'
import { HeldCall } from './control/held-call.ts'
import type { RuleContext } from './control/rule-kinds.ts'
import { RuleWarnings } from './control/rule-warnings.ts'
import { type Rule, Rules } from './control/rules.ts'
import { Downloads } from './downloads.ts'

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
  readonly #passing = new Map<Exchange, WireRule[]>()
  readonly #warned = new Set<string>()
  readonly #ruleWarnings: RuleWarnings
  #gateway: Promise<Gateway> | undefined
  readonly #syncing = new Queue()

  constructor(readonly context: NetworkContext) {
    this.scope = context.scope
    this.signal = context.scope.signal
    this.#ruleWarnings = new RuleWarnings(this.rules, context.lease.browser.throwaway, (message) => this.warn(message))
    setMaxListeners(0, this.signal)
    context.settings = { ...context.settings, net: { hold: [] } }
    this.capture.onHeld = (call) => {
      const held = new HeldCall(this.tabOf(call.first), call, this.capture, this.rules, this.fetch.bind(this))
      held.serve().catch((error: unknown) => {
        held.fail('net::ERR_FAILED')
        this.fail(error)
      })
    }
    this.log.on('end', (exchange) => this.#ended(exchange))
  }

  /** Follows a new tab, and puts the context's rules in force there. */
  async adopt(tab: Tab): Promise<void> {
    const { capture, downloads, log } = this
    this.tabs.set(tab.id, tab)
    networks.set(tab, this)
    const onReport = (payload: unknown, frame: number): void => {
      const { data: report } = pageReportSchema.safeParse(payload)
      if (report?.is === 'download' || report?.is === 'downloadChunk' || report?.is === 'downloadEnd')
        downloads.report(tab, frame, report)
      else if (report) capture.fromPage(tab.id, frame, report)
    }
    for (const topic of ['net', 'net.held']) tab.onPageMessage(topic, onReport)
    tab.on('wire', ({ reports }) => reports.forEach((report) => capture.fromWire(tab.id, report)))
    tab.on('download', (report) => downloads.report(tab, -1, report))
    tab.on('saved', (file) => void downloads.collect(tab, file))
    tab.on('closed', () => capture.closeTab(tab.id))
    for (const event of ['page', 'wire', 'download', 'closed'] as const) tab.on(event, () => log.changed.notify())
    if (this.rules.list.length > 0) await this.#sync()
  }

  tabOf({ tab }: { tab: number }): Tab {
    return this.tabs.get(tab)!
  }

  async add(rule: Rule, replacing?: Rule): Promise<void> {
    this.rules.list = [...this.rules.list.filter((other) => other !== replacing), rule]
    try {
      await this.#sync()
      this.#ruleWarnings.watch(rule)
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

  #ended(exchange: Exchange): void {
    if (this.#passing.delete(exchange)) this.#sync().catch(this.fail)
    if (!exchange.redirectedFrom) this.#ruleWarnings.check(exchange)
  }

  /** Brings the tabs up to date, one change after another. Their other commands wait meanwhile. */
  #sync(): Promise<void> {
    const done = this.#syncing.run(() => this.#push())
    for (const tab of this.#openTabs()) tab.holdCommands(done)
    return done
  }

  async #push(): Promise<void> {
    if (this.signal.aborted) return
    const diverts = this.rules.list.some(({ wire }) => wire.some(({ action }) => action === 'divert'))
    const gateway = (await (diverts ? (this.#gateway ??= this.#startGateway()) : this.#gateway))?.host
    const net = { ...this.context.settings.net, hold: this.rules.holds }
    this.context.settings = { ...this.context.settings, net }
    const update = async ({ id: tab, lease }: Tab): Promise<void> => {
      const passing = [...this.#passing].flatMap(([exchange, rules]) => (exchange.tab === tab ? rules : []))
      const rules = [...this.rules.of(tab).flatMap(({ wire }) => wire), ...passing]
      try {
        await Promise.all([
          lease.send('net.rules', { tab, rules, gateway }),
          lease.send('tab.configure', { tab, settings: { net } }),
        ])
      } catch (error) {
        if (!hasCode(error, 'TabNotOwned')) throw error
      }
    }
    await Promise.all(this.#openTabs().map(update))
  }

  async #startGateway(): Promise<Gateway> {
    const during = (exchange: Exchange, rules: WireRule[]): Promise<void> => {
      this.#passing.set(exchange, rules)
      return this.#sync()
    }
    const services = { log: this.log, rules: this.rules, fail: this.fail, fetch: this.fetch.bind(this), during }
    const gateway = await Gateway.start((url, request, response) => serveDiverted(services, url, request, response))
    if (this.signal.aborted) gateway.close()
    else this.scope.defer(() => this.#stopGateway(gateway))
    return gateway
  }

  /** No page will have a mirror's origin again, so what was stored under it would stay in the profile for good. */
  async #stopGateway(gateway: Gateway): Promise<void> {
    const [tab] = this.#openTabs()
    for (const url of this.context.lease.browser.throwaway ? [] : gateway.wipeUrls) {
      // Only a navigation reaches a site's own storage. This one has no content, which counts as failing.
      await Promise.allSettled([tab?.send('tab.goto', { url, waitUntil: 'commit', timeout: 2000 })])
    }
    gateway.close()
  }
}
