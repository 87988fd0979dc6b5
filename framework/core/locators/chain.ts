import { RidealongError } from '../../shared/errors.ts'
import { describeQuery, type Query } from '../../shared/query.ts'
import { filterStep, Finder, QUERY, queryOf, type FilterOptions } from './finder.ts'

/** What the locators of pages, scenes and apps have in common: a query, and the ways to narrow it. */
export abstract class Chain<L> extends Finder<L> {
  /** @internal */
  readonly [QUERY]: Query

  /** @internal */
  constructor(query: Query) {
    super()
    this[QUERY] = query
  }

  /**
   * Only the matches that fit all of `options`.
   * @example
   * page.getByRole('row').filter({ hasText: 'Green tea' })
   */
  filter(options: FilterOptions<L>): L {
    return this.extend(filterStep(options))
  }

  /** What both this and `locator` match. */
  and(locator: L): L {
    return this.extend({ by: 'and', query: queryOf(locator, 'and()') })
  }

  /** What this or `locator` matches. If both match something, an action needs `first()`. */
  or(locator: L): L {
    return this.extend({ by: 'or', query: queryOf(locator, 'or()') })
  }

  /** The first match. */
  first(): L {
    return this.nth(0)
  }

  /** The last match. */
  last(): L {
    return this.nth(-1)
  }

  /** The match at `index`, counted from 0. A negative one counts from the end. */
  nth(index: number): L {
    if (!Number.isInteger(index))
      throw new RidealongError('InvalidArgument', `nth() takes a whole number, and got ${index}`)
    return this.extend({ by: 'nth', index })
  }

  /** The code that makes this locator. */
  override toString(): string {
    return describeQuery(this[QUERY])
  }
}
