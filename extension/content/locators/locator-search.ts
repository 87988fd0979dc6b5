/** The ways to find one element, in the order in which a careful engineer would try them. */
import type { Query, QueryStep } from '../../../framework/shared/query.ts'
import { normalizeSpace, toLocatorPattern } from '../../../framework/shared/text-pattern.ts'
import { composedContains, composedParent, descendants } from '../dom/shadow-roots.ts'
import {
  byTestId,
  css,
  FIELD,
  INNER_CONTROL,
  isTime,
  kindOf,
  nameOf,
  namings,
  roleOf,
  stablePart,
  type LocatorOptions,
} from './locator-candidates.ts'
import { byDestination, markupSelectors } from './markup-selectors.ts'
import { resolve } from './resolve.ts'

const ROWS = new Set(['row', 'listitem', 'article', 'treeitem', 'option'])
const AREAS = new Set(
  `alert alertdialog banner complementary contentinfo dialog figure form grid group list listbox main menu menubar
  navigation radiogroup region search status table tablist tabpanel toolbar tree`.split(/\s+/),
)
const MAX_WRAPPERS = 5
const MAX_KEYS = 4
const MAX_ALTERNATIVES = 4
/** A person's click waits meanwhile. */
const ALTERNATIVES_MS = 120
const VISIBLE: QueryStep = { by: 'filter', visible: true }
const UP = css('..')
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
    if (element.closest('button, select, textarea, script, style') || !element.checkVisibility() || isTime(element))
      continue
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

function isShape(element: Element): boolean {
  return element instanceof SVGElement && element.ownerSVGElement !== null
}

export class LocatorSearch {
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
        // Another card may link to this one by its heading.
        if (outer.querySelector('h1, h2, h3, h4'))
          yield [kind, { by: 'filter', has: [{ by: 'role', role: 'heading', name: toLocatorPattern(key) }] }]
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
    if (
      !key ||
      stablePart(key) !== key ||
      nameOf(element).includes(key) ||
      !element.matches('button, input, [role=button]')
    )
      return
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

  /** Scopes `step` by the markup around it, where no row or dialog does. */
  *inMarkup(element: Element, step: QueryStep): Generator<Query> {
    const sheltering = this.#sheltering(element, step)
    for (const outer of sheltering.slice(0, MAX_WRAPPERS)) {
      const [selector] = markupSelectors(outer)
      if (selector) yield [css(selector), step]
      for (const key of selector ? keysOf(outer, element).slice(0, 2) : []) yield [css(selector!), withText(key), step]
    }
    for (const outer of sheltering.slice(MAX_WRAPPERS))
      for (const selector of markupSelectors(outer).slice(0, 1)) yield [css(selector), step]
    yield [step, VISIBLE]
  }

