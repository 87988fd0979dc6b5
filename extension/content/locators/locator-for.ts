/** Chooses the locator that a careful engineer would write for an element. */
import { beginAriaCaches, endAriaCaches } from 'ivya/utils'
import type { Query, QueryStep } from '../../../framework/shared/query.ts'
import { toLocatorPattern } from '../../../framework/shared/text-pattern.ts'
import { byTestId, css, kindOf, nameOf, namings, roleOf, type LocatorOptions } from './locator-candidates.ts'
import { LocatorSearch } from './locator-search.ts'
import { markupSelectors } from './markup-selectors.ts'

export type { LocatorOptions }

function searching<T>(options: LocatorOptions, work: (search: LocatorSearch) => T): T {
  beginAriaCaches()
  try {
    return work(new LocatorSearch(options))
  } finally {
    endAriaCaches()
  }
}

/**
 * The best query that finds this element, and no other, in its document now. It counts (`nth`) only where nothing
 * tells the element from its like. For an element that is not in the document, it is a guess.
 */
export function locatorFor(element: Element, options: LocatorOptions = {}): Query {
  if (element === document.body || element === document.documentElement) return [css('body')]
  return searching(options, (search) => {
    const query = element.isConnected ? search.pick(search.all(element), element) : undefined
    return query ?? [namings(element, options)[0]?.[0] ?? kindOf(element)]
  })
}

/** What `locatorFor` gives, and then others for an experiment to try. */
export function locatorsFor(element: Element, options: LocatorOptions): Query[] {
  const isInside = element.isConnected && element !== document.body && element !== document.documentElement
  const found = isInside ? searching(options, (search) => search.alternatives(element)) : []
  return found.length > 0 ? found : [locatorFor(element, options)]
}

/**
 * How an assertion finds the element that shows `text`, without counting. With `byText` the query says the text itself.
 * Without, it names the place, so that a failure can show what is there instead.
 */
export function locatorOfResult(
  element: Element,
  text: string,
  whole: boolean,
  options: LocatorOptions,
): { query: Query; byText: boolean } | undefined {
  return searching(options, (search) => {
    const role = roleOf(element) ?? ''
    const places = [
      ...byTestId(element, options),
      ...(/^(?:status|alert)$/.test(role) ? [kindOf(element)] : []),
      // A bare number could be anywhere on the page.
      ...(/\p{L}/u.test(text)
        ? []
        : markupSelectors(element)
            .filter((it) => it.startsWith('#'))
            .map(css)),
    ]
    const place = search.pick(
      places.map((step) => [step]),
      element,
    )
    if (place) return { query: place, byText: false }

    const isNamed = whole && /^(?:heading|link|button|tab|cell|option)$/.test(role) && nameOf(element) === text
    const pattern = toLocatorPattern(text, whole)
    const steps: QueryStep[] = [
      ...(isNamed ? [{ by: 'role' as const, role, name: pattern }] : []),
      { by: 'text', pattern },
    ]
    function* queries(): Generator<Query> {
      yield* steps.map((step) => [step])
      const scoped = [
        ...steps.flatMap((step) => [...search.scoped(element, step)]),
        ...steps.flatMap((step) => [...search.inMarkup(element, step)]),
      ]
      // Another text of its row, such as its age, may not last.
      const leansOnText = (query: Query): boolean => query.some(({ by }) => by === 'filter')
      yield* scoped.toSorted((a, b) => Number(leansOnText(a)) - Number(leansOnText(b)))
    }
    const query = search.pick(queries(), element)
    if (query) return { query, byText: true }
    const marked = search.pick(
      markupSelectors(element).map((it) => [css(it)]),
      element,
    )
    return marked && { query: marked, byText: false }
  })
}
