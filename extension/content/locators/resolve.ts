import {
  getByAltTextSelector,
  getByLabelSelector,
  getByPlaceholderSelector,
  getByRoleSelector,
  getByTestIdSelector,
  getByTextSelector,
  getByTitleSelector,
  Ivya,
  type ParsedSelector,
} from 'ivya'
import { getElementAccessibleDescription, isElementVisible } from 'ivya/utils'
import { messageOf, RidealongError } from '../../../framework/shared/errors.ts'
import type { Query, QueryStep } from '../../../framework/shared/query.ts'
import { matchesText, quote, type TextPattern } from '../../../framework/shared/text-pattern.ts'
import { namesState, withMarks } from '../../shared/state-marks.ts'
import { narrowed } from '../aria/role-candidates.ts'
import { whileStill } from '../aria/still-page.ts'
import { textOf } from '../dom/element-text.ts'
import { withAllMarked } from '../input/styles/marks.ts'
import { elementOf } from './refs.ts'

export type Root = Element | Document
export type SearchStep = Exclude<QueryStep, { by: 'filter' | 'nth' | 'and' | 'or' | 'locator' | 'frame' | 'ref' }>

export const ivya: Ivya = Ivya.create({ browser: 'chromium', testIdAttribute: 'data-testid', exact: false })

const BY_TEXT = {
  text: getByTextSelector,
  label: getByLabelSelector,
  placeholder: getByPlaceholderSelector,
  altText: getByAltTextSelector,
  title: getByTitleSelector,
}

function valueOf(pattern: TextPattern): string | RegExp {
  if ('text' in pattern) return pattern.text
  // ivya tries a RegExp on the raw text, where a space may be a no-break one.
  const source = pattern.regex.replace(/\\.|\[(?:\\.|[^\]])*\]| /gs, (token) => (token === ' ' ? '[ \\xa0]' : token))
  return new RegExp(source, pattern.flags)
}

function isExact(pattern: TextPattern | undefined): boolean {
  return pattern !== undefined && 'text' in pattern && pattern.whole
}

function selectorOf(step: SearchStep): string {
  switch (step.by) {
    case 'selector':
      return /^(?:text|xpath)=|^\(*\/\//.test(step.selector) ? step.selector : withMarks(step.selector)
    case 'role':
      return getByRoleSelector(step.role, { ...step, name: step.name && valueOf(step.name), exact: isExact(step.name) })
    case 'testId':
      return getByTestIdSelector(step.attribute, valueOf(step.pattern))
    default:
      return BY_TEXT[step.by](valueOf(step.pattern), { exact: isExact(step.pattern) })
  }
}

function scopeOf(step: SearchStep, root: Root): Node {
  return step.by === 'role' ? narrowed(root, step.role, step.name && valueOf(step.name), isExact(step.name)) : root
}

const parsedSteps = new WeakMap<SearchStep, ParsedSelector>()

function search(step: SearchStep, roots: Root[]): Element[] {
  try {
    const parsed = parsedSteps.get(step) ?? ivya.parseSelector(selectorOf(step))
    parsedSteps.set(step, parsed)
    const query = (): Element[] => roots.flatMap((root) => ivya.querySelectorAll(parsed, scopeOf(step, root)))
    const found = step.by === 'selector' && namesState(step.selector) ? withAllMarked(query) : query()
    return roots.length > 1 ? [...new Set(found)] : found
  } catch (error) {
    throw new RidealongError(
      'InvalidSelector',
      step.by === 'selector'
        ? `${quote(step.selector)} is not a valid selector`
        : `the ${step.by} locator is not valid`,
      messageOf(error),
      step.by === 'selector' ? 'Use CSS, XPath after `xpath=`, or better getByRole().' : undefined,
    )
  }
}

function passes(element: Element, step: Extract<QueryStep, { by: 'filter' }>): boolean {
  if (step.hasText && !matchesText(textOf(element), step.hasText)) return false
  if (step.hasNotText && matchesText(textOf(element), step.hasNotText)) return false
  if (step.visible !== undefined && isElementVisible(element) !== step.visible) return false
  if (step.has && resolve(step.has, element).length === 0) return false
  return !step.hasNot || resolve(step.hasNot, element).length === 0
}

function isDescribed(element: Element, { description, includeHidden }: Extract<QueryStep, { by: 'role' }>): boolean {
  return !description || matchesText(getElementAccessibleDescription(element, includeHidden ?? false), description)
}

/** The element, and the hosts of the shadow roots around it, from the outside in. */
function hostPath(element: Element): Element[] {
  const root = element.getRootNode()
  return root instanceof ShadowRoot ? [...hostPath(root.host), element] : [element]
}

function byDocumentOrder(a: Element, b: Element): number {
  const [first, second] = [hostPath(a), hostPath(b)]
  const fork = first.findIndex((element, i) => element !== second[i])
  if (fork < 0 || fork >= second.length) return first.length - second.length
  return first[fork]!.compareDocumentPosition(second[fork]!) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1
}

function advance(step: QueryStep, current: Root[], root: Root): Element[] {
  const elements = (): Element[] => current.map((node) => (node instanceof Document ? node.documentElement : node))
  switch (step.by) {
    case 'filter':
      return elements().filter((element) => passes(element, step))
    case 'nth':
      return [elements().at(step.index)].filter((element) => element !== undefined)
    case 'and': {
      const others = new Set(resolve(step.query, root))
      return elements().filter((element) => others.has(element))
    }
    case 'or':
      return [...new Set([...elements(), ...resolve(step.query, root)])].sort(byDocumentOrder)
    case 'locator':
      return [...new Set(current.flatMap((outer) => resolve(step.query, outer)))]
    case 'ref':
      return [elementOf(step.key ?? step.ref)].filter((element) => element !== undefined)
    case 'frame':
      throw new RidealongError('InvalidSelector', 'a locator inside has, hasNot, and() or or() cannot enter a frame')
    case 'role':
      return search(step, current).filter((element) => isDescribed(element, step))
    default:
      return search(step, current)
  }
}

/** The elements that the query matches now. An empty query matches the root element. */
export function resolve(query: Query, root: Root = document): Element[] {
  if (!document.documentElement) return []
  if (query.length === 0) return [root instanceof Document ? root.documentElement : root]
  return whileStill(() => query.reduce<Root[]>((current, step) => advance(step, current, root), [root]) as Element[])
}
