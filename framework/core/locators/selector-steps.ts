import type { QueryStep } from '../../shared/query.ts'
import { filterStep, queryOf, type FilterOptions } from './finder.ts'

/** The steps for the arguments of `locator()`. */
export function selectorSteps(selector: unknown, options: FilterOptions<unknown> | undefined): QueryStep[] {
  const filter = options ? [filterStep(options)] : []
  if (typeof selector !== 'string')
    return [{ by: 'locator', query: queryOf(selector, 'locator(), unless given a string,') }, ...filter]
  const ref = /^aria-ref=(\w+)$/.exec(selector)?.[1]
  return [ref ? { by: 'ref', ref } : { by: 'selector', selector }, ...filter]
}
