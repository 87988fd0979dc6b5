import { isSecretName } from '../core/secrets/names.ts'
import { redactor } from '../core/secrets/redactor.ts'
/** Holds typing back until it is over, since a secret cannot be told by its first letters. */
import type { RecordedEvent } from '../shared/protocol/recording.ts'
import { labelIn, promptLabel, secretLabel } from './redact-event.ts'
import { SecretLabels } from './secret-labels.ts'
import type { EventOf } from './steps/step.ts'

/** Typing that has rested for this long is written, so that a crash loses little. */
const REST_MS = 3000

interface Run {
  first: EventOf<'action'>
  /** When the last key came. */
  t: number
  text: string
  /** The keys, and what the page did meanwhile. */
  held: RecordedEvent[]
  /** The label under which the text has been a secret, even if that was erased again. */
  label?: string
}

export class SecretGate {
  readonly labels = new SecretLabels()
  #run: Run | undefined
  #timer: NodeJS.Timeout | undefined

  constructor(private readonly write: (event: RecordedEvent) => void) {}

  pass(event: RecordedEvent): void {
    if (event.type === 'action') return this.#act(event)
    if (this.#run && ['change', 'texts', 'request', 'navigation'].includes(event.type))
      return void this.#run.held.push(event)
    this.flush()
    const name = event.type === 'dialog' ? promptLabel(event) : undefined
    if (event.type !== 'dialog' || name === undefined || !event.text) return this.write(event)
    redactor.learn(event.text)
    this.write({ ...event, secret: this.labels.labelFor(name, event.text) })
  }

  /** Writes what is held. Of a secret, that is one action and what followed its last key. */
  flush(): void {
    const run = this.#run
    this.#run = undefined
    clearTimeout(this.#timer)
    if (!run) return
    const { first, t, text, held, label } = run
    const { action } = first
    if (label === undefined || (action.do !== 'fill' && action.do !== 'type')) {
      for (const event of held) this.write(event)
      return
    }
    const whole = { ...action, text }
    const name = text === '' ? undefined : this.#nameOf(run)
    if (name !== undefined) redactor.learn(text)
    const secret = name === undefined ? undefined : this.labels.labelFor(name, text)
    this.write({ ...first, t, action: { ...whole, secret } })
    const lastKey = held.findLastIndex(({ type }) => type === 'action')
    for (const event of held.slice(lastKey + 1)) if (event.t >= t) this.write(event)
  }

  #nameOf({ first: { action, query }, text }: Run): string | undefined {
    if (action.do !== 'fill' && action.do !== 'type') return undefined
    const name = labelIn(query) ?? ''
    return secretLabel({ ...action, text }, query) ?? (isSecretName(name) ? name : undefined)
  }

  /** The text of the run after `event`, if that belongs to it. */
  #continued({ action, tab, element }: EventOf<'action'>): string | undefined {
    const run = this.#run
    if (!run || run.first.tab !== tab || run.first.element !== element) return undefined
    if (run.first.action.do === 'fill') return action.do === 'fill' ? action.text : undefined
    if (action.do === 'type') return run.text + action.text
    const erases = action.do === 'press' && action.key === 'Backspace' && run.text !== ''
    return erases ? run.text.replace(/.$/su, '') : undefined
  }

  #act(event: EventOf<'action'>): void {
    const { action, t } = event
    let text = this.#continued(event)
    if (text === undefined) {
      this.flush()
      if (action.do !== 'fill' && action.do !== 'type') return this.write(event)
      text = action.text
    }
    const run = Object.assign((this.#run ??= { first: event, t, text, held: [] }), { t, text })
    run.held.push(event)
    run.label ??= this.#nameOf(run)
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.flush(), REST_MS).unref()
  }
}
