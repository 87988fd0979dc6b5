import { types } from 'node:util'
import { RidealongError } from '../../shared/errors.ts'
import type { Query, QueryStep, RoleStates, TextSource } from '../../shared/query.ts'
import { toLocatorPattern, toTextPattern, type TextPattern } from '../../shared/text-pattern.ts'
import { checkOptionNames } from '../options/arguments.ts'
import { assertAriaRole, type Role } from './roles.ts'

/** How a text is matched. */
export interface ByTextOptions {
  /** Matches the whole text, in its own case. By default a string matches any part, in any case. */
  exact?: boolean
}

/** What else an element with the role has to be. */
export interface ByRoleOptions extends ByTextOptions, RoleStates {
  /** The accessible name: usually the element's text or its label. */
  name?: string | RegExp
  /** The accessible description. Only the elements of a page have one. */
  description?: string | RegExp
}

/** What a match has to hold, or to be. */
export interface FilterOptions<L> {
  /** It holds this text somewhere. A string matches any part, in any case. */
  hasText?: string | RegExp
  /** It holds this text nowhere. */
  hasNotText?: string | RegExp
  /** This locator finds something inside it. */
  has?: L
  /** This locator finds nothing inside it. */
  hasNot?: L
  /** Only the visible matches, or with false only the hidden ones. By default both. */
  visible?: boolean
}

/** The key under which a locator keeps its query. */
export const QUERY: unique symbol = Symbol('query')

export function textArgument<T extends string | RegExp>(value: T, method: string): T {
  if (typeof value === 'string' || types.isRegExp(value)) return value
  throw new RidealongError('InvalidArgument', `${method} takes a string or a RegExp, and got ${typeof value}`)
}

export function queryOf(locator: unknown, method: string): Query {
  if (typeof locator === 'object' && locator !== null && QUERY in locator) return locator[QUERY] as Query
  throw new RidealongError('InvalidArgument', `${method} takes a locator`)
}

export function filterStep({ ...options }: FilterOptions<unknown>): QueryStep {
  checkOptionNames('filter()', options, ['hasText', 'hasNotText', 'has', 'hasNot', 'visible'])
  const text = (value: string | RegExp | undefined): TextPattern | undefined =>
    value === undefined ? undefined : toLocatorPattern(textArgument(value, 'hasText'))
  const inner = (locator: unknown): Query | undefined => (locator === undefined ? undefined : queryOf(locator, 'has'))
  const { hasText, hasNotText, has, hasNot, visible } = options
  return {
    by: 'filter',
    hasText: text(hasText),
    hasNotText: text(hasNotText),
    has: inner(has),
    hasNot: inner(hasNot),
    visible,
  }
}

/** The `getBy` methods, for anything that locators of type `L` start from: a page, a frame, a scene or an app. */
export abstract class Finder<L> {
  /** The locator that goes on from here with `steps`. */
  protected abstract extend(...steps: QueryStep[]): L

  protected get testIdAttribute(): string {
    return 'data-testid'
  }

  /** Only in a page are all roles ARIA's, and do they have descriptions. */
  protected get inPage(): boolean {
    return false
  }

  /**
   * Finds by role and accessible name, as a screen reader would. Hidden elements are left out.
   * @example
   * page.getByRole('button', { name: 'Order' })
   */
  getByRole(role: Role, options: ByRoleOptions = {}): L {
    const states = ['checked', 'disabled', 'expanded', 'includeHidden', 'level', 'pressed', 'selected']
    checkOptionNames('getByRole()', options, ['name', ...(this.inPage ? ['description'] : []), 'exact', ...states])
    if (this.inPage) assertAriaRole(textArgument(role, 'getByRole()'))
    const { name, description, exact, ...wanted } = options
    return this.extend({
      by: 'role',
      role: textArgument(role, 'getByRole()'),
      name: name === undefined ? undefined : toLocatorPattern(textArgument(name, 'name'), exact),
      ...(description !== undefined && {
        description: toLocatorPattern(textArgument(description, 'description'), exact),
      }),
      ...wanted,
    })
  }

  /**
   * Finds the smallest elements that hold a text. Runs of white space count as one space.
   * @example
   * page.getByText('Thank you')
   */
  getByText(text: string | RegExp, options?: ByTextOptions): L {
    return this.#byText('text', text, options)
  }

  /**
   * Finds a control by its `<label>`, `aria-label` or `aria-labelledby`.
   * @example
   * page.getByLabel('Email')
   */
  getByLabel(text: string | RegExp, options?: ByTextOptions): L {
    return this.#byText('label', text, options)
  }

  /** Finds a field by its placeholder. */
  getByPlaceholder(text: string | RegExp, options?: ByTextOptions): L {
    return this.#byText('placeholder', text, options)
  }

  /** Finds an image by its `alt` text. */
  getByAltText(text: string | RegExp, options?: ByTextOptions): L {
    return this.#byText('altText', text, options)
  }

  /** Finds an element by its `title` attribute. */
  getByTitle(text: string | RegExp, options?: ByTextOptions): L {
    return this.#byText('title', text, options)
  }

  /** Finds an element by the attribute that the option `testIdAttribute` names, by default `data-testid`. */
  getByTestId(id: string | RegExp): L {
    const pattern = toTextPattern(textArgument(id, 'getByTestId()'), { whole: true })
    return this.extend({ by: 'testId', pattern, attribute: this.testIdAttribute })
  }

  #byText(by: TextSource, text: string | RegExp, options: ByTextOptions = {}): L {
    const method = `a locator by ${by}`
    checkOptionNames(method, options, ['exact'])
    return this.extend({ by, pattern: toLocatorPattern(textArgument(text, method), options.exact) })
  }
}
