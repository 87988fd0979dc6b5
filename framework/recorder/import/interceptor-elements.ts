/** Works out from all of a document's lines what each element is, since one line says little. */
import type { Query } from '../../shared/query.ts'
import { toLocatorPattern, type TextPattern } from '../../shared/text-pattern.ts'
import type { Entry } from './interceptor-lines.ts'

export interface Element {
  /** The same for each line about it. */
  id: string
  kind: 'select' | 'toggle' | 'field' | 'other'
  query: Query | undefined
  /** The query is a guess. */
  isNameless: boolean
}

const TOGGLE = /^(?:checkbox|radio|switch)$/
export const NO_ROLE = /^(?:|generic|none|presentation|text|label|div|span|input)$/
/** How the monitor ends a text that it has cut. */
export const CUT = /(?:…|\.\.\.)$/

function patternOf(name: string): TextPattern {
  return toLocatorPattern(name.replace(CUT, '').trim(), !CUT.test(name))
}

function idOf({ ref, r, n, fid }: Entry): string {
  return JSON.stringify(ref ? [fid, ref] : [fid, r, n])
}

function kindOf({ r, tg }: Entry, own: Entry[]): Element['kind'] {
  if (TOGGLE.test(r ?? '')) return 'toggle'
  // The monitor gives no value for the `input` event of a select.
  const isTypedIn = tg === 'input' || own.some(({ event, v }) => event === 'input' && v)
  if (tg === 'select' || (/^(?:combobox|listbox)$/.test(r ?? '') && !isTypedIn)) return 'select'
  return isTypedIn || /box$|^spinbutton$/.test(r ?? '') ? 'field' : 'other'
}

/** The elements of one document. */
export class Elements {
  readonly #lines = new Map<string, Entry[]>()
  readonly #found = new Map<string, Element>()

  constructor(private readonly entries: Entry[]) {
    for (const entry of entries) {
      if (!this.#lines.has(idOf(entry))) this.#lines.set(idOf(entry), [])
      this.#lines.get(idOf(entry))!.push(entry)
    }
  }

  /** For the line at `index`. */
  at(index: number): Element {
    const [before, entry, after] = [this.entries[index - 1], this.entries[index]!, this.entries[index + 1]]
    const id = idOf(entry)
    if (entry.event === 'click' && entry.r === 'textbox' && after?.event === 'submit') {
      // The monitor calls every input a textbox.
      const query: Query = entry.n
        ? [{ by: 'role', role: 'button', name: patternOf(entry.n) }]
        : [{ by: 'selector', selector: 'input[type=submit], input[type=image]' }]
      return { id, kind: 'other', query, isNameless: false }
    }
    // A click on a button's icon names the icon, and the focus just before it the button.
    if (
      entry.event === 'click' &&
      !entry.n &&
      before?.event === 'focus' &&
      before.n &&
      /^(?:button|link)$/.test(before.r ?? '')
    )
      return this.at(index - 1)
    const key = JSON.stringify([id, entry.n])
    if (!this.#found.has(key)) this.#found.set(key, this.#describe(entry))
    return this.#found.get(key)!
  }

  #describe(entry: Entry): Element {
    const { r: role, tg } = entry
    const id = idOf(entry)
    const own = this.#lines.get(id)!
    const kind = kindOf(entry, own)
    // An editor with no label is named after its text.
    const isEditor = own.some(
      ({ event, n, v }) => event === 'input' && n && n !== own[0]!.n && String(v).trim().startsWith(n.replace(CUT, '')),
    )
    const name = entry.n && !isEditor ? patternOf(entry.n) : undefined
    const found = (query: Query | undefined, isNameless = false): Element => ({ id, kind, query, isNameless })
    const hasRole = !NO_ROLE.test(role ?? '')

    // A select's name is all of its label's text, its options included.
    if (name && (kind === 'select' || (!hasRole && kind === 'field'))) return found([{ by: 'label', pattern: name }])
    if (name) return found([hasRole ? { by: 'role', role: role!, name } : { by: 'text', pattern: name }])
    if (!hasRole && kind === 'field' && tg !== 'input')
      return found([{ by: 'selector', selector: '[contenteditable]:not([contenteditable=false])' }])
    return hasRole ? found([{ by: 'role', role: role! }, ...this.#place(entry)], true) : found(undefined)
  }

  /** Its place among those of its role that were used, in reading order. */
  #place(entry: Entry): Query {
    const like = [...this.#lines.values()].filter(([first]) => first!.r === entry.r)
    const points = like.map((own) => own.find(({ x }) => x != null) ?? own[0]!)
    const sorted = points.toSorted((a, b) => Math.round(((a.y ?? 0) - (b.y ?? 0)) / 20) || (a.x ?? 0) - (b.x ?? 0))
    return like.length > 1 ? [{ by: 'nth', index: sorted.findIndex((point) => idOf(point) === idOf(entry)) }] : []
  }
}
