/** Turns what the recorders in one tab's frames report into events of the recording. */
import * as z from 'zod/mini'
import { TOP_FRAME, type Tab } from '../driver/tab/tab.ts'
import type { NavigationCause, RecorderMessage } from '../shared/protocol/commands/recorder.ts'
import type { RecordedAction, RecordedEvent } from '../shared/protocol/recording.ts'
import type { Query } from '../shared/query.ts'

const dialogSchema = z.object({
  type: z.string(),
  message: z.string(),
  accepted: z.boolean(),
  text: z.optional(z.string()),
})

export interface TabLogOwner {
  write(event: RecordedEvent): void
  pressed(button: Extract<RecorderMessage, { pressed: string }>['pressed']): void
}

export class TabLog {
  /** By nonce: an iframe, and the frame that holds it. */
  readonly #iframes = new Map<string, { parent: number; query: Query }>()
  /** By nonce: the frame that has heard it. Either half may come first. */
  readonly #signals = new Map<string, number>()
  readonly #frames = new Map<number, { parent: number; query: Query }>()
  /** Events from frames whose iframe is not known yet. */
  #waiting: { frame: number; event: RecordedEvent }[] = []
  readonly #history: string[] = []
  #index = -1
  #scripted = false
  #leftAt: number | undefined
  /** Whether the recording says how the tab came to be. */
  #opened = false
  #isPopup = false

  constructor(
    readonly tab: Tab,
    private readonly owner: TabLogOwner,
  ) {
    tab.on('recorded', ({ frame, message }) => this.#onMessage(frame, message))
    tab.onPageMessage('dialog.answered', (payload) => {
      const { data } = dialogSchema.safeParse(payload)
      if (data) this.#write({ ...data, type: 'dialog', kind: data.type, t: Date.now() })
    })
    // A popup may have arrived before its recorder.
    tab.on('frame', ({ frame, url }) => {
      if (frame === TOP_FRAME && this.#isPopup && this.#history.length === 0 && /^https?:/.test(url))
        this.#arrive(url, undefined, Date.now())
    })
    tab.on('closed', () => this.#write({ type: 'closed', t: Date.now() }))
  }

  /** Begins with a `goto`. A tab that has no such beginning gets one at its first action. */
  open(url: string, t: number): void {
    this.#opened = true
    this.#write({ type: 'action', t, action: { do: 'goto', url } })
    this.#arrive(this.tab.url, undefined, t)
  }

  openedBy(opener: number, t: number): void {
    this.#opened = this.#isPopup = true
    this.#write({ type: 'popup', t, opener })
  }

  /** Says what is still waiting, which will now never have a locator. */
  end(): void {
    for (const { event } of this.#waiting.splice(0)) {
      if (event.type !== 'action') continue
      this.#write({
        type: 'note',
        t: event.t,
        text: `A ${event.action.do} inside a frame is left out, since its iframe was not found.`,
      })
    }
  }

  #write(event: RecordedEvent): void {
    this.#opened ||= event.type === 'action' && event.action.do === 'goto'
    if (event.type === 'action' && !this.#opened) this.open(this.tab.url, event.t - 1)
    if (this.#opened) this.owner.write({ ...event, tab: this.tab.id })
  }

  #onMessage(frame: number, message: RecorderMessage): void {
    if ('pressed' in message) return this.owner.pressed(message.pressed)
    if ('arrived' in message) return this.#arrive(message.arrived, message.journey, message.t)
    if ('scripted' in message) return void (this.#scripted = true)
    if ('leaving' in message) return void (this.#leftAt = message.leaving)
    if ('event' in message) this.#waiting.push({ frame, event: message.event })
    else if ('iframe' in message) this.#iframes.set(message.iframe, { parent: frame, query: message.query })
    else this.#signals.set(message.signal, frame)

    const nonce = 'iframe' in message ? message.iframe : 'signal' in message ? message.signal : ''
    const [iframe, child] = [this.#iframes.get(nonce), this.#signals.get(nonce)]
    if (iframe && child !== undefined) this.#frames.set(child, iframe)
    this.#waiting = this.#waiting.filter((it) => !this.#place(it.frame, it.event)).slice(-1000)
  }

  #pathTo(frame: number): Query | undefined {
    if (frame === TOP_FRAME) return []
    const iframe = this.#frames.get(frame)
    const outer = iframe && this.#pathTo(iframe.parent)
    return outer && [...outer, ...iframe.query, { by: 'frame' }]
  }

  /** Writes the event, with its queries led through the frames, if the way there is known. */
  #place(frame: number, event: RecordedEvent): boolean {
    const path = this.#pathTo(frame)
    // Each report of texts builds on the one before, so it waits for its frame as an action does.
    if (!path) return event.type === 'change'
    if (event.type === 'change' || event.type === 'texts')
      this.#write({ ...event, frame: path.length > 0 ? path : undefined })
    else if (event.type !== 'action') this.#write(event)
    else {
      const { action, query } = event
      const led = action.do === 'drag' ? { ...action, target: [...path, ...action.target] } : action
      this.#write({ ...event, action: led, query: query && [...path, ...query] })
    }
    return true
  }

  /** Chrome says that the history was used, and not in which direction. */
  #traverse(url: string): RecordedAction {
    const moves = [-1, 1].filter((delta) => this.#history[this.#index + delta] === url)
    if (moves[0] === undefined) return { do: 'goto', url }
    this.#index += moves[0]
    return { do: moves[0] < 0 ? 'back' : 'forward' }
  }

  #arrive(url: string, journey: NavigationCause | undefined, t: number): void {
    const byPerson =
      journey === 'typed' ? !(this.#isPopup && this.#history.length < 2) : journey !== undefined && !this.#scripted
    this.#scripted = false
    const action: RecordedAction =
      journey === 'traverse' ? this.#traverse(url) : journey === 'reload' ? { do: 'reload' } : { do: 'goto', url }
    if (action.do === 'goto' && this.#history[this.#index] !== url) this.#history.splice(++this.#index, Infinity, url)
    if (byPerson) this.#write({ type: 'action', t: Math.min(this.#leftAt ?? t, t), action })
    this.#leftAt = undefined
    this.#write({ type: 'navigation', t, url })
  }
}
