/** One stop of a test: what the person can do in the panel until it goes on. */
import type { PanelAction, PanelStop, StopReason } from '../../../../reporter/model/panel.ts'
import { fromRoot } from '../../../../reporter/model/source-files.ts'
import { redactor } from '../../../core/secrets/redactor.ts'
import type { Step } from '../../../core/steps/scope.ts'
import { Target, targetOf } from '../../../driver/tab/target.ts'
import { elementAt, identify } from '../../../features/reading/inspect.ts'
import type { Page } from '../../../fixtures/page/page.ts'
import { hasCode, messageOf, RidealongError } from '../../../shared/errors.ts'
import { describeQuery } from '../../../shared/query.ts'
import { Queue } from '../../../shared/queue.ts'
import type { Insertion } from '../source/insertion.ts'
import type { FileEdit } from '../source/locator-edit.ts'
import { typedLocator } from '../source/typed-locator.ts'
import { recordAt } from './appending.ts'
import type { Fault, Mending } from './mending.ts'
import { raise, type OpenPages } from './open-pages.ts'
import { Marks, pickElement, SEARCH } from './pointing.ts'

export type Resumption = 'go on' | 'retry' | 'mended' | 'abandon'

export interface Occasion {
  reason: StopReason
  step?: Step
  error?: unknown
  message?: string
}

export interface Surroundings {
  root: string
  /** When the test began. */
  start: number
  /** The one that the test is working in. */
  page: Page | undefined
  pages: OpenPages
  mending: Mending
  /** Throws if steps cannot be recorded here. */
  placeToRecord(): [Insertion, Page]
  changed(): void
  wrote(path: string, line: number): void
}

let lastId = 0

function sentence(error: unknown): string {
  return redactor.text(messageOf(error).replace(/^./, (first) => first.toUpperCase()))
}

export class Stop {
  readonly view: PanelStop
  readonly resumed: Promise<Resumption>
  readonly #marks = new Marks()
  /** The marks are drawn in the order in which they were asked for. */
  readonly #marking = new Queue()
  #resolve!: (how: Resumption) => void
  #isOver = false
  #fault: Fault | undefined
  /** The document of the matches that the panel lists. */
  #listed: Target | undefined
  #activity: { ending: AbortController; done: Promise<void> } | undefined
  #change: (FileEdit & { apply(): void; mends: boolean }) | undefined

