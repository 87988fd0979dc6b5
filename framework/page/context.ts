import { randomUUID } from 'node:crypto'
import { Network } from '../net/network.ts'
import {
  Routing,
  TRAFFIC_EVENTS,
  type RouteFromHarOptions,
  type RouteHandler,
  type TrafficEvents,
} from '../net/playwright/routing.ts'
import type { Cookie, NewCookie, OriginStorage } from '../protocol/commands/profile.ts'
import { RidealongError } from '../protocol/errors.ts'
import type { TabSettings } from '../protocol/tab-settings.ts'
import { matchesText, toTextPattern } from '../protocol/text-pattern.ts'
import type { Scope } from '../steps/scope.ts'
import type { ConsoleMessage, WebError } from './console.ts'
import type { Dialog } from './dialogs.ts'
import { Emitter, type WaitForEventOptions } from './emitter.ts'
import { evaluate } from './evaluate.ts'
import type { Lease } from './lease.ts'
import { relayEvents } from './page-events.ts'
import type { PageOptions } from './page-options.ts'
import { Page } from './page.ts'
import { learnSecrets, writeStorageState, type StorageState } from './storage-state.ts'
import { Tab } from './tab.ts'
import { TARGET } from './target.ts'
import type { UrlMatch } from './urls.ts'

export interface ContextEvents extends TrafficEvents {
  console: ConsoleMessage
  dialog: Dialog
  page: Page
  weberror: WebError
}

const EVENT_NAMES = [
  'console',
  'dialog',
  'page',
  'weberror',
  ...TRAFFIC_EVENTS,
] as const satisfies (keyof ContextEvents)[]

/** The key under which a context keeps its `Pages`. */
export const PAGES: unique symbol = Symbol('pages')

/** The pages of one context, for the modules that have to be in each of them from its start. */
export class Pages {
  readonly open = new Set<Page>()
  /** What each new tab starts with. */
  settings: TabSettings = { core: true, dialogs: true, input: { clipboard: randomUUID() } }
  /** Called for each new page, before its first event, and awaited before the spec gets it. */
  readonly hooks = new Set<(page: Page, tab: Tab) => void | Promise<void>>()
  readonly network: Network
  readonly routing: Routing

  constructor(
    readonly context: BrowserContext,
    readonly lease: Lease,
    readonly scope: Scope,
    readonly options: PageOptions,
    readonly events: Emitter<ContextEvents>,
  ) {
    this.network = new Network(this)
    this.routing = new Routing(this.network, events)
    this.hooks.add((page, tab) => this.network.adopt(page, tab))
  }

  /** Makes a page of a tab that the extension has given to this client. */
  async adopt(id: number): Promise<Page> {
    const tab = new Tab(id, this.lease, this.scope, this.options)
    const page = new Page(tab, this.context, this.network)
    this.open.add(page)
    tab.on('closed', () => this.open.delete(page))
    relayEvents(page, tab, this.events)
    const ready = Promise.all([...this.hooks].map(async (hook) => hook(page, tab)))
    tab.follow()
    await ready
    if (this.scope.signal.aborted) await tab.close()
    this.events.emit('page', page)
    return page
  }

  /** Turns on hooks in the page's world, or changes their settings, in every page there is and will be. */
  async configure(settings: TabSettings): Promise<void> {
    this.settings = { ...this.settings, ...settings }
    await Promise.all([...this.open].map((page) => page[TARGET].tab.configure(settings)))
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.open].map((page) => page[TARGET].tab.close()))
    this.events.end(new RidealongError('PageClosed', 'the context is closed'))
    await this.lease.release()
  }
}

/** One browser profile, as far as a test uses it: its pages, and the cookies and storage that they share. */
export class BrowserContext {
  readonly #pages: Pages

  /** @internal */
  constructor(lease: Lease, scope: Scope, options: PageOptions) {
    this.#pages = new Pages(this, lease, scope, options, new Emitter<ContextEvents>(scope, EVENT_NAMES))
  }

  /** @internal */
  get [PAGES](): Pages {
    return this.#pages
  }

