/** Reads the JSON of Chrome's DevTools Recorder, whose schema is that of the package @puppeteer/replay. */
import * as z from 'zod/mini'
import { toDotPath } from 'zod/v4/core'
import { RidealongError } from '../../shared/errors.ts'
import {
  RECORDING_FORMAT,
  type Modifier,
  type RecordedAction,
  type RecordedEvent,
} from '../../shared/protocol/recording.ts'
import type { Query } from '../../shared/query.ts'
import { selectElement, type Selected } from './devtools-selectors.ts'
import { Targets, type Target } from './devtools-targets.ts'

const maybe = z.nullish
const text = z.string()
const stepSchema = z.object({
  type: text,
  target: maybe(text),
  frame: maybe(z.array(z.int())),
  selectors: maybe(z.array(z.union([text, z.array(text)]))),
  assertedEvents: maybe(z.array(z.object({ type: text, url: maybe(text) }))),
  url: maybe(text),
  value: maybe(z.union([text, z.number()])),
  key: maybe(text),
  button: maybe(text),
  width: maybe(z.int()),
  height: maybe(z.int()),
  x: maybe(z.number()),
  y: maybe(z.number()),
  offsetX: maybe(z.number()),
  offsetY: maybe(z.number()),
  count: maybe(z.int()),
  operator: maybe(text),
  visible: maybe(z.boolean()),
  properties: maybe(z.record(text, z.unknown())),
  attributes: maybe(z.record(text, z.unknown())),
})
type DevtoolsStep = z.infer<typeof stepSchema>

const MODIFIERS: Modifier[] = ['Control', 'Meta', 'Alt', 'Shift']
const BUTTONS: Record<string, 'right' | 'middle'> = { secondary: 'right', auxiliary: 'middle' }
const ON_ELEMENT = new Set(['click', 'doubleClick', 'hover', 'change', 'waitForElement'])
/** Far enough apart that no step's effect is taken for another's. */
const STEP_MS = 10_000

function change(value: string, { kind, isPassword }: Selected, afterDeleting: boolean): RecordedAction {
  const file = /^C:\\fakepath\\(.+)/.exec(value)?.[1]
  if (file) return { do: 'upload', files: [{ name: file, mimeType: '' }], replacesClick: true }
  if (kind === 'select' || kind === 'combobox' || kind === 'listbox') return { do: 'select', options: [value] }
  if (kind === 'checkbox' || kind === 'radio') return { do: 'check', checked: value !== '' && value !== 'false' }
  return { do: 'fill', text: value, secret: isPassword ? '' : undefined, replacesKey: afterDeleting }
}

