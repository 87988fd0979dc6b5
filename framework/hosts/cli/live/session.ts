import type { RidealongOptions } from '../../../core/options/options.ts'
import type { BrowserMode } from '../../../driver/launch/mode.ts'
import { startSite } from '../../../driver/launch/site.ts'
import { openContext } from '../../../fixtures/page/browser.ts'
import { STATE, type BrowserContext } from '../../../fixtures/page/context.ts'
import { personOr } from '../../../fixtures/page/identity.ts'
import type { Page } from '../../../fixtures/page/page.ts'
import { observeDrawing } from '../../../fixtures/scene/scene.ts'
import { Journal } from '../../../recorder/journal.ts'
import { hasCode, RidealongError } from '../../../shared/errors.ts'
import type { StartOptions } from './messages.ts'
import { openSession, type CliSession } from './open-session.ts'

/** What lasts from one command to the next: a `TestSession`, its tabs, and which of them is the current one. */
export class LiveSession {
  readonly testSession: CliSession
  /** While this is not empty, the session does not end for being idle. */
  readonly holds = new Set<unknown>()
  readonly journal = new Journal()
  readonly #parts = new Map<unknown, unknown>()
  /** The last is the current one. */
  #visited: Page[] = []
  #context: BrowserContext | undefined

  constructor(
    /** The project's folder. */
    readonly root: string,
    /** The project's options. */
    readonly options: RidealongOptions,
    readonly start: StartOptions,
    /** That of a test which the debugger has stopped. Without it, the session opens its own. */
    borrowed?: BrowserContext,
  ) {
    if (borrowed) {
      const { session, lease } = borrowed[STATE]
      this.testSession = { ...session, mode: lease.browser.throwaway ? 'launch' : 'attach' }
      this.#context = borrowed
      this.journal.subscribe(borrowed)
      return
    }
    const { profile = options.profile, headless = options.headless, browser } = start
    this.testSession = openSession({ ...options, profile, headless }, browser as BrowserMode | undefined)
    this.testSession.contextHooks.add((context) => this.journal.subscribe(context))
    this.testSession.contextHooks.add((context) => void this.journal.answerDialogs(context))
    // What was drawn before a `scene` command could not be read otherwise.
    this.testSession.contextHooks.add(observeDrawing)
  }

  /** The session's one instance of a class, for what a group of commands has to remember. */
  part<T>(Part: new (session: LiveSession) => T): T {
    if (!this.#parts.has(Part)) this.#parts.set(Part, new Part(this))
    return this.#parts.get(Part) as T
  }

  /** Connects to the browser if need be, and anew if that has been restarted. */
  async context(): Promise<BrowserContext> {
    if (this.#context && (this.pages.length > 0 || (await answers(this.#context)))) return this.#context
    await this.#context?.close()
    return (this.#context = await openContext(this.testSession, personOr(this.options.storageState, this.root)))
  }

  /** The tabs that this session has opened, their popups, and those lent to it. */
  get pages(): Page[] {
    return this.#context?.pages() ?? []
  }

  /** When the current tab closes, the one before it takes its place. */
  get current(): Page | undefined {
    return this.#visited.findLast((page) => !page.isClosed()) ?? this.pages[0]
  }

  switchTo(page: Page): void {
    this.#visited = [...this.#visited.filter((other) => other !== page && !other.isClosed()), page]
  }

  async newPage(): Promise<Page> {
    const page = await (await this.context()).newPage()
    this.switchTo(page)
    return page
  }

  /** Where relative URLs go. The project's `site` starts only when this is first asked. */
  async baseURL(): Promise<string | undefined> {
    const { site } = this.options
    const { options, scope } = this.testSession
    if (options.baseURL !== undefined || site === undefined) return options.baseURL
    const started = await startSite(typeof site === 'string' ? site : { ...site, reuse: true }, this.root)
    scope.defer(started.close)
    return (options.baseURL = started.url)
  }

  /** Refuses options that come too late to take effect. */
  assertStartedWith(wanted: StartOptions): void {
    const actual: StartOptions = { ...this.start, browser: this.testSession.mode }
    for (const name of Object.keys(wanted) as (keyof StartOptions)[]) {
      if (wanted[name] === undefined || wanted[name] === actual[name]) continue
      throw new RidealongError(
        'InvalidOption',
        `the live session is already running with another --${name}`,
        'End it with `ridealong stop`, or start a second one with --session NAME.',
      )
    }
  }

  /** Whether there is anything that ending the session would lose. */
  get isUsed(): boolean {
    return this.#context !== undefined || this.#parts.size > 0 || this.holds.size > 0
  }
}

async function answers(context: BrowserContext): Promise<boolean> {
  try {
    await context[STATE].lease.send('profile.status', {})
    return true
  } catch (error) {
    if (hasCode(error, 'BrowserGone')) return false
    throw error
  }
}
