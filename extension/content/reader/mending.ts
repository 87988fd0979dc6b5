/** What the debugger asks about a locator: what it finds, what it nearly finds, and how it could find another element. */
import { isElementVisible } from 'ivya/utils'
import type { Inspections } from '../../../framework/shared/protocol/inspections.ts'
import type { Query, QueryStep } from '../../../framework/shared/query.ts'
import { nearest } from '../../../framework/shared/tree/similarity.ts'
import { composedParent, descendants, OWN_UI } from '../dom/shadow-roots.ts'
import { closeness, describeElement } from '../locators/explain.ts'
import { kindOf, namings, type LocatorOptions } from '../locators/locator-candidates.ts'
import { locatorsFor } from '../locators/locator-for.ts'
import { elementOf, refOf } from '../locators/refs.ts'
import { resolve, type SearchStep } from '../locators/resolve.ts'
import { showMarks } from './marks.ts'

const MAX_LISTED = 20
const MAX_CONSIDERED = 5000
const MAX_OFFERS = 5
const MAX_HOLDERS = 6

function isSearch(step: QueryStep | undefined): step is SearchStep {
  return step !== undefined && !['filter', 'nth', 'and', 'or', 'locator', 'frame', 'ref'].includes(step.by)
}

function listed(element: Element): { key: string; label: string } {
  return { key: refOf(element), label: describeElement(element) + (isElementVisible(element) ? '' : ', hidden') }
}

export function mark(_root: Element, { query, scroll }: Inspections['mark'][0]): Inspections['mark'][1] {
  showMarks([])
  const elements = query ? resolve(query) : []
  if (scroll) elements[0]?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' })
  showMarks(elements)
  return { count: elements.length, matches: elements.slice(0, MAX_LISTED).map(listed) }
}

export function nearMisses(_root: Element, { query, at }: Inspections['nearMisses'][0]): Inspections['nearMisses'][1] {
  const found = resolve(query)
  if (found.length > 0) return found.slice(0, MAX_OFFERS).map(listed)
  const step = query[at]
  const roots = at === 0 ? [document] : resolve(query.slice(0, at))
  const near = isSearch(step)
    ? nearest(
        new Set(roots.flatMap((root) => [...descendants(root)]).slice(0, MAX_CONSIDERED)),
        (element) => (element.hasAttribute(OWN_UI) ? 0 : closeness(element, step)),
        MAX_CONSIDERED,
      )
    : (roots as Element[])
  const rest = query.slice(at + 1).filter((it, i) => i > 0 || it.by !== 'nth')
  const targets = near.slice(0, 10 * MAX_OFFERS).flatMap((element) => resolve(rest, element).slice(0, 1))
  return [...new Set(targets)].filter(isElementVisible).slice(0, MAX_OFFERS).map(listed)
}

/** A step of the old one's kind comes first, so that the change is as small as it can be. */
function likeness(step: QueryStep, old: QueryStep): number {
  const isExact = (it: QueryStep): boolean => JSON.stringify(it).includes('"whole":true')
  return step.by === old.by ? 1 + Number(isExact(step) === isExact(old)) : 0
}

function* spellings(element: Element, old: QueryStep, options: LocatorOptions): Generator<Query> {
  const named = namings(element, options).flat()
  yield* named.toSorted((a, b) => likeness(b, old) - likeness(a, old)).map((step) => [step])
  yield* locatorsFor(element, options)
  yield [kindOf(element)]
}

export function respell(_root: Element, args: Inspections['respell'][0]): Inspections['respell'][1] {
  const { key, before, old, after, nested, testIdAttribute } = args
  const target = elementOf(key)
  if (!target) return null
  const ancestors: Element[] = []
  for (let outer = composedParent(target); outer && outer !== document.body; outer = composedParent(outer))
    ancestors.push(outer)
  // If the locator goes on to search inside what these steps find, they stand for something around the target.
  const holders = !after.some((step) => isSearch(step) || step.by === 'locator')
    ? [target]
    : isSearch(old)
      ? nearest(ancestors, (outer) => 1 + closeness(outer, old), MAX_HOLDERS)
      : ancestors.slice(0, MAX_HOLDERS)
  for (const holder of holders) {
    for (const steps of spellings(holder, old, { testIdAttribute })) {
      if (!nested && /"(?:has|hasNot|query)":/.test(JSON.stringify(steps))) continue
      const [found, ...others] = resolve([...before, ...steps, ...after])
      if (found === target && others.length === 0) return steps
    }
  }
  return null
}
