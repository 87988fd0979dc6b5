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
import { NAVIGATION_STEPS } from '../protocol/commands/tab.ts'
import { RidealongError } from '../protocol/errors.ts'
import type { TabSettings } from '../protocol/tab-settings.ts'
import { matchesText, toTextPattern } from '../protocol/text-pattern.ts'
import type { Scope } from '../steps/scope.ts'
import type { Size } from '../tree/node.ts'
import type { ConsoleMessage, WebError } from './console.ts'
import type { Dialog } from './dialogs.ts'
import { Emitter, type WaitForEventOptions } from './emitter.ts'
import { evaluate } from './evaluate.ts'
import { bindingOf, Injections, type Binding, type InitScript } from './injections.ts'
import type { Lease } from './lease.ts'
import { relayEvents } from './page-events.ts'
import type { PageOptions } from './page-options.ts'
import { FRAMES, Page } from './page.ts'
import { refuseOptions } from './playwright/refusal.ts'
import { followPopups } from './popups.ts'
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

/** How a page comes to be, if not as a blank one that the spec asks for. */
interface Birth {
  opener?: Page
  viewport?: Size
  /** Runs once the hooks are in the tab, and before the spec gets the page. */
  start?(tab: Tab): Promise<unknown>
}

/** The key under which a context keeps its `Pages`. */
export const PAGES: unique symbol = Symbol('pages')

/** The pages of one context, for the modules that have to be in each of them from its start. */
export class Pages {
  readonly open = new Set<Page>()
  readonly injections = new Injections()
  closing = false
  /** The windows that have been asked for and are not pages yet. */
  readonly #opening = new Set<Promise<unknown>>()
  /** Its window is the one that a launched browser may keep for the next test. */
  #first: Page | undefined
  /** What each new tab starts with. */
  settings: TabSettings = { core: true, covered: true, dialogs: true, popups: true, input: { clipboard: randomUUID() } }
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
    this.hooks.add((page, tab) => this.network.adopt(page, tab, (id) => page[FRAMES].byId(id) ?? page.mainFrame()))
  }

  async openPage(birth: Birth = {}): Promise<Page> {
    const { viewport = this.options.viewport } = birth
    const opening = this.lease.send('tab.open', {
      viewport,
      allowOrigins: this.options.allowOrigins,
      settings: this.settings,
    })
    this.#opening.add(opening)
    const { tab } = await opening
    this.#opening.delete(opening)
    return this.adopt(tab, birth)
  }

  /** Makes a page of a tab that the extension has given to this client. */
  async adopt(id: number, { opener, viewport = this.options.viewport, start }: Birth = {}): Promise<Page> {
    const tab = new Tab(id, this.lease, this.scope, { ...this.options, viewport })
    tab.opener = opener?.[TARGET].tab.id
    const injections = new Injections(this.injections)
    const page = new Page(tab, this.context, this.network, injections, opener)
    this.open.add(page)
    this.#first ??= page
    tab.on('closed', () => this.open.delete(page))
    relayEvents(page, tab, this.events)
    followPopups(this, page, tab)
    const ready = Promise.all([
      injections.attach(tab, (frame) => ({
        context: this.context,
        page,
        frame: page[FRAMES].byId(frame) ?? page.mainFrame(),
      })),
      ...[...this.hooks].map(async (hook) => hook(page, tab)),
    ])
    tab.follow()
    await ready
    if (this.scope.signal.aborted) await tab.close()
    else await start?.(tab)
    this.events.emit('page', page)
    return page
  }

  /** Turns on hooks in the page's world, or changes their settings, in every page there is and will be. */
  async configure(settings: TabSettings): Promise<void> {
    this.settings = { ...this.settings, ...settings }
    await Promise.all([...this.open].map((page) => page[TARGET].tab.configure(settings)))
  }

  async close(): Promise<void> {
    this.closing = true
    await Promise.allSettled(this.#opening)
    await Promise.allSettled([...this.open].map((page) => page[TARGET].tab.close(page === this.#first)))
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
    return this.#pages.scope.step('open a page', () => this.#pages.openPage())
  }

  /** Runs before the page's own scripts, in each document to come of each page. */
  addInitScript<Arg>(script: InitScript<Arg>, arg?: Arg): Promise<void> {
    return this.#pages.scope.step('add an init script', () => this.#pages.injections.addScript(script, arg))
  }

  exposeFunction(name: string, callback: (...args: never[]) => unknown): Promise<void> {
    return this.exposeBinding(name, bindingOf(callback))
  }

  exposeBinding(name: string, callback: Binding): Promise<void> {
    return this.#pages.scope.step(`expose ${name}`, () => this.#pages.injections.expose(name, callback))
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
  storageState({ path, ...more }: { path?: string } = {}): Promise<StorageState> {
    return this.#pages.scope.step('read the storage state', async () => {
      const signInAnew = 'Only cookies and localStorage are saved. Sign in from a beforeEach, or attach.'
      refuseOptions(more, { credentials: signInAnew, indexedDB: signInAnew, opfs: signInAnew })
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
    const { events, scope } = this.#pages
    return events.waitFor(event, options, event === 'page' ? NAVIGATION_STEPS * scope.timeout : undefined)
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
