/** Reads the `events.jsonl` of Interceptor's monitor. */
import * as z from 'zod/mini'
import { toDotPath } from 'zod/v4/core'
import { RidealongError } from '../../shared/errors.ts'
import { RECORDING_FORMAT, type RecordedAction, type RecordedEvent } from '../../shared/protocol/recording.ts'
import type { Query } from '../../shared/query.ts'
import { toLocatorPattern } from '../../shared/text-pattern.ts'
import type { Line } from './json-lines.ts'

const maybe = z.nullish
const text = maybe(z.string())
const number = maybe(z.union([z.number(), z.pipe(z.string().check(z.regex(/^\d+$/)), z.transform(Number))]))
const lineSchema = z.object({
  event: z.string(),
  s: number,
  url: text,
  r: maybe(
    z.pipe(
      z.string(),
      z.transform((role: string) =>
        role
          .normalize('NFKC')
          .toLowerCase()
          .replace(/[^a-z-]/g, ''),
      ),
    ),
  ),
  n: text,
  v: maybe(z.union([z.string(), z.number(), z.boolean()])),
  kc: text,
  tr: maybe(
    z.union([
      z.boolean(),
      z.pipe(
        z.literal([0, 1]),
        z.transform((bit: 0 | 1) => bit === 1),
      ),
    ]),
  ),
  m: text,
  u: text,
  st: number,
  cause: number,
  /** These are not always there: the instruction, the element's tag and ref, the kind of a navigation. */
  ins: text,
  tg: text,
  ref: text,
  typ: text,
})
type Entry = z.infer<typeof lineSchema>

const INPUT = new Set(['click', 'dblclick', 'rclick', 'input', 'change', 'key'])
/** These follow from a step, and are none themselves. */
const PASSIVE = /^(?:mon_\w+|mut|focus|blur|scroll|submit|copy|paste|sse\w*|ws_\w+|beacon)$/
const TOGGLES = new Set(['checkbox', 'radio', 'switch'])
const NO_ROLE = /^(?:|generic|none|presentation|text|label|div|span|input)$/
const MASKED = /^\*{3}(?:\d+\*{3}|\**)$|^•+$/
/** The file's own times do not matter, since it names each request's cause. */
const STEP_MS = 10_000

function queryOf({ event, r, n, tg }: Entry): Query | undefined {
  const name = n?.replace(/(?:…|\.\.\.)$/, '').trim()
  const pattern = name ? toLocatorPattern(name) : undefined
  if (!NO_ROLE.test(r ?? '')) return [{ by: 'role', role: r!, ...(pattern && { name: pattern }) }]
  if (pattern) return [{ by: event === 'input' || event === 'change' || tg === 'input' ? 'label' : 'text', pattern }]
  return undefined
}

class Reader {
  readonly events: RecordedEvent[] = []
  readonly #timeOf = new Map<number, number>()
  readonly #values = new Map<string, unknown>()
  #last: Entry | undefined
  #url: string | undefined
  #t = 0