  pages(): Page[] {
    return [...this.#pages.open]
  }

  newPage(): Promise<Page> {
    const { scope, lease, settings, options } = this.#pages
    return scope.step('open a page', async () => {
      const { tab } = await lease.send('tab.open', {
        viewport: options.viewport,
        allowOrigins: options.allowOrigins,
        settings,
      })
      return this.#pages.adopt(tab)
    })
  }

  /** In an attached browser, only the cookies of sites that this run has opened. */
  cookies(urls?: string | string[]): Promise<Cookie[]> {
    return this.#pages.scope.step('read cookies', async () => {
      const cookies = await this.#pages.lease.send('profile.cookies', {
        urls: urls === undefined ? undefined : [urls].flat(),
      })
      learnSecrets({ cookies })
      return cookies
    })
  }

  /** Refused in an attached browser. */
  addCookies(cookies: NewCookie[]): Promise<void> {
    learnSecrets({ cookies })
    return this.#pages.scope.step('add cookies', () => this.#pages.lease.send('profile.addCookies', { cookies }))
  }

  /** Refused in an attached browser. */
  clearCookies(
    filter: { name?: string | RegExp; domain?: string | RegExp; path?: string | RegExp } = {},
  ): Promise<void> {
    const fits = (cookie: Cookie): boolean =>
      (['name', 'domain', 'path'] as const).every((key) => {
        const wanted = filter[key]
        return wanted === undefined || matchesText(cookie[key], toTextPattern(wanted, { whole: true }))
      })
    return this.#pages.scope.step('clear cookies', async () =>
      this.#pages.lease.send('profile.removeCookies', { cookies: (await this.cookies()).filter(fits) }),
    )
  }

  /** The cookies, and the localStorage of the origins that the open pages show. */
  storageState({ path }: { path?: string } = {}): Promise<StorageState> {
    return this.#pages.scope.step('read the storage state', async () => {
      const origins = new Map<string, OriginStorage>()
      for (const { tab } of this.pages().map((page) => page[TARGET])) {
        if (!tab.url.startsWith('http')) continue
        const source =
          '({ origin, localStorage: Object.entries(localStorage).map(([name, value]) => ({ name, value })) })'
        const storage = await evaluate<OriginStorage>(
          tab,
          { title: 'read localStorage', timeout: tab.timeoutOf() },
          source,
          undefined,
        )
        if (storage.localStorage.length > 0) origins.set(storage.origin, storage)
      }
      const state = { cookies: await this.cookies(), origins: [...origins.values()] }
      learnSecrets(state)
      if (path !== undefined) await writeStorageState(path, state)
      return state
    })
  }

  route(url: UrlMatch, handler: RouteHandler, options?: { times?: number }): Promise<void> {
    return this.#pages.routing.route(url, handler, options)
  }

  unroute(url: UrlMatch, handler?: RouteHandler): Promise<void> {
    return this.#pages.routing.unroute(url, handler)
  }

  unrouteAll(_options?: { behavior?: 'wait' | 'ignoreErrors' | 'default' }): Promise<void> {
    return this.#pages.routing.unroute()
  }

  routeFromHAR(path: string, options?: RouteFromHarOptions): Promise<void> {
    return this.#pages.routing.routeFromHar(path, options)
  }

  setExtraHTTPHeaders(headers: Record<string, string>): Promise<void> {
    return this.#pages.routing.setExtraHeaders(headers)
  }

  waitForEvent<E extends keyof ContextEvents>(
    event: E,
    options?: WaitForEventOptions<ContextEvents[E]>,
  ): Promise<ContextEvents[E]> {
    return this.#pages.events.waitFor(event, options)
  }

  on<E extends keyof ContextEvents>(event: E, listener: (value: ContextEvents[E]) => unknown): this {
    this.#pages.events.add(event, listener)
    return this
  }

  once<E extends keyof ContextEvents>(event: E, listener: (value: ContextEvents[E]) => unknown): this {
    this.#pages.events.add(event, listener, true)
    return this
  }

  off<E extends keyof ContextEvents>(event: E, listener: (value: ContextEvents[E]) => unknown): this {
    this.#pages.events.remove(event, listener)
    return this
  }

  /** Closes its pages. It happens by itself when the test ends. */
  close(): Promise<void> {
    return this.#pages.scope.step('close the context', () => this.#pages.close())
  }
}