  constructor(
    private readonly occasion: Occasion,
    private readonly around: Surroundings,
  ) {
    const { reason, step, error, message } = occasion
    const text = error instanceof Error ? `${error.name}: ${error.message}` : (message ?? error)
    this.view = { id: ++lastId, reason, retries: reason === 'failure' && step !== undefined }
    if (text !== undefined) this.view.message = redactor.text(messageOf(text))
    this.resumed = new Promise((resolve) => (this.#resolve = resolve))
  }

  /** Marks the step's target, and looks for what a failed locator may have meant. */
  async begin(): Promise<void> {
    const { step, error, reason } = this.occasion
    const target = step?.subject
    if (!(target instanceof Target) || target.query.length === 0) return
    // Scrolling could be the very thing that an assertion is about.
    await Promise.allSettled([this.#mark(target, { scroll: step!.kind === 'action' })])
    if (reason !== 'failure') return
    const [found] = await Promise.allSettled([this.around.mending.faultOf(target, hasCode(error, 'AmbiguousLocator'))])
    this.#fault = found.status === 'fulfilled' ? found.value : undefined
    this.view.offers = this.#fault?.offers.map(({ key, label }) => ({ key, label: redactor.text(label) }))
  }

  /** Leaves the page as the test will expect it. */
  async resume(how: Resumption): Promise<void> {
    if (this.#isOver) return
    this.#isOver = true
    await this.#endActivity()
    await this.#marking.run(() => this.#marks.clear())
    this.#resolve(how)
  }

  async act(action: PanelAction): Promise<void> {
    if (this.#isOver) return
    try {
      await this.#perform(action)
    } catch (error) {
      this.view.notice = sentence(error)
    }
    this.around.changed()
  }

  async #perform(action: PanelAction): Promise<unknown> {
    if (action.do === 'traffic') return void (this.view.requests = this.around.pages.requests(this.around.start))
    if (action.do === 'try') return this.#try(action.text)
    if (action.do === 'show') return this.#mark(this.#elementFor(action.key), { scroll: true })
    this.view.notice = undefined
    switch (action.do) {
      case 'pick':
        return this.#during('picking', (signal) => this.#pick(signal))
      case 'point':
        return this.#during('pointing', async (signal) => this.#propose(await this.#point(signal)))
      case 'record':
        return this.#during('recording', (signal) => this.#record(signal))
      case 'choose':
        await this.#endActivity()
        return this.#propose(this.#elementFor(action.key))
      case 'finish':
        return this.#endActivity()
      case 'discard':
        return void (this.#change = this.view.change = undefined)
      case 'write':
        return action.id === this.view.change?.id ? this.#write() : undefined
    }
  }

  #elementFor(key: string): Target {
    const isOffer = this.#fault?.offers.some((offer) => offer.key === key)
    return elementAt((isOffer ? this.#fault?.target : this.#listed)!, key)
  }

  #mark(...args: Parameters<Marks['show']>): ReturnType<Marks['show']> {
    return this.#marking.run(async () => (this.#isOver ? { count: 0, matches: [] } : this.#marks.show(...args)))
  }

  async #during(activity: PanelStop['activity'], work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    await this.#endActivity()
    await this.#marking.run(() => this.#marks.clear())
    if (this.#isOver || this.#activity) return
    const ending = new AbortController()
    // A recording says so itself, once the page is listening.
    if (activity !== 'recording') this.view.activity = activity
    this.around.changed()
    const done = work(ending.signal).finally(() => (this.#activity = this.view.activity = undefined))
    this.#activity = { ending, done }
    await done
  }

  async #endActivity(): Promise<void> {
    this.#activity?.ending.abort()
    await Promise.allSettled([this.#activity?.done])
  }

  async #point(signal: AbortSignal): Promise<Target | undefined> {
    await raise(this.around.page)
    return pickElement(() => this.around.pages.all, signal)
  }

  async #pick(signal: AbortSignal): Promise<void> {
    const element = await this.#point(signal)
    if (!element) return
    const { query } = await identify(element, 'look at', SEARCH)
    this.view.picked = { id: ++lastId, text: redactor.text(describeQuery(query, 'page')) }
    this.around.page = this.around.pages.all.find((page) => targetOf(page)!.tab === element.tab)
    await this.#list(new Target(element.tab, query))
  }

  async #try(text: string): Promise<void> {
    const { page } = this.around
    this.view.tried = undefined
    await this.#marking.run(() => this.#marks.clear())
    if (!text.trim()) return
    try {
      if (!page) throw new RidealongError('PageClosed', 'no page is open')
      await this.#list(targetOf(typedLocator(page, text))!)
    } catch (error) {
      this.view.tried = { error: sentence(error) }
    }
  }

  async #list(target: Target): Promise<void> {
    const { count, matches } = await this.#mark(target, { scroll: true })
    this.#listed = target
    this.view.tried = { count, matches: matches.map(({ key, label }) => ({ key, label: redactor.text(label) })) }
  }

  async #propose(element: Target | undefined): Promise<void> {
    if (!element || !this.#fault) return
    this.#change = this.view.change = undefined
    await this.#mark(element, { scroll: true })
    this.#offer({ ...(await this.around.mending.propose(this.#fault, element)), mends: true })
  }

  async #record(signal: AbortSignal): Promise<void> {
    const addition = await recordAt(...this.around.placeToRecord(), signal, () => {
      this.view.activity = 'recording'
      this.around.changed()
    })
    this.#offer({ ...addition, mends: false }, addition.notes)
  }

  #offer(change: FileEdit & { apply(): void; mends: boolean }, notes: string[] = []): void {
    const { line, diff } = change.file.preview(change.edits)
    const file = fromRoot(this.around.root, change.file.path)
    this.#change = change
    this.view.change = { id: ++lastId, file, line, diff: redactor.text(diff), notes: notes.map(sentence) }
  }

  async #write(): Promise<void> {
    const [change, shown] = [this.#change!, this.view.change!]
    this.view.change = undefined
    await change.file.write(change.edits).catch((error: unknown) => {
      // It stays on show, to be copied.
      this.view.change = shown
      throw error
    })
    change.apply()
    this.around.wrote(change.file.path, shown.line)
    if (change.mends) await this.resume('mended')
  }
}