  #act(action: RecordedAction, query?: Query, element?: string): void {
    this.events.push({ type: 'action', t: (this.#t += STEP_MS), action, query, element })
  }

  #note(text: string): void {
    this.events.push({ type: 'note', t: this.#t + 1, text })
  }

  #arrive(url: string, byItself: boolean): void {
    if (url === this.#url) return
    if (this.#url !== undefined && byItself) this.events.push({ type: 'navigation', t: this.#t + 1, url })
    else this.#act({ do: 'goto', url })
    this.#url = url
    this.#values.clear()
  }

  #valueAction(entry: Entry, element: string): RecordedAction | undefined {
    const { event, r, n, v, tg } = entry
    const value = String(v ?? '')
    if (TOGGLES.has(r ?? '')) {
      if (/^(?:true|false)$/.test(value)) return { do: 'check', checked: value === 'true' }
      return this.#last?.n === n || event === 'input' ? undefined : { do: 'click' }
    }
    // A field reports its value once more when it is left.
    if (event === 'change' && this.#values.get(element) === value) return undefined
    this.#values.set(element, value)
    if (tg === 'select' || (/^(?:combobox|listbox)$/.test(r ?? '') && tg !== 'input'))
      return { do: 'select', options: [value] }
    const replacesKey = /^(?:Backspace|Delete)$/.test(this.#last?.kc ?? '')
    return MASKED.test(value) ? { do: 'fill', text: '', secret: n ?? '' } : { do: 'fill', text: value, replacesKey }
  }

  #clickAction({ event, r, n }: Entry, next: Entry | undefined): RecordedAction | undefined {
    const last = this.#last
    // The browser clicks a button for Enter or Space, and a label's checkbox for the label.
    const byKey = last?.event === 'key' && /^(?:Enter|Space| )$/.test(last.kc ?? '')
    if (byKey && r === 'button' && (last.n === n || (last.r === 'textbox' && next?.event === 'submit')))
      return undefined
    const isLabel = NO_ROLE.test(r ?? '') && next?.event === 'click' && TOGGLES.has(next.r ?? '') && next.n === n
    if (isLabel) return undefined
    return event === 'dblclick' ? { do: 'dblclick' } : { do: 'click', button: event === 'rclick' ? 'right' : undefined }
  }

  #keyAction({ kc, r }: Entry): RecordedAction | undefined {
    const isTyping =
      /^(?:Shift\+)?(?:.|Space)$/u.test(kc ?? '') && /box$|^spinbutton$|^$/.test(r ?? '') && r !== 'checkbox'
    if (!kc || isTyping || /(?:^|\+)(?:Shift|Control|Ctrl|Alt|Meta|CapsLock)$/.test(kc)) return undefined
    return {
      do: 'press',
      key: kc
        .replace(/\bCtrl\+/, 'Control+')
        .replace(/\bCmd\+/, 'Meta+')
        .replace(/ $/, 'Space'),
    }
  }

  #input(entry: Entry, next: Entry | undefined, line: number): void {
    const { event, r, n, s } = entry
    if (entry.tr === false) return this.#note(`Line ${line} is a ${event} that a script made, and is left out.`)
    const element = JSON.stringify([r, n, entry.ref])
    const query = queryOf(entry)
    const action =
      event === 'key'
        ? this.#keyAction(entry)
        : event.endsWith('click')
          ? this.#clickAction(entry, next)
          : this.#valueAction(entry, element)
    if (action && !query && event !== 'key')
      this.#note(`Line ${line} is a ${event} on an element with no role and no name, and is left out.`)
    else if (action) this.#act(action, query, element)
    if (s != null) this.#timeOf.set(s, this.#t)
    this.#last = entry
  }

  #request({ m, u, st, cause }: Entry): void {
    if (!u || !URL.canParse(u, this.#url)) return
    const caused = cause == null ? undefined : this.#timeOf.get(cause)
    const t = caused === undefined ? this.#t + STEP_MS / 2 : caused + 1
    const method = (m ?? 'GET').toUpperCase()
    this.events.push({ type: 'request', t, method, url: new URL(u, this.#url).href, status: st || undefined })
  }

  read(entry: Entry, next: Entry | undefined, line: number): void {
    const { event, url, u, typ, cause } = entry
    if (event === 'mon_start') {
      this.events.push({ type: 'start', format: RECORDING_FORMAT, t: this.#t, title: entry.ins ?? undefined })
      if (url) this.#arrive(url, false)
    } else if (event === 'fetch' || event === 'xhr') this.#request(entry)
    else if (event === 'nav' && typ === 'reload' && cause == null) this.#act({ do: 'reload' })
    else if (event === 'nav') this.#arrive(u ?? url ?? this.#url ?? '', cause != null || this.#last !== undefined)
    else if (event === 'mon_resume') this.events.push({ type: 'resume', t: this.#t + 2 })
    else if (INPUT.has(event)) {
      if (url) this.#arrive(url, true)
      this.#input(entry, next, line)
    } else if (!PASSIVE.test(event)) this.#note(`Line ${line} has the unknown event "${event}", which is left out.`)
    else if (url && event === 'mon_stop') this.#arrive(url, true)
  }
}

export function fromInterceptor(lines: Line[], file: string): RecordedEvent[] {
  const entries = lines.map(({ number: line, value }) => {
    const { data, error } = lineSchema.safeParse(value)
    if (data) return data
    const field = toDotPath(error.issues[0]?.path ?? [])
    throw new RidealongError(
      'InvalidRecording',
      `line ${line} of ${file} has no valid \`${field}\``,
      'Mend or remove that line.',
    )
  })
  const reader = new Reader()
  for (const [index, entry] of entries.entries()) reader.read(entry, entries[index + 1], lines[index]!.number)
  return reader.events
}
