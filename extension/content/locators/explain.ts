/** The lines of an error that say which elements were found, or which were nearly. */
import { getAriaRole, getElementAccessibleName, isElementVisible } from 'ivya/utils'
import { describeQuery, type Query } from '../../../framework/shared/query.ts'
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { nearest, similarity } from '../../../framework/shared/tree/similarity.ts'
import { whileStill } from '../aria/still-page.ts'
import { builtin } from '../dom/builtin.ts'
import { textOf } from '../dom/element-text.ts'
import { descendants } from '../dom/shadow-roots.ts'
import { locatorFor } from './locator-for.ts'
import { resolve, type Root, type SearchStep } from './resolve.ts'

const MAX_LISTED = 5
const MAX_CONSIDERED = 5000
const FAR = 0.3

/** Cut at a space, since half of a secret is one that the redactor no longer knows. */
function shorten(text: string): string {
  const spaced = normalizeSpace(text)
  return spaced.length <= 60 ? spaced : `${spaced.slice(0, Math.max(spaced.lastIndexOf(' ', 60), 0))}…`
}

function tagOf(element: Element): string {
  const [className] = element.classList
  const id = builtin(element, 'id')
  return builtin(element, 'localName') + (id ? `#${id}` : className ? `.${className}` : '')
}

/** `button "Order" (button#order)`. */
export function describeElement(element: Element): string {
  const role = getAriaRole(element)
  const name = shorten(getElementAccessibleName(element, !isElementVisible(element)) || textOf(element))
  const label = [role, name && JSON.stringify(name)].filter(Boolean).join(' ')
  return label ? `${label} (${tagOf(element)})` : tagOf(element)
}

export function explainMany(elements: Element[]): string {
  const lines = elements.slice(0, MAX_LISTED).map((element, i) => {
    return `  ${i + 1}. ${describeElement(element)}, which is ${describeQuery(locatorFor(element))}`
  })
  if (elements.length > MAX_LISTED) lines.push(`  and ${elements.length - MAX_LISTED} more`)
  const remedy = 'Narrow the locator with a name, { exact: true } or filter(), or choose with first() or nth().'
  return [`It matches ${elements.length} elements:`, ...lines, remedy].join('\n')
}

function ownText(element: Element): string {
  const hasText = [...element.childNodes].some((child) => child instanceof Text && child.data.trim())
  return hasText ? normalizeSpace(textOf(element)) : ''
}

/** The text of `element` that the step compares, if it has any. */
function comparedText(element: Element, step: SearchStep): string {
  switch (step.by) {
    case 'role':
    case 'label':
      return getAriaRole(element) || 'labels' in element ? getElementAccessibleName(element, true) : ''
    case 'text':
      return ownText(element)
    case 'selector': {
      const id = builtin(element, 'id')
      return [builtin(element, 'localName'), id && `#${id}`, ...[...element.classList].map((c) => `.${c}`)].join('')
    }
    default:
      return element.getAttribute(step.by === 'testId' ? step.attribute : step.by === 'altText' ? 'alt' : step.by) ?? ''
  }
}

/** Above 0 for an element that `step` may have meant. */
export function closeness(element: Element, step: SearchStep): number {
  const pattern = step.by === 'role' ? step.name : step.by === 'selector' ? undefined : step.pattern
  const wanted =
    step.by === 'selector' ? step.selector : !pattern ? '' : 'text' in pattern ? pattern.text : pattern.regex
  const text = comparedText(element, step)
  const alike = text && wanted ? similarity(wanted, text) : 0
  if (step.by === 'role') return alike + (getAriaRole(element) === step.role ? 2 * FAR + 0.01 : 0) - 2 * FAR
  const ofTheKind = step.by === 'label' ? 'labels' in element : step.by !== 'text' && step.by !== 'selector'
  return text && ofTheKind ? alike + 0.01 : alike - FAR
}

function candidates(step: SearchStep, roots: Root[]): string[] {
  const elements = new Set(roots.flatMap((root) => [...descendants(root)]).slice(0, MAX_CONSIDERED))
  const shown = (element: Element): string =>
    ['placeholder', 'altText', 'title', 'testId'].includes(step.by)
      ? `${JSON.stringify(comparedText(element, step))} on `
      : ''
  return nearest(elements, (element) => closeness(element, step)).map((element) => {
    const hidden = !isElementVisible(element) || element.closest('[aria-hidden=true]') !== null
    return shown(element) + describeElement(element) + (hidden ? ', which is hidden' : '')
  })
}

/** Names the step of the query at which nothing is left, and what came closest there. */
export function explainMissing(query: Query): string {
  const failing = query.findIndex((_, i) => resolve(query.slice(0, i + 1)).length === 0)
  const step = query[failing]
  if (!step) return 'No element matched it in time.'
  if (step.by === 'ref' && step.written)
    return "The handle's element is no longer in the page. A locator finds its element anew."
  if (step.by === 'ref') return `The element with ref ${step.ref} is no longer in the page. Read the tree again.`
  const before = failing === 0 ? [document] : resolve(query.slice(0, failing))
  const head =
    query.length === 1 ? 'No element matches it.' : `No element matches ${describeQuery(query.slice(0, failing + 1))}.`

  return whileStill(() => {
    const narrows = step.by === 'filter' || step.by === 'nth' || 'query' in step || step.by === 'frame'
    const lines = narrows ? (before as Element[]).slice(0, MAX_LISTED).map(describeElement) : candidates(step, before)
    const frames = document.querySelector('iframe') ? ['This page has iframes, which frameLocator() looks into.'] : []
    return [lines.length > 0 ? `${head} Nearest:` : head, ...lines.map((line) => `  ${line}`), ...frames].join('\n')
  })
}
