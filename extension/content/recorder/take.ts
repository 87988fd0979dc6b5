import type { RecorderMessage, RecorderState } from '../../../framework/shared/protocol/commands/recorder.ts'
import type { RecordedAction } from '../../../framework/shared/protocol/recording.ts'
import type { Query, QueryStep } from '../../../framework/shared/query.ts'
import { listen } from '../../shared/lasting-listeners.ts'
import { nameOf, namings } from '../locators/locator-candidates.ts'
import { locatorFor, locatorsFor } from '../locators/locator-for.ts'
import { refOf } from '../locators/refs.ts'
import { Changes } from './changes.ts'
import { Reveals } from './reveals.ts'
import { controlAround } from './targets.ts'
import { Texts } from './texts.ts'

type Events = WindowEventMap & DocumentEventMap

/** An element, and how it could be found when a gesture began, before the page could react. */
export interface Aimed {
  element: Element
  query: Query
  alternatives?: Query[]
  root?: 'scene'
  t: number
}

function isNamed(step: QueryStep): boolean {
  return step.by === 'label' || (step.by === 'role' && step.name !== undefined)
}

/** The recording of one document, from a start to a stop: what the parts of the recorder share. */
export class DocumentRecording {
  readonly document = Math.random().toString(36).slice(2, 10)
  readonly reveals: Reveals
  readonly changes: Changes
  /** The latest press of a button or a key. */
  gesture: Aimed | undefined
  /** The control under the pointer, and what it was called before the page heard of that. */
  #hovered: { element: Element; name: string } | undefined

  constructor(
    public state: RecorderState,
    readonly signal: AbortSignal,
    readonly emit: (message: RecorderMessage) => void,
  ) {
    this.reveals = new Reveals(signal)
    this.changes = new Changes(signal, this.reveals, (body) => {
      if (!this.state.paused) emit({ event: { type: 'change', document: this.document, ...body } })
    })
    const texts = new Texts(this.document, (event) => emit({ event }))
    this.changes.onTexts = (t) => this.state.paused || texts.look(t)
    this.on('pointerover', (event) => {
      const [hit] = event.composedPath()
      const element = hit instanceof Element ? controlAround(hit) : undefined
      if (element !== this.#hovered?.element) this.#hovered = element && { element, name: nameOf(element) }
    })
  }

  /** Hears an event before the page's elements do, whatever the state. */
  always<K extends keyof Events>(type: K, listener: (event: Events[K]) => void): void {
    listen(window, type, listener, { capture: true, passive: type === 'wheel', signal: this.signal })
  }

  /** Hears what a person does while the recording runs. */
  on<K extends keyof Events>(type: K, listener: (event: Events[K]) => void): void {
    this.always(type, (event) => event.isTrusted && !this.state.paused && listener(event))
  }

  locate(element: Element, withoutText = false): Query {
    return locatorFor(element, { testIdAttribute: this.state.testIdAttribute, withoutText })
  }

  aim(element: Element): Aimed {
    const options = { testIdAttribute: this.state.testIdAttribute }
    const queries = locatorsFor(element, options)
    const hovered = this.#hovered
    if (hovered?.element === element && hovered.name !== nameOf(element)) {
      // A spec looks for the element before its pointer gets there.
      const [step] = hovered.name ? (namings(element, { ...options, name: hovered.name })[0] ?? []) : []
      const renamed = queries.filter((it) => isNamed(it.at(-1)!))
      const before = step ? [[...(renamed[0]?.slice(0, -1) ?? []), step]] : []
      queries.splice(0, Infinity, ...before, ...queries.filter((it) => !renamed.includes(it)), ...renamed)
    }
    const [query, ...alternatives] = queries as [Query, ...Query[]]
    // The page hears of the gesture only after this, however long it has taken.
    return { element, query, alternatives, t: Date.now() }
  }

  /** Starts a gesture: what has changed so far is the last step's doing, and what changes from now on is this one's. */
  begin(element: Element): Aimed {
    this.changes.rebase()
    if (element.matches('canvas')) this.changes.watchCanvas()
    const trigger = this.reveals.triggerOf(element)
    if (trigger) this.act({ do: 'hover' }, this.aim(trigger))
    this.gesture = this.aim(element)
    // What the gesture makes of its name is the name for the next one.
    this.#hovered = undefined
    return this.gesture
  }

  act(action: RecordedAction, aimed?: Aimed): void {
    const place = aimed && {
      query: aimed.query,
      alternatives: aimed.root || !aimed.alternatives?.length ? undefined : aimed.alternatives,
      root: aimed.root,
      element: aimed.root ? undefined : `${this.document}.${refOf(aimed.element)}`,
    }
    this.emit({ event: { type: 'action', t: aimed?.t ?? Date.now(), action, ...place } })
    this.changes.touch()
  }

  note(text: string): void {
    this.emit({ event: { type: 'note', t: Date.now(), text } })
  }
}
