import { hasReached } from '../protocol/commands/tab.ts'
import { RidealongError } from '../protocol/errors.ts'
import { evaluate, type PageFunction } from './evaluate.ts'
import type { Frames } from './frames.ts'
import { goto, type NavigationResponse } from './navigation.ts'
import type { TimeoutOptions } from './page-options.ts'
import type { Page } from './page.ts'
import { SelectorMethods } from './playwright/selector-methods.ts'
import { TOP_FRAME, type FrameInfo, type Tab } from './tab.ts'
import { addScriptTag, addStyleTag, type ScriptTagOptions, type TagOptions } from './tags.ts'
import { Target, TARGET } from './target.ts'
import { describeUrlMatch, matchesUrl, resolveUrl, type UrlMatch } from './urls.ts'
import { waitForFunction, type FunctionResult, type WaitForFunctionOptions } from './wait-for-function.ts'
import { loadStateOf, timedOut, type NavigationOptions, type WaitUntil } from './waits.ts'

/** What is known of one frame. It outlasts the frame. */
export interface FrameRecord extends FrameInfo {
  id: number
  name: string
  detached: boolean
  /** How often it has changed its document or its URL. */
  moves: number
}

/** The page's top frame or one of its iframes, through all the documents that it shows. */
export class Frame extends SelectorMethods {
  readonly #record: FrameRecord
  readonly #frames: Frames
  readonly #tab: Tab

  /** @internal */
  constructor(record: FrameRecord, frames: Frames, tab: Tab) {
    super(new Target(tab, [], record.id))
    this.#record = record
    this.#frames = frames
    this.#tab = tab
  }

  page(): Page {
    return this.#frames.page
  }

  url(): string {
    return this.#record.url
  }

  /** Its iframe's `name`, or in a frame of the same origin else its `id`. */
  name(): string {
    return this.#record.name
  }

  isDetached(): boolean {
    return this.#record.detached
  }

  parentFrame(): Frame | null {
    return this.#record.detached ? null : (this.#frames.byId(this.#record.parent) ?? null)
  }

  childFrames(): Frame[] {
    return this.#frames.all().filter((frame) => frame.parentFrame() === this)
  }

  title(): Promise<string> {
    return this[TARGET].read('read the title of', { read: 'document', part: 'title' })
  }

  content(): Promise<string> {
    return this[TARGET].read('read the HTML of', { read: 'document', part: 'html' })
  }

  async setContent(html: string, options?: TimeoutOptions): Promise<void> {
    const [verb, timeout] = ['set the content of', this.#tab.navigationTimeoutOf(options)]
    await this[TARGET].step(verb, () =>
      this[TARGET].send(verb, 'world.call', { name: 'setContent', args: html }, { timeout }),
    )
  }

  evaluate<R, Arg = undefined>(run: PageFunction<[Arg], R>, arg?: Arg): Promise<R> {
    const how = { title: 'evaluate in the frame', timeout: this.#tab.timeoutOf(), frame: this.#record.id }
    return this.#tab.scope.step(how.title, () => evaluate(this.#tab, how, run, arg))
  }

  addScriptTag(options: ScriptTagOptions): Promise<void> {
    return addScriptTag(this[TARGET], options)
  }

  addStyleTag(options: TagOptions): Promise<void> {
    return addStyleTag(this[TARGET], options)
  }

  /** Only the top frame gives its response. */
  goto(url: string, options?: NavigationOptions): Promise<NavigationResponse | null> {
    return this.#tab.scope.step(`go to ${url}`, async () => {
      if (this.#record.id === TOP_FRAME) return goto(this.#tab, url, options)
      const { moves } = this.#record
      const params = { url: resolveUrl(url, this.#tab.options.baseURL) }
      await this[TARGET].send('navigate', 'frame.assign', params)
      await this.#until(url, () => this.#record.moves > moves, options)
      await this.waitForLoadState(options?.waitUntil, options)
      return null
    })
  }

  waitForURL(url: UrlMatch, options?: NavigationOptions): Promise<void> {
    return this.#tab.scope.step('wait for the URL of the frame', async () => {
      await this.#until(describeUrlMatch(url), () => matchesUrl(this.url(), url, this.#tab.options.baseURL), options)
      await this.waitForLoadState(options?.waitUntil, options)
    })
  }

  waitForLoadState(state?: WaitUntil, options?: TimeoutOptions): Promise<void> {
    return this.#tab.scope.step('wait for the frame to load', async () => {
      const wanted = loadStateOf(state)
      await this.#until(`the ${wanted} event`, () => hasReached(this.#record.state, wanted), options)
      if (state === 'networkidle') await this.#tab.routing.waitForIdle(this.#tab.navigationTimeoutOf(options))
    })
  }

  waitForFunction<R, Arg = undefined>(
    run: PageFunction<[Arg], R>,
    arg?: Arg,
    options?: WaitForFunctionOptions,
  ): Promise<FunctionResult<R>> {
    return this.#tab.scope.step('wait for a function in the frame', () =>
      waitForFunction(this[TARGET], run, arg, options),
    )
  }

  waitForTimeout(timeout: number): Promise<void> {
    return this.page().waitForTimeout(timeout)
  }

  async #until(what: string, holds: () => boolean, options?: TimeoutOptions): Promise<void> {
    const timeout = this.#tab.navigationTimeoutOf(options)
    if (!(await this.#tab.until(() => holds() || this.#record.detached || undefined, timeout)))
      throw timedOut(what, timeout, `The frame is at ${this.url()}`)
    if (!holds()) throw new RidealongError('FrameDetached', `the frame was removed before ${what}`)
  }
}
