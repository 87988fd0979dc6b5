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

  filter(options: FilterOptions<L>): L {
    return this.extend(filterStep(options))
  }

  and(locator: L): L {
    return this.extend({ by: 'and', query: queryOf(locator, 'and()') })
  }

  or(locator: L): L {
    return this.extend({ by: 'or', query: queryOf(locator, 'or()') })
  }

  first(): L {
    return this.nth(0)
  }

  last(): L {
    return this.nth(-1)
  }

  nth(index: number): L {
    if (!Number.isInteger(index))
      throw new RidealongError('InvalidArgument', `nth() takes a whole number, and got ${index}`)
    return this.extend({ by: 'nth', index })
  }

  override toString(): string {
    return describeQuery(this[QUERY])
  }
}
