/** Chooses the locator that a careful engineer would write for an element. */
import { beginAriaCaches, endAriaCaches } from 'ivya/utils'
import type { Query, QueryStep } from '../../../framework/shared/query.ts'
import { normalizeSpace, toLocatorPattern } from '../../../framework/shared/text-pattern.ts'
import { composedContains, composedParent, descendants } from '../dom/shadow-roots.ts'
import {
  byTestId,
  byWordyId,
  INNER_CONTROL,
  kindOf,
  nameOf,
  namings,
  roleOf,
  stablePart,
  type LocatorOptions,
} from './locator-candidates.ts'
import { resolve } from './resolve.ts'

export type { LocatorOptions }

const ROWS = new Set(['row', 'listitem', 'article', 'treeitem', 'option'])
const AREAS = new Set(
  `alert alertdialog banner complementary contentinfo dialog figure form grid group list listbox main menu menubar
  navigation radiogroup region search status table tablist tabpanel toolbar tree`.split(/\s+/),
)
const MAX_WRAPPERS = 5
const MAX_KEYS = 4
const MAX_ROW_ELEMENTS = 300

function ancestorsOf(element: Element): Element[] {
  const found: Element[] = []
  for (let outer = composedParent(element); outer && outer !== document.body; outer = composedParent(outer)) {
    if (outer !== document.documentElement) found.push(outer)
  }
  return found
}

/** The texts that could tell a row from its like: headings first, and none from `target` or a control. */
function keysOf(row: Element, target: Element | undefined): string[] {
  const [headings, stable, changing]: [string[], string[], string[]] = [[], [], []]
  let seen = 0
  for (const element of [row, ...descendants(row)]) {
    if (++seen > MAX_ROW_ELEMENTS) break
    if (target && composedContains(target, element)) continue
    if (element.closest('button, select, textarea, script, style') || !element.checkVisibility()) continue
    for (const child of (element.shadowRoot ?? element).childNodes) {
      const text = child instanceof Text ? normalizeSpace(child.data) : ''
      if (!/[\p{L}\d]/u.test(text)) continue
      const part = stablePart(text)
      if (part) (element.closest('h1, h2, h3, h4, h5, h6, th, legend') ? headings : stable).push(part)
      if (part !== text && text.length < 40) changing.push(text)
    }
  }
  return [...new Set([...[...headings, ...stable].slice(0, MAX_KEYS), ...changing.slice(0, 1)])]
}

/** A step on a label's text is one on the label, unless that text is only for screen readers. */
function isTextOf(label: Element, text: Element): boolean {
  return label.localName === 'label' && label.contains(text) && text.getBoundingClientRect().width > 2
}

function withText(key: string): QueryStep {
  return { by: 'filter', hasText: toLocatorPattern(key) }
}

class Search {
  readonly #found = new Map<string, Element[]>()

  constructor(readonly options: LocatorOptions) {}

  matches(query: Query): Element[] {
    const key = JSON.stringify(query)
    const found = this.#found.get(key) ?? resolve(query)
    this.#found.set(key, found)
    return found
  }

  pick(queries: Iterable<Query>, element: Element): Query | undefined {
    for (const query of queries) {
      const found = this.matches(query)
      if (found.length === 1 && (found[0] === element || (query.at(-1)?.by === 'text' && isTextOf(element, found[0]!))))
        return query
    }
    return undefined
  }

  /** The ways to name a row, a dialog or the like, not all of them unique. */
  *containers(outer: Element, target: Element | undefined): Generator<Query> {
    const role = roleOf(outer) ?? ''
    const isRow = ROWS.has(role)
    const kinds: QueryStep[] = isRow || AREAS.has(role) ? [{ by: 'role', role }] : []
    const name = AREAS.has(role) && stablePart(nameOf(outer))
    if (name) yield* [false, true].map((exact): Query => [{ by: 'role', role, name: toLocatorPattern(name, exact) }])
    kinds.push(...byTestId(outer, this.options))
    if (!isRow) yield* kinds.map((kind) => [kind])
    const keys = kinds.length > 0 ? keysOf(outer, target) : []
    for (const kind of kinds) {
      for (const key of keys) {
        yield role === 'row' ? [{ by: 'role', role, name: toLocatorPattern(key) }] : [kind, withText(key)]
        // "Tea" is also in the row of "Teapot".
        yield [kind, { by: 'filter', has: [{ by: 'text', pattern: toLocatorPattern(key, true) }] }]
      }
      if (keys.length > 1) yield [kind, withText(keys[0]!), withText(keys[1]!)]
    }
  }

