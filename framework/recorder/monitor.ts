/** Records what a person does in the tabs of one context, and what the browser does in answer. */
import type { Tab } from '../driver/tab/tab.ts'
import { TARGET } from '../driver/tab/target.ts'
import type { ContextState } from '../fixtures/page/context-state.ts'
import type { Page } from '../fixtures/page/page.ts'
import type { RecorderState } from '../shared/protocol/commands/recorder.ts'
import type { RecordedEvent } from '../shared/protocol/recording.ts'
import { FOREVER, Signal } from '../shared/signal.ts'
import { SecretGate } from './secret-gate.ts'
import type { RecordingWriter } from './store.ts'
import { TabLog, type TabLogOwner } from './tab-log.ts'
import { subscribeToTraffic } from './traffic-events.ts'

/** How long a stop waits for the answers that are under way, so that the last step gets its assertions too. */
const SETTLE_MS = 3000
const QUIET_MS = 250

export class Monitor implements TabLogOwner {
  readonly #gate = new SecretGate((event) => this.recording.append(event))
  /** What was typed into each secret field, by its label. It is never written. */
  readonly secrets = this.#gate.labels.values
  /** When the recording was paused, and resumed. */
  readonly pauses: [from: number, to: number][] = []
  readonly #logs = new Map<number, TabLog>()
  readonly #openers = new Map<number, [opener: number, t: number]>()
  readonly #changed = new Signal()
  #state: RecorderState
  #unsubscribe: (() => void) | undefined
  #lastEventAt = 0
  #wantsToStop = false
  #stopped = false

  constructor(
    readonly pages: ContextState,
    readonly recording: RecordingWriter,
  ) {
    this.#state = { paused: false, testIdAttribute: pages.options.testIdAttribute }
  }

  get paused(): boolean {
    return this.#state.paused
  }

  /** `first` is the page that the test starts on, and `url` what was asked for there, before any redirect. */
  async start(first: Page | undefined, url = first?.url(), since = Date.now()): Promise<void> {
    const { pages } = this
    pages.hooks.add(this.#subscribe)
    const following = [...pages.open].map((page) => this.#subscribe(page, page[TARGET].tab))
    if (first && url && !url.startsWith('about:')) this.#logs.get(first[TARGET].tab.id)!.open(url, since)
    this.#unsubscribe = subscribeToTraffic(pages.network, (it) => this.#logs.has(it.tab) && this.write(it), since)
    await Promise.all(following)
  }

  /** Resolves when Stop is pressed, or the last tab has gone. */
  async finished(): Promise<void> {
    await this.#changed.until(() => this.#wantsToStop || undefined, Date.now() + FOREVER)
  }

  async setPaused(paused: boolean): Promise<void> {
    if (paused === this.paused) return
    if (paused) this.pauses.push([Date.now(), Infinity])
    else this.pauses.at(-1)![1] = Date.now()
    if (!paused) this.#append({ type: 'resume', t: Date.now() })
    await this.#set({ paused, picking: undefined })
    if (paused) this.#append({ type: 'pause', t: Date.now() })
  }

  async stop(): Promise<void> {
    const { pages } = this
    const { log } = pages.network
    const deadline = Date.now() + SETTLE_MS
    // A Ctrl-C may come on the heels of the last click, before the page has answered it.
    const isBusy = (): boolean =>
      [...log.inFlight].some((it) => it.isCall || it.type === 'document') || Date.now() - this.#lastEventAt < QUIET_MS
    while (pages.open.size > 0 && isBusy() && Date.now() < deadline)
      await this.#changed.until(() => undefined, Date.now() + QUIET_MS / 5)

    pages.hooks.delete(this.#subscribe)
    await Promise.allSettled([...this.#logs.values()].map(({ tab }) => tab.send('recorder.set', {})))
    this.#unsubscribe?.()
    for (const tabLog of this.#logs.values()) tabLog.end()
    this.#gate.flush()
    this.#stopped = true
    this.recording.close()
    this.pressed('stop')
  }

  pressed(button: Parameters<TabLogOwner['pressed']>[0]): void {
    if (button === 'stop') this.#wantsToStop = true
    else if (button === 'pause' || button === 'resume') void this.setPaused(button === 'pause')
    else void this.#set({ picking: button === 'cancel' ? undefined : button })
    this.#changed.notify()
  }

  write(event: RecordedEvent): void {
    const isPick = event.type === 'action' && event.action.do === 'assert'
    if (!isPick && this.pauses.some(([from, to]) => from <= event.t && event.t < to)) return
    this.#append(event)
  }

  #append(event: RecordedEvent): void {
    if (this.#stopped) return
    if (event.type !== 'change' && event.type !== 'texts') this.#lastEventAt = Date.now()
    this.#gate.pass(event)
  }

  async #set(changes: Partial<RecorderState>): Promise<void> {
    if (this.#stopped) return
    const state = (this.#state = { ...this.#state, ...changes })
    await Promise.allSettled([...this.#logs.values()].map(({ tab }) => tab.send('recorder.set', { state })))
  }

  readonly #subscribe = async (_page: Page, tab: Tab): Promise<void> => {
    const log = new TabLog(tab, this)
    this.#logs.set(tab.id, log)
    const opener = this.#openers.get(tab.id)
    if (opener) log.openedBy(...opener)
    tab.on('popup', (asked) => {
      if (!('tab' in asked)) return
      const known = this.#logs.get(asked.tab)
      if (known) known.openedBy(tab.id, Date.now())
      else this.#openers.set(asked.tab, [tab.id, Date.now()])
    })
    tab.on('closed', () => {
      if ([...this.#logs.values()].every((it) => it.tab.closed)) this.pressed('stop')
    })
    // Events flow only once the hooks have begun, and a popup may close at any moment.
    await tab
      .send('recorder.set', { state: this.#state })
      .catch((error: unknown) => tab.closed ?? Promise.reject(error as Error))
  }
}
