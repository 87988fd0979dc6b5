import { setTimeout as sleep } from 'node:timers/promises'
import type { Network } from '../net/network.ts'
import type { Request, Response } from '../net/playwright/request.ts'
import {
  Routing,
  TRAFFIC_EVENTS,
  type RouteFromHarOptions,
  type RouteHandler,
  type TrafficEvents,
  type Wanted,
} from '../net/playwright/routing.ts'
import type { LoadState } from '../protocol/commands/tab.ts'
import type { PageScreenshotOptions } from '../screenshot/options.ts'
import { screenshot } from '../screenshot/take.ts'
import { ASSERTABLE } from '../steps/assertable.ts'
import type { Size } from '../tree/node.ts'
import type { ConsoleMessage } from './console.ts'
import type { BrowserContext } from './context.ts'
import type { Dialog } from './dialogs.ts'
import { Emitter, type WaitForEventOptions } from './emitter.ts'
import { evaluate, type PageFunction } from './evaluate.ts'
import type { Frame } from './frame.ts'
import { Frames, type FrameSelector } from './frames.ts'
import { bindingOf, type Binding, type InitScript, type Injections } from './injections.ts'
import { FileChooser } from './input/file-chooser.ts'
import { Keyboard } from './input/keyboard.ts'
import { Mouse } from './input/mouse.ts'
import type { Locator } from './locator.ts'
import { close, goto, traverse, type NavigationResponse } from './navigation.ts'
import type { TimeoutOptions } from './page-options.ts'
import { SelectorMethods } from './playwright/selector-methods.ts'
import { nameCaptchasInFailures } from './reading/captchas.ts'
import { dismissOverlays, type Dismissal, type DismissOptions } from './reading/overlays.ts'
import { pause, type PauseOptions } from './reading/pause.ts'
import { readPage, type PageReading } from './reading/read.ts'
import { recon, type Recon, type ReconOptions } from './reading/recon.ts'
import { waitForStable, type StableOptions } from './reading/stability.ts'
import { tree, type TreeOptions } from './reading/tree.ts'
import { TOP_FRAME, type Tab } from './tab.ts'
import { addScriptTag, addStyleTag, type ScriptTagOptions, type TagOptions } from './tags.ts'
import { Target, TARGET } from './target.ts'
import type { UrlMatch } from './urls.ts'
import { waitForFunction, type FunctionResult, type WaitForFunctionOptions } from './wait-for-function.ts'
import { waitForLoadState, waitForNavigation, waitForUrl, type NavigationOptions, type WaitUntil } from './waits.ts'

export interface PageEvents extends TrafficEvents {
  close: Page
  console: ConsoleMessage
  dialog: Dialog
  domcontentloaded: Page
  filechooser: FileChooser<Page>
  frameattached: Frame
  framedetached: Frame
  framenavigated: Frame
  load: Page
  pageerror: Error
  popup: Page
}

const EVENT_NAMES = [
  'close',
  'console',
  'dialog',
  'domcontentloaded',
  'filechooser',
  'frameattached',
  'framedetached',
  'framenavigated',
  'load',
  'pageerror',
  ...TRAFFIC_EVENTS,
  'popup',
] as const satisfies (keyof PageEvents)[]

/** The key under which a page keeps its emitter. */
export const EVENTS: unique symbol = Symbol('events')
/** The key under which a page keeps its frames. */
export const FRAMES: unique symbol = Symbol('frames')

/** One page, in a window of its own. It has Playwright's names and meaning. */
export class Page extends SelectorMethods {
  readonly keyboard: Keyboard
  readonly mouse: Mouse
  readonly #tab: Tab
  readonly #context: BrowserContext
  readonly #events: Emitter<PageEvents>
  readonly #injections: Injections
  readonly #opener: Page | undefined
  /** @internal */
  readonly [FRAMES]: Frames

