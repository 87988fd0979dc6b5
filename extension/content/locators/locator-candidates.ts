/** The ways in which a spec could name an element, the best first. */
import { getAriaRole, getElementAccessibleName } from 'ivya/utils'
import { escapeRegex } from '../../../framework/shared/escape-regex.ts'
import type { QueryStep } from '../../../framework/shared/query.ts'
import { normalizeSpace, toLocatorPattern, type TextPattern } from '../../../framework/shared/text-pattern.ts'
import { generalise, splitVolatile } from '../../../framework/shared/tree/volatile.ts'
import { builtin } from '../dom/builtin.ts'
import { textOf } from '../dom/element-text.ts'
import { isWordy } from './markup-selectors.ts'

export interface LocatorOptions {
  /** By default `data-testid`. */
  testIdAttribute?: string
  /** For an assertion on the element's text, which the locator must then not depend on. */
  withoutText?: boolean
  /** Its name before the pointer came, if that has changed it. */
  name?: string
}

const MAX_TEXT = 80
const NO_ROLE = new Set(['generic', 'none', 'presentation'])
/** Their text is that of all their items, run together. */
const COLLECTIONS = new Set([
  'form',
  'grid',
  'list',
  'listbox',
  'main',
  'menu',
  'navigation',
  'table',
  'tablist',
  'tree',
])
export const FIELD = 'input, textarea, select, [contenteditable]:not([contenteditable=false])'
/** What a component has inside its nameless boxes. */
export const INNER_CONTROL = 'input:not([type=hidden], [aria-hidden=true]), [role=slider], [role=combobox]'
const IN_NAMES = { keepShortNumbers: true }
export const TIME = 'time, relative-time, [datetime]'
const TIME_WORD = /^(?:(?:just )?now|today|yesterday|(?:\w+ ){1,3}ago)$/i
/** An icon font's glyphs are in the private use area. */
const GLYPHS = /\p{Co}+/u
const MAX_PARTS = 30

export function isTime(element: Element): boolean {
  return element.closest(TIME) !== null || TIME_WORD.test(normalizeSpace(element.textContent))
}

export function roleOf(element: Element): string | undefined {
  const role = getAriaRole(element)
  return role && !NO_ROLE.has(role) ? role : undefined
}

export function nameOf(element: Element): string {
  return normalizeSpace(getElementAccessibleName(element, false))
}

function cut(text: string): string {
  const space = text.lastIndexOf(' ', MAX_TEXT / 2)
  return text.length <= MAX_TEXT ? text : text.slice(0, space > 10 ? space : MAX_TEXT / 2).replace(/\p{Cs}$/u, '')
}

/** The parts of an element that are a time or a badge with a count. */
function passingParts(element: Element): string[] {
  return [...element.querySelectorAll('*')].slice(0, MAX_PARTS).flatMap((part) => {
    const text = normalizeSpace(textOf(part))
    return text && (part.matches(TIME) || TIME_WORD.test(text) || /^\d+$/.test(text)) ? text : []
  })
}

/** The longest part of the text that has no date, id, counter or glyph, and none of `passing`. */
export function stablePart(text: string, passing: string[] = []): string | undefined {
  const cuts = new RegExp([GLYPHS.source, ...passing.map(escapeRegex)].join('|'), 'u')
  const pieces = text.split(cuts).flatMap((part) => splitVolatile(part, IN_NAMES))
  if (pieces.length === 1 && !pieces[0]!.pattern) return cut(text) || undefined
  const parts = pieces.flatMap((piece) => (piece.pattern ? [] : piece.text.replace(/^[\s\p{P}]+|[\s\p{P}]+$/gu, '')))
  const [longest = ''] = parts.sort((a, b) => b.length - a.length)
  return /\p{L}{2}/u.test(longest) ? cut(longest) : undefined
}

