/** Reads the `events.jsonl` of Interceptor's monitor. */
import { namesPassword } from '../../core/secrets/names.ts'
import { RECORDING_FORMAT, type RecordedAction, type RecordedEvent } from '../../shared/protocol/recording.ts'
import type { Query } from '../../shared/query.ts'
import { CUT, Elements, NO_ROLE, type Element } from './interceptor-elements.ts'
import { parseEntries, type Entry } from './interceptor-lines.ts'
import type { Line } from './json-lines.ts'

const INPUT = new Set(['click', 'dblclick', 'rclick', 'input', 'change', 'key'])
/** These follow from a step, and are none themselves. */
const PASSIVE = /^(?:mon_\w+|mut|focus|blur|scroll|submit|copy|paste|sse\w*|ws_\w+|beacon)$/
const MASKED = /^\*{3}(?:\d+\*{3}|\**)$|^•+$/
/** The monitor cuts a value at this length. */
const MAX_VALUE = 120
/** The file's own times do not matter, since it names each request's cause. */
const STEP_MS = 10_000

/** A navigation that the person made with the browser's own controls. */
function isByHand({ tt, tq }: Entry): boolean {
  const byControls = tq?.some((qualifier) => qualifier === 'from_address_bar' || qualifier === 'forward_back')
  return byControls || /^(?:typed|auto_bookmark|generated|keyword)$/.test(tt ?? '')
}

class Reader {
  readonly events: RecordedEvent[] = []
  readonly #timeOf = new Map<number, number>()
  /** Each field's value as the file gives it, and whole if that is known. */
  readonly #values = new Map<string, { given: string; whole?: string }>()
  readonly #doubted = new Set<string>()
  readonly #tabs = new Map<number, number>()
  readonly #urls = new Map<number, string>()
  #tab = 0
  #last: Entry | undefined
  #t = 0

