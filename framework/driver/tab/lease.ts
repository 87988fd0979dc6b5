import { extensionVersion } from '../../core/files/package-files.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { ContentMethod, Params, Result, WireParams, WorkerMethod } from '../../shared/protocol/commands/index.ts'
import type { BrowserInfo } from '../../shared/protocol/messages.ts'
import { browserGone } from '../hub/browser-peer.ts'
import type { HubClient, HubNotice } from '../hub/client.ts'

export interface TabListener {
  event(name: string, data: unknown): void
  lost(error: RidealongError): void
}

let ownVersion: string | undefined

function versionProblem({ profile, version }: BrowserInfo): RidealongError | undefined {
  ownVersion ??= extensionVersion()
  if (version === ownVersion) return undefined
  return new RidealongError(
    'VersionMismatch',
    `the extension in profile "${profile}" is version ${version}, and this project needs ${ownVersion}`,
    'Run `ridealong setup` in this project. The extension then reloads itself.',
  )
}

/** The use of one browser profile, from a hub. */
export class Lease {
  readonly #tabs = new Map<number, TabListener>()
  /** A tab's first events come before the answer that names it. */
  readonly #early = new Map<number, [string, unknown][]>()
  #lost: RidealongError | undefined

  static async acquire(hub: HubClient, { profile, ignoreHTTPSErrors, proxy }: Params<'hub.acquire'>): Promise<Lease> {
    const lease = new Lease(hub, await hub.call('hub.acquire', { profile, ignoreHTTPSErrors, proxy }))
    const problem = versionProblem(lease.browser)
    if (!problem) return lease
    await lease.release()
    throw problem
  }

  private constructor(
    readonly hub: HubClient,
    readonly browser: BrowserInfo,
  ) {
    hub.listeners.add(this.#onMessage)
  }

  send<M extends WorkerMethod | ContentMethod>(method: M, params: WireParams<M>): Promise<Result<M>> {
    if (this.#lost) return Promise.reject(new RidealongError(this.#lost.code, this.#lost.message))
    return this.hub.request(method, params, this.browser.id) as Promise<Result<M>>
  }

  /** Gives `listener` the tab's events, beginning with those that have come already. */
  subscribe(tab: number, listener: TabListener): void {
    this.#tabs.set(tab, listener)
    for (const [name, data] of this.#early.get(tab) ?? []) listener.event(name, data)
    this.#early.delete(tab)
  }

  async release(): Promise<void> {
    if (!this.hub.listeners.delete(this.#onMessage) || !this.hub.connected) return
    await Promise.allSettled([this.hub.call('hub.release', { browser: this.browser.id })])
  }

  readonly #onMessage = (notice: HubNotice): void => {
    if ('event' in notice) {
      if (notice.browser !== this.browser.id) return
      const listener = this.#tabs.get(notice.tab)
      const early = this.#early.get(notice.tab) ?? []
      if (listener) listener.event(notice.event, notice.data)
      // Beyond a few, they are for a tab of another lease on the same profile.
      else if (early.length < 500) this.#early.set(notice.tab, [...early, [notice.event, notice.data]])
    } else if ('hubGone' in notice || notice.browserGone === this.browser.id) {
      this.#lost = 'hubGone' in notice ? notice.hubGone : browserGone()
      for (const listener of this.#tabs.values()) listener.lost(this.#lost)
    }
  }
}