  /** @internal */
  constructor(tab: Tab, context: BrowserContext, network: Network, injections: Injections, opener?: Page) {
    super(new Target(tab, []))
    this.#tab = tab
    tab.page = this
    this.#context = context
    this.keyboard = new Keyboard(tab)
    this.mouse = new Mouse(tab)
    this.#events = new Emitter<PageEvents>(tab.scope, EVENT_NAMES)
    tab.routing = new Routing(network, this.#events, tab.id)
    nameCaptchasInFailures(this[TARGET])
    this.#injections = injections
    this.#opener = opener
    this[FRAMES] = new Frames(this, tab, (event, frame) => this.#events.emit(event, frame))

    let reported: LoadState = 'load'
    tab.on('frame', ({ frame, state }) => {
      if (frame === TOP_FRAME && state !== reported && (reported = state) !== 'commit')
        this.#events.emit(reported, this)
    })
    tab.on('fileChooser', (opened) => this.#events.emit('filechooser', new FileChooser<Page>(this, tab, opened)))
    tab.on('closed', () => {
      this.#events.emit('close', this)
      this.#events.end(tab.closed!)
    })
  }

  /** @internal */
  get [ASSERTABLE](): Target {
    return this[TARGET]
  }

  /** @internal */
  get [EVENTS](): Emitter<PageEvents> {
    return this.#events
  }

  context(): BrowserContext {
    return this.#context
  }

  /** The page that opened this one, while that is open. */
  opener(): Promise<Page | null> {
    return Promise.resolve(this.#opener && !this.#opener.isClosed() ? this.#opener : null)
  }

  mainFrame(): Frame {
    return this[FRAMES].byId(TOP_FRAME)!
  }

  frames(): Frame[] {
    return this[FRAMES].all()
  }

  frame(selector: FrameSelector): Frame | null {
    return this[FRAMES].find(selector)
  }

  /** Runs before the page's own scripts, in each document to come. */
  addInitScript<Arg>(script: InitScript<Arg>, arg?: Arg): Promise<void> {
    return this.#step('add an init script', () => this.#injections.addScript(script, arg))
  }

  exposeFunction(name: string, callback: (...args: never[]) => unknown): Promise<void> {
    return this.exposeBinding(name, bindingOf(callback))
  }

  exposeBinding(name: string, callback: Binding): Promise<void> {
    return this.#step(`expose ${name}`, () => this.#injections.expose(name, callback))
  }

  addScriptTag(options: ScriptTagOptions): Promise<void> {
    return addScriptTag(this[TARGET], options)
  }

  addStyleTag(options: TagOptions): Promise<void> {
    return addStyleTag(this[TARGET], options)
  }

  goto(url: string, options?: NavigationOptions): Promise<NavigationResponse | null> {
    return this.#step(`go to ${url}`, () => goto(this.#tab, url, options))
  }

  reload(options?: NavigationOptions): Promise<NavigationResponse | null> {
    return this.#step('reload', () => traverse(this.#tab, 0, options))
  }

  goBack(options?: NavigationOptions): Promise<NavigationResponse | null> {
    return this.#step('go back', () => traverse(this.#tab, -1, options))
  }

  goForward(options?: NavigationOptions): Promise<NavigationResponse | null> {
    return this.#step('go forward', () => traverse(this.#tab, 1, options))
  }

  url(): string {
    return this.#tab.url
  }

  title(): Promise<string> {
    return this[TARGET].read('read the title of', { read: 'document', part: 'title' })
  }

  content(): Promise<string> {
    return this[TARGET].read('read the HTML of', { read: 'document', part: 'html' })
  }

  async setContent(html: string, options?: NavigationOptions): Promise<void> {
    const verb = 'set the content of'
    const timeout = this.#tab.navigationTimeoutOf(options)
    await this[TARGET].step(verb, () =>
      this[TARGET].send(verb, 'world.call', { name: 'setContent', args: html }, { timeout }),
    )
  }

  evaluate<R, Arg = undefined>(run: PageFunction<[Arg], R>, arg?: Arg): Promise<R> {
    return this.#step('evaluate', () =>
      evaluate(this.#tab, { title: 'evaluate', timeout: this.#tab.timeoutOf() }, run, arg),
    )
  }

  /** The accessibility tree as YAML, through frames. `locator('aria-ref=e5')` finds the element with a ref. */
  tree(options?: TreeOptions): Promise<string> {
    return tree(this[TARGET], options)
  }

  /** The element with a ref of `tree()`, such as `e5`. */
  getByRef(ref: string): Locator {
    return this.locator(`aria-ref=${ref}`)
  }

  /** What the page has: its headings, links, forms, overlays and captchas, and a locator for each control. */
  recon(options?: ReconOptions): Promise<Recon> {
    return recon(this[TARGET], options)
  }

  /** What the page says: its sections, its tables as rows, and its notifications. */
  read(options?: TimeoutOptions): Promise<PageReading> {
    return readPage(this[TARGET], options)
  }

  /** Closes the banners and dialogs that are over the page now. It declines consent where it can. */
  dismissOverlays(options?: DismissOptions): Promise<Dismissal> {
    return dismissOverlays(this[TARGET], options)
  }

  /** Waits until the page has loaded and stopped changing. */
  waitForStable(options?: StableOptions): Promise<void> {
    return waitForStable(this[TARGET], options)
  }

  /** Leaves the page to a person, as for a captcha, until they press Resume on it. */
  pause(options?: PauseOptions): Promise<void> {
    return pause(this[TARGET], options)
  }

  waitForURL(url: UrlMatch, options?: NavigationOptions): Promise<void> {
    return this.#step('wait for the URL', () => waitForUrl(this.#tab, url, options))
  }

  waitForLoadState(state?: WaitUntil, options?: TimeoutOptions): Promise<void> {
    return this.#step('wait for the page to load', () => waitForLoadState(this.#tab, state, options))
  }

  route(url: UrlMatch, handler: RouteHandler, options?: { times?: number }): Promise<void> {
    return this.#tab.routing.route(url, handler, options)
  }

  unroute(url: UrlMatch, handler?: RouteHandler): Promise<void> {
    return this.#tab.routing.unroute(url, handler)
  }

  unrouteAll(_options?: { behavior?: 'wait' | 'ignoreErrors' | 'default' }): Promise<void> {
    return this.#tab.routing.unroute()
  }

  routeFromHAR(path: string, options?: RouteFromHarOptions): Promise<void> {
    return this.#tab.routing.routeFromHar(path, options)
  }

  setExtraHTTPHeaders(headers: Record<string, string>): Promise<void> {
    return this.#tab.routing.setExtraHeaders(headers)
  }

  waitForRequest(request: Wanted<Request>, options?: TimeoutOptions): Promise<Request> {
    return this.#tab.routing.waitFor('request', request, options)
  }

  waitForResponse(response: Wanted<Response>, options?: TimeoutOptions): Promise<Response> {
    return this.#tab.routing.waitFor('response', response, options)
  }

  /** Racy, as in Playwright: start it before the action, or better use `waitForURL`. */
  waitForNavigation(options?: NavigationOptions & { url?: UrlMatch }): Promise<null> {
    return this.#step('wait for a navigation', () => waitForNavigation(this.#tab, options))
  }

  waitForFunction<R, Arg = undefined>(
    run: PageFunction<[Arg], R>,
    arg?: Arg,
    options?: WaitForFunctionOptions,
  ): Promise<FunctionResult<R>> {
    return this.#step('wait for a function', () => waitForFunction(this[TARGET], run, arg, options))
  }

  waitForTimeout(timeout: number): Promise<void> {
    return this.#step(`wait ${timeout} ms`, () => sleep(timeout))
  }

  /** Does nothing: every page behaves as if it were in front, and none takes the user's focus. */
  async bringToFront(): Promise<void> {}

  waitForEvent<E extends keyof PageEvents>(
    event: E,
    options?: WaitForEventOptions<PageEvents[E]>,
  ): Promise<PageEvents[E]> {
    // A popup comes with its first page.
    const timeout = event === 'popup' ? this.#tab.navigationTimeoutOf() : this.#tab.defaultTimeout
    return this.#events.waitFor(event, options, timeout)
  }

  on<E extends keyof PageEvents>(event: E, listener: (value: PageEvents[E]) => unknown): this {
    this.#events.add(event, listener)
    return this
  }

  declare addListener: this['on']
  declare removeListener: this['off']

  static {
    Object.assign(this.prototype, { addListener: this.prototype.on, removeListener: this.prototype.off })
  }

  once<E extends keyof PageEvents>(event: E, listener: (value: PageEvents[E]) => unknown): this {
    this.#events.add(event, listener, true)
    return this
  }

  off<E extends keyof PageEvents>(event: E, listener: (value: PageEvents[E]) => unknown): this {
    this.#events.remove(event, listener)
    return this
  }

  screenshot(options?: PageScreenshotOptions): Promise<Buffer> {
    return screenshot(this[TARGET], options)
  }

  viewportSize(): Size {
    return this.#tab.options.viewport
  }

  setViewportSize(size: Size): Promise<void> {
    return this.#step('set the viewport', async () => {
      const viewport = await this.#tab.send('tab.resize', { viewport: size })
      this.#tab.options = { ...this.#tab.options, viewport }
    })
  }

  setDefaultTimeout(timeout: number): void {
    this.#tab.defaultTimeout = timeout
  }

  setDefaultNavigationTimeout(timeout: number): void {
    this.#tab.defaultNavigationTimeout = timeout
  }

  isClosed(): boolean {
    return this.#tab.closed !== undefined
  }

  /** With `runBeforeUnload` the page may object, and stays open if its dialog is dismissed. */
  close({ runBeforeUnload = false }: { runBeforeUnload?: boolean; reason?: string } = {}): Promise<void> {
    return this.#step('close the page', () => close(this.#tab, runBeforeUnload))
  }

  #step<T>(title: string, body: () => Promise<T>): Promise<T> {
    return this.#tab.scope.step(title, body)
  }
}
