import type { Scope } from '../../../core/steps/scope.ts'
import type { Tab } from '../../../driver/tab/tab.ts'
import type { WireRule } from '../../../shared/protocol/net/wire.ts'
import type { Exchange } from '../capture/exchange.ts'
import { type DivertedServices, serveDiverted } from './diverted-request.ts'
import { Gateway } from './gateway.ts'

export interface DetourServices extends Omit<DivertedServices, 'during'> {
  scope: Scope
  openTabs(): Tab[]
  /** Has each tab's rules sent again. */
  sync(): Promise<void>
}

/** For a tab with no debugger: the browser's rules send what no hook can hold to a server of ours on loopback. */
export class Detour {
  /** The rules that take a request on from the gateway, while it lasts. */
  readonly #passing = new Map<Exchange, WireRule[]>()
  #gateway: Promise<Gateway> | undefined

  constructor(private readonly services: DetourServices) {
    services.log.on('end', (exchange) => {
      if (this.#passing.delete(exchange)) services.sync().catch(services.fail)
    })
  }

  /** What the browser has to do for a tab with these rules. */
  async rulesFor(tab: Tab, wire: WireRule[]): Promise<{ rules: WireRule[]; gateway?: string }> {
    if (wire.some(({ action }) => action === 'divert')) this.#gateway ??= this.#start()
    const gateway = (await this.#gateway)?.host
    const passing = [...this.#passing].flatMap(([exchange, rules]) => (exchange.tab === tab.id ? rules : []))
    return { rules: [...wire, ...passing], gateway }
  }

  async #start(): Promise<Gateway> {
    const { scope, sync } = this.services
    const during = (exchange: Exchange, rules: WireRule[]): Promise<void> => {
      this.#passing.set(exchange, rules)
      return sync()
    }
    const services = { ...this.services, during }
    const gateway = await Gateway.start((url, request, response) => serveDiverted(services, url, request, response))
    if (scope.signal.aborted) gateway.close()
    else scope.defer(() => this.#stop(gateway))
    return gateway
  }

  /** No page will have a mirror's origin again, so what was stored under it would stay in the profile for good. */
  async #stop(gateway: Gateway): Promise<void> {
    const tab = this.services.openTabs().find(({ lease }) => !lease.browser.throwaway)
    for (const url of gateway.wipeUrls) {
      // Only a navigation reaches a site's own storage. This one has no content, which counts as failing.
      await Promise.allSettled([tab?.send('tab.goto', { url, waitUntil: 'commit', timeout: 2000 })])
    }
    gateway.close()
  }
}