  #act(action: RecordedAction, query?: Query, element?: string): void {
    this.events.push({ type: 'action', t: (this.#t += STEP_MS), tab: this.#tab, action, query, element })
  }

  #note(text: string): void {
    this.events.push({ type: 'note', t: this.#t + 1, text })
  }

  /** Once for each element of a document. */
  #doubt(about: string, text: string): void {
    if (!this.#doubted.has(about)) this.#note(text)
    this.#doubted.add(about)
  }

  #arrive(url: string, byItself: boolean): void {
    const tab = this.#tab
    if (url === this.#urls.get(tab)) return
    if (this.#urls.has(tab) && byItself) this.events.push({ type: 'navigation', t: this.#t + 1, tab, url })
    else this.#act({ do: 'goto', url })
    this.#urls.set(tab, url)
    this.#values.clear()
    this.#doubted.clear()
  }

  #switchTab({ tid, openerTid, u }: Entry): void {
    if (tid == null) return
    const isNew = !this.#tabs.has(tid)
    if (isNew) this.#tabs.set(tid, this.#tabs.size)
    this.#tab = this.#tabs.get(tid)!
    if (!isNew || this.#tab === 0) return
    if (openerTid != null) {
      this.events.push({ type: 'popup', t: this.#t + 1, tab: this.#tab, opener: this.#tabs.get(openerTid) ?? 0 })
      this.#urls.set(this.#tab, 'about:blank')
    }
    if (u) this.#arrive(u, true)
  }

  /** A value that is cut is whole again if each character since has come from a key at the end of the text. */
  #wholeValue(given: string, before: string | undefined): string | undefined {
    if (!CUT.test(given) || given.length <= MAX_VALUE) return given
    const key = this.#last?.event === 'key' ? this.#last.kc?.replace(/^Shift\+/, '') : undefined
    const whole = before !== undefined && key?.length === 1 ? before + key : undefined
    return whole?.startsWith(given.replace(CUT, '')) ? whole : undefined
  }

  #valueAction({ event, n, v, line }: Entry, { id, kind }: Element): RecordedAction | undefined {
    const given = String(v ?? '')
    if (kind === 'toggle') {
      if (/^(?:true|false)$/.test(given)) return { do: 'check', checked: given === 'true' }
      return this.#last?.n === n || event === 'input' ? undefined : { do: 'click' }
    }
    if (kind === 'select') return event === 'change' ? { do: 'select', options: [given] } : undefined
    const before = this.#values.get(id)
    // A field reports its value once more when it is left.
    if (event === 'change' && before?.given === given) return undefined
    const whole = this.#wholeValue(given, before?.whole)
    this.#values.set(id, { given, whole })
    if (MASKED.test(given)) return { do: 'fill', text: '', secret: n ?? '' }
    const file = /^C:\\fakepath\\(.+)/.exec(given)?.[1]
    if (file) return { do: 'upload', files: [{ name: file, mimeType: '' }], replacesClick: true }
    if (whole === undefined)
      this.#doubt(`${id} cut`, `Line ${line} has only the start of a text. Put the whole of it into the spec.`)
    const replacesKey = /^(?:Backspace|Delete)$/.test(this.#last?.kc ?? '')
    return { do: 'fill', text: whole ?? given, secret: n && namesPassword(n) ? n : undefined, replacesKey }
  }

  #clickAction({ event, r, n }: Entry, next: Entry | undefined): RecordedAction | undefined {
    const last = this.#last
    // The browser clicks a button for Enter or Space, and a label's checkbox for the label.
    const byKey = last?.event === 'key' && /^(?:Enter|Space| )$/.test(last.kc ?? '')
    const isPressed = /^(?:button|link)$/.test(r ?? '') && last?.n === n
    if (byKey && (isPressed || (last.r === 'textbox' && next?.event === 'submit'))) return undefined
    const isLabel = NO_ROLE.test(r ?? '') && next?.event === 'click' && /^(?:checkbox|radio|switch)$/.test(next.r ?? '')
    if (isLabel && next.n === n) return undefined
    return event === 'dblclick' ? { do: 'dblclick' } : { do: 'click', button: event === 'rclick' ? 'right' : undefined }
  }

  #keyAction({ kc }: Entry, { id, kind }: Element): RecordedAction | undefined {
    if (!kc || /(?:^|\+)(?:Shift|Control|Ctrl|Alt|Meta|CapsLock)$/.test(kc)) return undefined
    const isCharacter = /^(?:Shift\+)?(?:.|Space)$/u.test(kc)
    // What such keys do to a field or a select is in its next value.
    if (kind === 'select' ? isCharacter || kc.startsWith('Arrow') : isCharacter && kind === 'field') return undefined
    // The caret may have left the end.
    const value = this.#values.get(id)
    if (value) value.whole = undefined
    return {
      do: 'press',
      key: kc
        .replace(/\bCtrl\+/, 'Control+')
        .replace(/\bCmd\+/, 'Meta+')
        .replace(/ $/, 'Space'),
    }
  }

  #input(entry: Entry, next: Entry | undefined, element: Element): void {
    const { event, r, s, line, fid, u } = entry
    const { id, query, isNameless } = element
    if (entry.tr === false) return this.#note(`Line ${line} is a ${event} that a script made, and is left out.`)
    const action =
      event === 'key'
        ? this.#keyAction(entry, element)
        : event.endsWith('click')
          ? this.#clickAction(entry, next)
          : this.#valueAction(entry, element)
    if (action && !query && event !== 'key')
      this.#note(`Line ${line} is a ${event} on an element with no role and no name, and is left out.`)
    else if (action) {
      const frame: Query = fid ? [{ by: 'selector', selector: 'iframe' }, { by: 'frame' }] : []
      this.#act(action, query && [...frame, ...query], id)
      if (fid) this.#doubt(`frame ${fid}`, `Line ${line} is in the frame ${u}. If the page has several, say which.`)
      if (isNameless)
        this.#doubt(id, `Line ${line} gives no name for its ${r}. Check that the locator finds the right one.`)
    }
    if (s != null) this.#timeOf.set(s, this.#t)
    this.#last = entry
  }

  #request({ m, u, st, cause }: Entry): void {
    const [tab, base] = [this.#tab, this.#urls.get(this.#tab)]
    if (!u || !URL.canParse(u, base)) return
    const caused = cause == null ? undefined : this.#timeOf.get(cause)
    const t = caused === undefined ? this.#t + STEP_MS / 2 : caused + 1
    const method = (m ?? 'GET').toUpperCase()
    this.events.push({ type: 'request', t, tab, method, url: new URL(u, base).href, status: st || undefined })
  }

  #navigation(entry: Entry): void {
    const { url, u, typ, tt, cause, fid } = entry
    if (fid) return
    if ((typ === 'reload' || tt === 'reload') && cause == null) return this.#act({ do: 'reload' })
    const byItself = !isByHand(entry) && (cause != null || this.#last !== undefined)
    this.#arrive(u ?? url ?? this.#urls.get(this.#tab) ?? '', byItself)
  }

  read(entry: Entry, next: Entry | undefined, element: () => Element): void {
    const { event, url, line } = entry
    if (event !== 'mon_detach') this.#switchTab(entry)
    if (event === 'mon_start') {
      this.events.push({ type: 'start', format: RECORDING_FORMAT, t: this.#t, title: entry.ins ?? undefined })
      if (url) this.#arrive(url, false)
    } else if (event === 'fetch' || event === 'xhr') this.#request(entry)
    else if (event === 'nav') this.#navigation(entry)
    else if (event === 'mon_resume') this.events.push({ type: 'resume', t: this.#t + 2 })
    else if (INPUT.has(event)) {
      if (url) this.#arrive(url, true)
      this.#input(entry, next, element())
    } else if (!PASSIVE.test(event)) this.#note(`Line ${line} has the unknown event "${event}", which is left out.`)
    else if (url && event === 'mon_stop') this.#arrive(url, true)
  }
}

export function fromInterceptor(lines: Line[], file: string): RecordedEvent[] {
  // Refs start anew in each document.
  const documents: Entry[][] = [[]]
  for (const entry of parseEntries(lines, file)) {
    if (entry.event === 'nav' || entry.event === 'mon_attach') documents.push([])
    documents.at(-1)!.push(entry)
  }
  const reader = new Reader()
  for (const entries of documents) {
    const elements = new Elements(entries)
    for (const [index, entry] of entries.entries()) reader.read(entry, entries[index + 1], () => elements.at(index))
  }
  return reader.events
}
