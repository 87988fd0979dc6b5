import { expect } from 'vitest'
import type { Role } from '../../core/locators/roles.ts'
import { conditionMatchers } from '../../core/matchers/conditions.ts'
import { defineMatchers } from '../../core/matchers/define.ts'
import { toMatchTree, type TreeMatchOptions } from '../../core/matchers/tree.ts'
import type { TimeoutOptions as Wait } from '../../core/options/page-options.ts'
import { assertableOf } from '../../core/steps/assertable.ts'
import { targetOf } from '../../driver/tab/target.ts'
import { searchableNamed, toHaveOutput, type MacMatchers } from '../../fixtures/mac/matchers.ts'
import { netMatchers, netSubjectOf, type NetMatchers } from '../../fixtures/net/matchers.ts'
import { pageMatchers } from '../../fixtures/page/matchers.ts'
import { toBeOK } from '../../fixtures/request/matchers.ts'
import type { UrlMatch } from '../../shared/url-glob.ts'
import type { ToPassOptions } from './retrying.ts'
import './retrying.ts'

/** A string, or a regular expression that may match any part. */
type Text = string | RegExp
interface TextOptions extends Wait {
  /** Whether upper and lower case count as the same. By default false. */
  ignoreCase?: boolean
}

/** Each retries until it holds or its time is up, and has to be awaited. */
interface RidealongMatchers {
  /** The element is in the page, visible or not. */
  toBeAttached(
    options?: Wait & {
      /** With `false`, it is not. By default true. */
      attached?: boolean
    },
  ): Promise<void>
  /** The checkbox or radio button is checked. */
  toBeChecked(
    options?: Wait & {
      /** With `false`, it is not. By default true. */
      checked?: boolean
      /** With `true`, it is in the mixed state instead. */
      indeterminate?: boolean
    },
  ): Promise<void>
  /** The element is disabled, by `disabled` or by `aria-disabled`. */
  toBeDisabled(options?: Wait): Promise<void>
  /** The field is enabled and not read-only. */
  toBeEditable(
    options?: Wait & {
      /** With `false`, it is not. By default true. */
      editable?: boolean
    },
  ): Promise<void>
  /** The field has no value, or the element has no text. */
  toBeEmpty(options?: Wait): Promise<void>
  /** The element is not disabled. */
  toBeEnabled(
    options?: Wait & {
      /** With `false`, it is disabled. By default true. */
      enabled?: boolean
    },
  ): Promise<void>
  /** The element has the keyboard's focus. */
  toBeFocused(options?: Wait): Promise<void>
  /**
   * The element is not visible, or no element matches.
   * @example await expect(page.getByRole('dialog')).toBeHidden()
   */
  toBeHidden(options?: Wait): Promise<void>
  /** The element is scrolled into view. */
  toBeInViewport(
    options?: Wait & {
      /** The share of it that must show, from 0 to 1. By default any part. */
      ratio?: number
    },
  ): Promise<void>
  /** The response of an API call has a status from 200 to 299. It does not retry. */
  toBeOK(): Promise<void>
  /**
   * The element is in the page, has a size, and is not hidden by its style.
   * @example await expect(page.getByText('Order placed')).toBeVisible()
   */
  toBeVisible(
    options?: Wait & {
      /** With `false`, it is hidden. By default true. */
      visible?: boolean
    },
  ): Promise<void>
  /** The element has these classes, among any others. A list has one entry for each element. */
  toContainClass(names: string | readonly string[], options?: Wait): Promise<void>
  /**
   * The element's text holds this. With a list, some of the elements do, in that order.
   * @example await expect(page.getByRole('banner')).toContainText('Signed in')
   */
  toContainText(
    text: Text | readonly Text[],
    options?: TextOptions & {
      /** Whether to read only the text that is drawn. By default false. */
      useInnerText?: boolean
    },
  ): Promise<void>
  /** The description that a screen reader gets is this. */
  toHaveAccessibleDescription(description: Text, options?: TextOptions): Promise<void>
  /** The element is invalid, and its `aria-errormessage` says this. */
  toHaveAccessibleErrorMessage(message: Text, options?: TextOptions): Promise<void>
  /** The name that a screen reader gets is this. */
  toHaveAccessibleName(name: Text, options?: TextOptions): Promise<void>
  /** The element has the attribute, with this value if one is given. */
  toHaveAttribute(name: string, value: Text, options?: TextOptions): Promise<void>
  toHaveAttribute(name: string, options?: Wait): Promise<void>
  /** The element's whole `class` attribute is this. A list has one entry for each element. */
  toHaveClass(names: Text | readonly Text[], options?: Wait): Promise<void>
  /**
   * Exactly this many elements match.
   * @example await expect(page.getByRole('listitem')).toHaveCount(3)
   */
  toHaveCount(count: number, options?: Wait): Promise<void>
  /** The computed value of the CSS property is this. */
  toHaveCSS(
    name: string,
    value: Text,
    options?: Wait & {
      /** The pseudo-element to read. By default the element itself. */
      pseudo?: 'before' | 'after'
    },
  ): Promise<void>
  /** The element's `id` is this. */
  toHaveId(id: Text, options?: Wait): Promise<void>
  /** The element's DOM property equals this value. */
  toHaveJSProperty(name: string, value: unknown, options?: Wait): Promise<void>
  /** The element's ARIA role is this. */
  toHaveRole(role: Role, options?: Wait): Promise<void>
  /**
   * The element's whole text is this, with white space collapsed. A list has one entry for each element.
   * @example await expect(page.getByRole('status')).toHaveText('2 left')
   */
  toHaveText(
    text: Text | readonly Text[],
    options?: TextOptions & {
      /** Whether to read only the text that is drawn. By default false. */
      useInnerText?: boolean
    },
  ): Promise<void>
  /** The page's title is this. */
  toHaveTitle(title: Text, options?: Wait): Promise<void>
  /**
   * The page's URL matches. A relative one starts from `baseURL`.
   * @example await expect(page).toHaveURL('/orders/7')
   */
  toHaveURL(url: UrlMatch, options?: TextOptions): Promise<void>
  /**
   * The field's value is this.
   * @example await expect(page.getByLabel('Email')).toHaveValue('ada@shop.test')
   */
  toHaveValue(value: Text, options?: Wait): Promise<void>
  /** The selected options of a multiple select have these values. */
  toHaveValues(values: readonly Text[], options?: Wait): Promise<void>
  /** Looks for aria-snapshot YAML in the tree. With no argument, the tree is written into the spec. */
  toMatchTree(yaml?: string, options?: Wait): Promise<void>
  toMatchTree(options: TreeMatchOptions, yaml?: string): Promise<void>
  /**
   * Runs a function again and again, until it throws nothing.
   * @example await expect(async () => expect(await countOrders()).toBe(1)).toPass()
   */
  toPass(options?: ToPassOptions): Promise<void>
  /** Playwright's name for `toMatchTree`. */
  toMatchAriaSnapshot: RidealongMatchers['toMatchTree']
}

declare module 'vitest' {
  // With no type parameter, this merges with the interface of both Vitest 4 and 5.
  interface Matchers extends RidealongMatchers, NetMatchers, MacMatchers {}
}

defineMatchers('a locator or a page', assertableOf, {
  ...conditionMatchers,
  toMatchTree,
  toMatchAriaSnapshot: toMatchTree,
})
defineMatchers('a web page or one of its locators', targetOf, pageMatchers)
defineMatchers('the net fixture', netSubjectOf, netMatchers)
defineMatchers('mac.files', searchableNamed('mac.files'), { toHaveFile: toHaveOutput })
defineMatchers('mac.notifications', searchableNamed('mac.notifications'), { toHaveNotification: toHaveOutput })
expect.extend({ toBeOK })