  /** The ways to the group that a shape of a diagram is in, by the group's label. */
  *#groups(shape: Element): Generator<Query> {
    for (const group of [shape, ...ancestorsOf(shape)].filter((it) => it.localName === 'g').slice(0, 3)) {
      const [key] = keysOf(group, undefined)
      if (!key) continue
      for (const selector of [...markupSelectors(group).filter((it) => it.startsWith('.')), 'g'])
        if (this.pick([[css(selector), withText(key)]], group)) yield [css(selector), withText(key)]
      const label: Query = [css('svg'), { by: 'text', pattern: toLocatorPattern(key, true) }, UP]
      if (this.pick([label], group)) yield label
      return
    }
  }

  /** For a shape of a diagram, such as a node or its port. */
  *inDiagram(shape: Element): Generator<Query> {
    const own = [...markupSelectors(shape), CSS.escape(shape.localName)]
    const outer = shape.parentElement ? markupSelectors(shape.parentElement) : []
    const selectors = [...own, ...outer.map((it) => `${it} > ${own[0]}`)]
    const groups = [...this.#groups(shape)]
    for (const group of groups) yield* [group, ...selectors.map((it) => [...group, css(it)])]
    const next = shape.nextElementSibling
    if (next?.localName === 'text') {
      const label: QueryStep = { by: 'text', pattern: toLocatorPattern(normalizeSpace(next.textContent), true) }
      yield [css('svg'), label, css('xpath=preceding-sibling::*[1]')]
    }
    for (const group of groups) {
      const alike = [...group, css(own[0]!)]
      yield [...alike, { by: 'nth', index: this.matches(alike).indexOf(shape) }]
    }
  }

  *#named(element: Element, forms: QueryStep[]): Generator<Query> {
    // Only the last form can hold a date or an id, and a scope is better than that.
    const lasting = forms.length > 2 ? forms.slice(0, -1) : forms
    yield* lasting.map((step) => [step])
    for (const step of lasting) yield* this.scoped(element, step)
    if (forms.length < 3) yield [forms.at(-1)!]
  }

  *#ofKind(element: Element, isNamed: boolean): Generator<Query> {
    const kind = kindOf(element)
    const label =
      element.localName === 'label' && !this.options.withoutText && stablePart(normalizeSpace(element.textContent))
    if (label) yield [kind, withText(label)]
    if (kind.by === 'selector' && (/^(?:div|span|i|a)$/.test(kind.selector) || isShape(element))) return
    if (!isNamed) yield* this.inOnlyRow(element, kind)
    yield [kind]
    yield* this.scoped(element, kind)
  }

  *#byMarkup(element: Element): Generator<Query> {
    const steps = markupSelectors(element).map(css)
    yield* steps.map((step) => [step])
    // A field often shares its classes with the text that it edits.
    for (const selector of element.matches(FIELD) ? markupSelectors(element) : [])
      yield [css(CSS.escape(element.localName) + selector)]
    const keys = this.options.withoutText || element.matches(FIELD) ? [] : keysOf(element, undefined).slice(0, 2)
    for (const step of steps) for (const key of keys) yield [step, withText(key)]
    for (const step of steps.slice(0, 2)) yield* this.scoped(element, step)
    for (const step of steps.slice(0, 2)) yield* this.inMarkup(element, step)
    const kind = kindOf(element)
    for (const query of this.inMarkup(element, kind)) if (query.at(-1) !== VISIBLE) yield query
    // Each class of a toolbar's button may be shared with another, and the two together not.
    for (const outer of [element, ...this.#sheltering(element, kind).slice(0, 2)]) {
      const classes = markupSelectors(outer).filter((it) => it.startsWith('.'))
      if (classes.length > 1) yield [css(classes.join('')), ...(outer === element ? [] : [kind])]
    }
  }

  /** Each is one way to find the element, the best first. Some of a way's queries may find it alone. */
  *ways(element: Element): Generator<Iterable<Query>> {
    const named = namings(element, this.options)
    const isRow = ROWS.has(roleOf(element) ?? '') && !this.options.withoutText
    const [first] = named[0] ?? []
    if (first) yield this.inOnlyRow(element, first)
    if (isRow && !['option', 'treeitem'].includes(roleOf(element)!)) yield this.containers(element, undefined)
    // A link that shows only a count is known by where it leads.
    if (element.matches('a') && !/\p{L}/u.test(nameOf(element))) yield byDestination(element).map((it) => [css(it)])
    for (const forms of named) yield this.#named(element, forms)
    for (const step of named[0]?.slice(0, 2) ?? []) yield this.inMarkup(element, step)
    yield named.map((forms) => [forms.at(-1)!])
    if (isShape(element)) yield this.inDiagram(element)
    // That it is the only one of its kind is luck, if it has an id.
    if (first === undefined && !this.options.withoutText)
      yield markupSelectors(element).flatMap((it) => (it.startsWith('#') && roleOf(element) ? [[css(it)]] : []))
    yield this.#ofKind(element, first !== undefined)
    if (!roleOf(element)) yield this.around(element)
    yield this.#byMarkup(element)
    for (const step of [...(named[0] ?? []), kindOf(element)]) yield this.beside(element, step)
    yield this.#counted(element, [...named.map((forms) => forms.at(-1)!), kindOf(element)])
  }

  *all(element: Element): Generator<Query> {
    for (const way of this.ways(element)) yield* way
  }

  /** One query of each way that works, while there is time. */
  alternatives(element: Element): Query[] {
    const found = new Map<string, Query>()
    const add = (query: Query | undefined): unknown => query && found.set(JSON.stringify(query), query)
    let deadline = Infinity
    for (const way of this.ways(element)) {
      add(this.pick(way, element))
      if (found.size > 0) deadline = Math.min(deadline, Date.now() + ALTERNATIVES_MS)
      if (found.size >= MAX_ALTERNATIVES || Date.now() > deadline) break
    }
    // A name that looks like an id may be one that the person has typed.
    add(
      this.pick(
        (namings(element, this.options)[0] ?? []).slice(-1).map((step) => [step]),
        element,
      ),
    )
    add(
      this.pick(
        markupSelectors(element).map((it) => [css(it)]),
        element,
      ),
    )
    return [...found.values()]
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
