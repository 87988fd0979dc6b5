/** What a live session has done and what that caused: the events for `save`, and the news for the next output. */
import { TARGET } from '../driver/tab/target.ts'
import { STATE, type BrowserContext } from '../fixtures/page/context.ts'
import type { Dialog } from '../fixtures/page/dialogs.ts'
import { framesOf } from '../fixtures/page/frames-of.ts'
import type { Page } from '../fixtures/page/page.ts'
import type { ActionEvent, EventBody, RecordedEvent } from '../shared/protocol/recording.ts'
import { subscribeToTraffic } from './traffic-events.ts'

const MAX_NEWS = 20
const POPUP_MS = 15_000

export interface Entry {
  /** As the command printed it. */
  summary: string
  start: number
  /** The id of the native app that it was done in. */
  app?: string
  /** The action, and then its effects. */
  events: RecordedEvent[]
}

export interface DialogPolicy {
  accept: boolean
  text?: string
}

export class Journal {
  entries: Entry[] = []
  /** The waiting for the last action's effects, which the next command lets finish. */
  settling: Promise<unknown> = Promise.resolve()
  /** How often `eval` has run. It is mostly for looking, and so is no step. */
  evaluations = 0
  dialogs: DialogPolicy = { accept: false }
  /** The tabs that pages have opened since the last action began. */
  popups: Page[] = []
  /** Settled once those that are on their way have come. */
  popupsOpened: Promise<unknown> = Promise.resolve()
  /** Where effects go. Until its action has succeeded, it is not among the entries. */
  #open: Entry | undefined
  #news: string[] = []
  readonly #tabs = new Map<Page, number>()

  /** Tabs are numbered in the order of their first use, so that the spec's `page` is the first. */
  tabOf(page: Page): number {
    if (!this.#tabs.has(page)) this.#tabs.set(page, this.#tabs.size)
    return this.#tabs.get(page)!
  }

  knows(page: Page): boolean {
    return this.#tabs.has(page)
  }

  /** The next spec begins anew, with the first tab that it uses as its `page`. */
  clear(): void {
    this.entries = []
    this.evaluations = 0
    this.#open = undefined
    this.#tabs.clear()
  }

  begin(summary: string, page?: Page): Entry {
    if (page) this.tabOf(page)
    this.popups = []
    return (this.#open = { summary, start: Date.now(), events: [] })
  }

  /** Keeps the open entry, with its actions ahead of what they have caused. `from` is where the page was before them. */
  keep(actions: Omit<ActionEvent, 'type'>[] = [], page?: Page, from = page?.url()): void {
    const entry = this.#open!
    const tab = page && this.tabOf(page)
    // A lent tab, or one whose earlier steps were dropped, was not opened by any step.
    const isOpened =
      actions[0]?.action.do === 'goto' || this.entries.some(({ events }) => events.some((it) => it.tab === tab))
    if (from && from !== 'about:blank' && !isOpened) actions = [{ action: { do: 'goto', url: from } }, ...actions]
    entry.events.unshift(...actions.map((it) => ({ type: 'action' as const, ...it, t: entry.start, tab })))
    this.entries.push(entry)
  }

  /** An effect of the open entry. It has been waited for, so it is that entry's however late it comes. */
  add(body: EventBody, page?: Page): void {
    this.#open?.events.push({ ...body, t: Date.now(), cause: this.#open.start, tab: page && this.tabOf(page) })
  }

  /** For something that a spec cannot repeat. It becomes a comment there. */
  note(summary: string, text: string): void {
    this.begin(summary)
    this.keep()
    this.add({ type: 'note', text })
  }

  notify(line: string): void {
    if (this.#news.length < MAX_NEWS && !this.#news.includes(line)) this.#news.push(line)
  }

  takeNews(): string[] {
    return this.#news.splice(0)
  }

  /** Gives the way to stop. */
  answerDialogs(context: BrowserContext): () => void {
    const answer = (dialog: Dialog): Promise<void> => this.#answer(dialog)
    context.on('dialog', answer)
    return () => void context.off('dialog', answer)
  }

  subscribe(context: BrowserContext): void {
    const { network, hooks } = context[STATE]
    context.on('weberror', (thrown) => this.notify(`The page threw ${String(thrown.error()).split('\n')[0]}`))
    hooks.add((page, tab) => {
      tab.on('popup', () => {
        this.popupsOpened = Promise.allSettled([this.popupsOpened, page.waitForEvent('popup', { timeout: POPUP_MS })])
      })
    })
    context.on('page', async (page) => {
      const opener = await page.opener()
      if (!opener) return
      this.popups.push(page)
      this.add({ type: 'popup', opener: this.tabOf(opener) }, page)
      page[TARGET].tab.on('closed', () => this.add({ type: 'closed' }, page))
      const index = context.pages().indexOf(page)
      this.notify(`Tab ${index} has opened. Go there with \`ridealong tab switch ${index}\`.`)
    })
    subscribeToTraffic(network, (event) => {
      if (event.type === 'download')
        this.notify(`The page has begun to download ${event.name}. It is kept in memory only.`)
      // The answer may come when the next step has begun.
      const entry = [...this.entries, this.#open].findLast((it) => it && it.start <= event.t)
      const { page } = framesOf(network.tabOf(event))
      if (page && this.knows(page)) entry?.events.push({ ...event, tab: this.tabOf(page) })
    })
  }

  #answer(dialog: Dialog): Promise<void> {
    const [kind, message] = [dialog.type(), dialog.message()]
    const accepted = this.dialogs.accept || kind === 'beforeunload' || kind === 'alert'
    const text = accepted && kind === 'prompt' ? (this.dialogs.text ?? dialog.defaultValue()) : undefined
    this.add({ type: 'dialog', kind, message, accepted, text }, dialog.page())
    const outcome = accepted ? 'accepted.' : 'dismissed. To accept it, repeat the step with --accept.'
    this.notify(`The ${kind} dialog ${JSON.stringify(message)} was ${outcome}`)
    return accepted ? dialog.accept(text) : dialog.dismiss()
  }
}