/** From the loosest that will still do in the next run to the strictest. */
function patternsFor(text: string, element: Element): TextPattern[] {
  if (!text.split(GLYPHS).join('').trim()) return []
  const count = element.matches('a, [role=tab]') && /^\D+ \D+ (\d+)$/.exec(text)?.[1]
  const passing = [...passingParts(element), ...(count ? [count] : [])].filter((it) => it !== text && text.includes(it))
  // Less the star of a required field, and an icon's label that repeats the caption.
  const stable = stablePart(text, passing)
    ?.replace(/(?<=\p{L}) ?\*$/u, '')
    .replace(/^(.{4,}) \1$/, '$1')
  if (stable && (passing.length > 0 || GLYPHS.test(text))) {
    const alone = { regex: `^[^a-zA-Z]*${escapeRegex(stable)}[^a-zA-Z]*$`, flags: '' }
    return [toLocatorPattern(stable), alone, ...(GLYPHS.test(text) ? [alone] : [toLocatorPattern(text, true)])]
  }
  const general = generalise(text, IN_NAMES)
  const fitsWhole = text.length <= 2 * MAX_TEXT
  return [
    ...(stable ? [toLocatorPattern(stable)] : []),
    ...(stable && fitsWhole && typeof general !== 'string' ? [{ regex: `^${general.regex}$`, flags: '' }] : []),
    fitsWhole ? toLocatorPattern(text, true) : toLocatorPattern(cut(text)),
  ]
}

export function css(selector: string): QueryStep {
  return { by: 'selector', selector }
}

function byAttribute(element: Element, name: string): QueryStep[] {
  const value = element.getAttribute(name)
  return value && isWordy(value) ? [css(`${CSS.escape(builtin(element, 'localName'))}[${name}="${value}"]`)] : []
}

export function byTestId(
  element: Element,
  { testIdAttribute: attribute = 'data-testid' }: LocatorOptions,
): QueryStep[] {
  const value = element.getAttribute(attribute)
  if (!value) return []
  // An underscore hides the edge of a number.
  const isGenerated = splitVolatile(value.replaceAll('_', '-')).some((piece) => piece.pattern)
  return isGenerated ? [] : [{ by: 'testId', attribute, pattern: toLocatorPattern(value, true) }]
}

function bySource(frame: Element): QueryStep[] {
  const [path = ''] = (frame.getAttribute('src') ?? '').replace(/^(?:https?:)?\/\/[^/]+/, '').split(/[?#]/)
  const [first] = splitVolatile(path)
  const usable = first && !first.pattern && /^[\w./-]{3,}$/.test(first.text)
  return usable ? [css(`${frame.localName}[src*="${first.text}"]`)] : []
}

/** Each inner list is one way to name the element, in forms that are ever stricter. */
export function namings(element: Element, options: LocatorOptions): QueryStep[][] {
  const role = roleOf(element)
  const text = normalizeSpace(textOf(element))
  const isField = element.matches(FIELD)
  const name = options.name ?? (role || isField || element.hasAttribute('aria-label') ? nameOf(element) : '')
  const usableName = options.withoutText && name === text ? '' : name
  const by = (source: 'label' | 'text' | 'placeholder' | 'altText' | 'title', value: string | null): QueryStep[] =>
    patternsFor(normalizeSpace(value ?? ''), element).map((pattern) => ({ by: source, pattern }))

  const byRole: QueryStep[] = role
    ? patternsFor(usableName, element).map((pattern) => ({ by: 'role', role, name: pattern }))
    : []
  const byLabel = isField || !role ? by('label', usableName) : []
  // Their roles, textbox and button, are a convention that a reader would stumble over.
  const labelFirst = element.matches('input[type=password], input[type=file]')
  const isFrame = element.matches('iframe, frame')
  return [
    ...(labelFirst ? [byLabel, byRole] : [byRole, byLabel]),
    by('placeholder', element.getAttribute('placeholder')),
    byTestId(element, options),
    by('altText', element.getAttribute('alt')),
    by('title', element.getAttribute('title')),
    isField || isFrame || options.withoutText || COLLECTIONS.has(role ?? '') ? [] : by('text', text),
    isField || isFrame ? byAttribute(element, 'name') : [],
    isFrame ? bySource(element) : [],
  ].filter((forms) => forms.length > 0)
}

/** What kind of thing the element is, for when it has no name. */
export function kindOf(element: Element): QueryStep {
  const role = roleOf(element)
  if (element.matches('input[type=password], input[type=file]'))
    return css(`input[type=${element.getAttribute('type')}]`)
  // An element that is hidden from assistive technology is not found by its role.
  if (role && !element.closest('[aria-hidden=true]') && element.checkVisibility()) {
    const level = /^h(\d)$/.exec(element.localName)?.[1]
    return { by: 'role', role, ...(role === 'heading' && level && { level: Number(level) }) }
  }
  const editable = element.getAttribute('contenteditable')
  if (editable === '' || editable === 'true') return css(`[contenteditable="${editable}"]`)
  return css(CSS.escape(builtin(element, 'localName')))
}