/** Whether a change came of a click or an arrow key, with no typing. A picker for a date or a colour does that too. */
function seemsChosen(steps: DevtoolsStep[], index: number): boolean {
  const [before, step, after] = [steps[index - 1], steps[index]!, steps[index + 1]]
  if (step.type !== 'change' || /^(?:\d{4}-\d\d|\d\d:\d\d|#[\da-f]{6}$|C:\\)|@/.test(String(step.value))) return false
  const isHere = (other: DevtoolsStep | undefined): boolean =>
    String(other?.selectors?.[0]) === String(step.selectors?.[0])
  const isTyping =
    (after?.type === 'keyUp' && !after.key?.startsWith('Arrow')) || (after?.type === 'change' && isHere(after))
  return !isTyping && ((before?.type === 'click' && isHere(before)) || /^Arrow(?:Up|Down)$/.test(before?.key ?? ''))
}

function waitFor({ count, operator, visible, properties, attributes }: DevtoolsStep): RecordedAction | undefined {
  const [[property, value] = [], ...others] = Object.entries(properties ?? {})
  if (others.length > 0 || Object.keys(attributes ?? {}).length > 0) return undefined
  if (property !== undefined) {
    if (typeof value !== 'string' || !/^(?:innerText|textContent|value)$/.test(property)) return undefined
    return { do: 'assert', that: property === 'value' ? 'value' : 'text', text: value }
  }
  if (operator === '==' && visible !== false) return { do: 'assert', that: 'count', count: count ?? 1 }
  if ((count ?? 1) !== 1 || operator === '<=') return undefined
  return { do: 'assert', that: visible === false ? 'hidden' : 'visible' }
}

class Reader {
  readonly events: RecordedEvent[] = []
  readonly #held = new Set<string>()
  readonly #targets = new Targets()
  #hasNavigated = false
  /** The field that keys go to, for as long as that is known. */
  #field: { query: Query; element: string } | undefined
  #lastKey = ''
  #t = 0

  constructor(private readonly steps: DevtoolsStep[]) {}

  get #modifiers(): Modifier[] {
    return MODIFIERS.filter((modifier) => this.#held.has(modifier))
  }

  #action(step: DevtoolsStep, element: Selected | undefined): RecordedAction | undefined {
    switch (step.type) {
      case 'navigate':
        return step.url ? { do: 'goto', url: step.url } : undefined
      case 'setViewport':
        return step.width && step.height
          ? { do: 'resize', size: { width: step.width, height: step.height } }
          : undefined
      case 'click':
      case 'doubleClick':
        return {
          do: step.type === 'click' ? 'click' : 'dblclick',
          button: Object.hasOwn(BUTTONS, step.button ?? '') ? BUTTONS[step.button!] : undefined,
          modifiers: this.#held.size > 0 ? this.#modifiers : undefined,
          position: element?.kind === 'canvas' ? { x: step.offsetX ?? 0, y: step.offsetY ?? 0 } : undefined,
        }
      case 'hover':
      case 'close':
        return { do: step.type }
      case 'change':
        return change(String(step.value ?? ''), element!, /^(?:Backspace|Delete)$/.test(this.#lastKey))
      case 'keyDown':
        return step.key
          ? { do: 'press', key: [...this.#modifiers, step.key === ' ' ? 'Space' : step.key].join('+') }
          : undefined
      case 'scroll':
        return { do: 'scroll', to: { x: step.x ?? 0, y: step.y ?? 0 } }
      case 'waitForElement':
        return waitFor(step)
      default:
        return undefined
    }
  }

  #note(t: number, text: string): void {
    this.events.push({ type: 'note', t, text })
  }

  #enter(step: DevtoolsStep, number: number): Target {
    const last = this.events.findLast((event) => event.type === 'action')
    const { target, opener, doubtful } = this.#targets.enter(step.target, {
      mayOpen: /^(?:click|dblclick|press)$/.test(last?.action.do ?? '') && !this.#hasNavigated,
      isClosed: this.steps.some((other) => other.type === 'close' && other.target === step.target),
    })
    if (opener === undefined || !last) return target
    this.events.push({ type: 'popup', t: last.t + 2, tab: target.tab, opener })
    const doubt = `Step ${number} is taken to be in a popup. If ${step.target} is in an iframe, use frameLocator().`
    if (doubtful) this.#note(last.t + 3, doubt)
    return target
  }

  read(step: DevtoolsStep, number: number): void {
    const { type, key } = step
    if (type === 'keyUp') return void this.#held.delete(key ?? '')
    if (type === 'keyDown' && MODIFIERS.includes(key as Modifier)) return void this.#held.add(key!)
    // A character that goes into a field is in the next change.
    const isCharacter = type === 'keyDown' && key?.length === 1 && this.#modifiers.every((it) => it === 'Shift')
    if ((isCharacter && this.#field) || key === 'CapsLock') return
    // The browser's own start page cannot be opened, and is not part of the flow.
    if (type === 'navigate' && /^(?:chrome|edge|brave):\/\/new-?tab/.test(step.url ?? '')) return

    const t = (this.#t += STEP_MS)
    const chains = (step.selectors ?? []).map((selector) => [selector].flat())
    const selected = selectElement(chains, type === 'change')
    const isGuess = selected && !selected.kind && !selected.isPassword && seemsChosen(this.steps, number - 1)
    if (isGuess) selected.kind = 'select'
    const action = selected || !ON_ELEMENT.has(type) ? this.#action(step, selected) : undefined
    if (!action) return this.#note(t, `Step ${number} (${type}) cannot be converted, and is left out.`)
    const target = this.#enter(step, number)
    const inner = (step.frame ?? []).flatMap((index): Query => [
      { by: 'selector', selector: 'iframe' },
      { by: 'nth', index },
      { by: 'frame' },
    ])
    const frames = [...target.frames, ...inner]
    const element = JSON.stringify([frames, chains.filter(([first]) => !first?.startsWith('text/'))])
    const place = selected
      ? { query: [...frames, ...selected.query], element }
      : type === 'keyDown'
        ? this.#field
        : undefined
    // A click that only enters the field is merged into this step, which must then not take on its locator.
    const last = this.events.at(-1)
    if (type === 'change' && last?.type === 'action' && last.element === element) last.query = place?.query
    const { tab } = target
    this.events.push({ type: 'action', t, tab, action, ...place })
    if (isGuess)
      this.#note(t + 1, `Step ${number} sets a value with no key, as in a select. For another field, use fill().`)
    this.#lastKey = key ?? ''
    if (type === 'change') this.#field = place
    else if (!/^(?:Backspace|Delete)$/.test(this.#lastKey)) this.#field = undefined

    const url = step.assertedEvents?.findLast((event) => event.type === 'navigation')?.url
    this.#hasNavigated = Boolean(url)
    if (inner.length === 0) target.url = url ?? step.url ?? target.url
    if (url && frames.length === 0) this.events.push({ type: 'navigation', t: t + 1, tab, url })
  }
}

export function fromDevtools({ title, steps }: { title?: unknown; steps: unknown[] }, file: string): RecordedEvent[] {
  const parsed = steps.map((step, index) => {
    const { data, error } = stepSchema.safeParse(step)
    if (!data) {
      const field = toDotPath(error.issues[0]?.path ?? []) || 'type'
      throw new RidealongError(
        'InvalidRecording',
        `step ${index + 1} of ${file} has no valid \`${field}\``,
        'Mend or remove that step.',
      )
    }
    return data
  })
  const reader = new Reader(parsed)
  for (const [index, step] of parsed.entries()) reader.read(step, index + 1)
  const start = {
    type: 'start',
    format: RECORDING_FORMAT,
    t: 0,
    title: typeof title === 'string' ? title : undefined,
  } as const
  return [start, ...reader.events]
}