  /** The ancestors in which `step` finds the element alone, the nearest first. */
  #sheltering(element: Element, step: QueryStep): Element[] {
    const found = this.matches([step])
    if (!found.includes(element)) return []
    const ancestors = ancestorsOf(element)
    const shared = ancestors.findIndex((outer) => found.some((it) => it !== element && composedContains(outer, it)))
    return shared < 0 ? ancestors : ancestors.slice(0, shared)
  }

  *scoped(element: Element, step: QueryStep): Generator<Query> {
    const sheltering = this.#sheltering(element, step)
    for (const outer of sheltering) for (const scope of this.containers(outer, element)) yield [...scope, step]
    // The same row may be in two lists.
    const row = sheltering.find((outer) => ROWS.has(roleOf(outer) ?? ''))
    for (const outer of row ? ancestorsOf(row) : []) {
      const area = this.pick(this.containers(outer, row), outer)
      if (area) for (const scope of this.containers(row!, element)) yield [...area, ...scope, step]
    }
  }

  /** For a card made of plain elements: the innermost one that has both its text and the element. */
  *beside(element: Element, step: QueryStep): Generator<Query> {
    for (const outer of this.#sheltering(element, step).slice(0, 6)) {
      const kind: QueryStep = { by: 'selector', selector: CSS.escape(outer.localName) }
      for (const key of keysOf(outer, element).slice(0, 2)) {
        const card: Query = [kind, withText(key), { by: 'filter', has: [step] }]
        const nested = this.matches(card).every((it) => composedContains(it, element))
        if (nested) yield [...card, { by: 'nth', index: -1 }, step]
      }
    }
  }

  /** A control in a list's only row is unique just until the list grows. */
  *inOnlyRow(element: Element, step: QueryStep): Generator<Query> {
    const row = ancestorsOf(element).find((outer) => ROWS.has(roleOf(outer) ?? ''))
    if (!row || row.parentElement?.childElementCount !== 1 || roleOf(row) === 'article') return
    const [key] = keysOf(row, element)
    if (!key || nameOf(element).includes(key) || !element.matches('button, input, [role=button]')) return
    for (const scope of this.containers(row, element)) yield [...scope, step]
  }

  /** For the nameless box of a component, such as a slider's track: the way up from the one control in it. */
  *around(element: Element): Generator<Query> {
    const [control, ...more] = element.querySelectorAll(INNER_CONTROL)
    const up = control && more.length === 0 ? ancestorsOf(control).indexOf(element) + 1 : 0
    const query = up > 0 && up <= MAX_WRAPPERS ? this.pick(this.all(control!), control!) : undefined
    if (query && query.every(({ by }) => by !== 'nth'))
      yield [...query, { by: 'selector', selector: Array.from({ length: up }, () => '..').join('/') }]
  }

  *all(element: Element): Generator<Query> {
    const ways = namings(element, this.options)
    const isRow = ROWS.has(roleOf(element) ?? '') && !this.options.withoutText
    const [first] = ways[0] ?? []
    if (first) yield* this.inOnlyRow(element, first)
    if (isRow && !['option', 'treeitem'].includes(roleOf(element)!)) yield* this.containers(element, undefined)
    for (const forms of ways) {
      // Only the last form can hold a date or an id, and a scope is better than that.
      const lasting = forms.length > 2 ? forms.slice(0, -1) : forms
      yield* lasting.map((step) => [step])
      for (const step of lasting) yield* this.scoped(element, step)
      yield [forms.at(-1)!]
    }
    const kind = kindOf(element)
    const label =
      element.localName === 'label' && !this.options.withoutText && stablePart(normalizeSpace(element.textContent))
    if (label) yield [kind, withText(label)]
    if (kind.by === 'role' || !/^(?:div|span)$/.test(element.localName)) {
      if (first === undefined) yield* this.inOnlyRow(element, kind)
      yield [kind]
      yield* this.scoped(element, kind)
    }
    for (const step of [...(ways[0] ?? []), kind]) yield* this.beside(element, step)
    if (!roleOf(element)) yield* this.around(element)
    yield* byWordyId(element).map((step) => [step])
    yield* this.#counted(element, [...ways.map((forms) => forms.at(-1)!), kind])
  }

  *#counted(element: Element, steps: QueryStep[]): Generator<Query> {
    let within: Query = []
    for (const outer of ancestorsOf(element)) {
      within = this.pick(this.containers(outer, element), outer) ?? []
      if (within.length > 0) break
    }
    for (const step of [...steps, { by: 'selector' as const, selector: CSS.escape(element.localName) }]) {
      const found = this.matches([...within, step])
      const index = found.indexOf(element)
      if (index >= 0) yield found.length === 1 ? [...within, step] : [...within, step, { by: 'nth', index }]
    }
  }
}

/**
 * The best query that finds this element, and no other, in its document now. It counts (`nth`) only where nothing
 * tells the element from its like. For an element that is not in the document, it is a guess.
 */
export function locatorFor(element: Element, options: LocatorOptions = {}): Query {
  if (element === document.body || element === document.documentElement) return [{ by: 'selector', selector: 'body' }]
  beginAriaCaches()
  try {
    const search = new Search(options)
    const query = element.isConnected ? search.pick(search.all(element), element) : undefined
    return query ?? [namings(element, options)[0]?.[0] ?? kindOf(element)]
  } finally {
    endAriaCaches()
  }
}
