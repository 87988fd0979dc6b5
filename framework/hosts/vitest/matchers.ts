import { expect } from 'vitest'
import type { Role } from '../../core/locators/roles.ts'
import { conditionMatchers } from '../../core/matchers/conditions.ts'
import { defineMatchers } from '../../core/matchers/define.ts'
import { toMatchTree, type TreeMatchOptions } from '../../core/matchers/tree.ts'
import type { TimeoutOptions as Wait } from '../../core/options/page-options.ts'
import { assertableOf } from '../../core/steps/assertable.ts'
import { targetOf } from '../../driver/tab/target.ts'
import { netMatchers, netSubjectOf, type NetMatchers } from '../../fixtures/net/matchers.ts'
import { pageMatchers } from '../../fixtures/page/matchers.ts'
import { toBeOK } from '../../fixtures/request/matchers.ts'
import type { UrlMatch } from '../../shared/url-glob.ts'
import type { ToPassOptions } from './retrying.ts'
import './retrying.ts'

type Text = string | RegExp
interface TextOptions extends Wait {
  ignoreCase?: boolean
}

/** Each retries until it holds or its time is up, and has to be awaited. */
interface RidealongMatchers {
  toBeAttached(options?: Wait & { attached?: boolean }): Promise<void>
  toBeChecked(options?: Wait & { checked?: boolean; indeterminate?: boolean }): Promise<void>
  toBeDisabled(options?: Wait): Promise<void>
  toBeEditable(options?: Wait & { editable?: boolean }): Promise<void>
  toBeEmpty(options?: Wait): Promise<void>
  toBeEnabled(options?: Wait & { enabled?: boolean }): Promise<void>
  toBeFocused(options?: Wait): Promise<void>
  toBeHidden(options?: Wait): Promise<void>
  toBeInViewport(options?: Wait & { ratio?: number }): Promise<void>
  /** The response of an API call has a status from 200 to 299. It does not retry. */
  toBeOK(): Promise<void>
  toBeVisible(options?: Wait & { visible?: boolean }): Promise<void>
  toContainClass(names: string | readonly string[], options?: Wait): Promise<void>
  toContainText(text: Text | readonly Text[], options?: TextOptions & { useInnerText?: boolean }): Promise<void>
  toHaveAccessibleDescription(description: Text, options?: TextOptions): Promise<void>
  toHaveAccessibleErrorMessage(message: Text, options?: TextOptions): Promise<void>
  toHaveAccessibleName(name: Text, options?: TextOptions): Promise<void>
  toHaveAttribute(name: string, value: Text, options?: TextOptions): Promise<void>
  toHaveAttribute(name: string, options?: Wait): Promise<void>
  toHaveClass(names: Text | readonly Text[], options?: Wait): Promise<void>
  toHaveCount(count: number, options?: Wait): Promise<void>
  toHaveCSS(name: string, value: Text, options?: Wait & { pseudo?: 'before' | 'after' }): Promise<void>
  toHaveId(id: Text, options?: Wait): Promise<void>
  toHaveJSProperty(name: string, value: unknown, options?: Wait): Promise<void>
  toHaveRole(role: Role, options?: Wait): Promise<void>
  toHaveText(text: Text | readonly Text[], options?: TextOptions & { useInnerText?: boolean }): Promise<void>
  toHaveTitle(title: Text, options?: Wait): Promise<void>
  toHaveURL(url: UrlMatch, options?: TextOptions): Promise<void>
  toHaveValue(value: Text, options?: Wait): Promise<void>
  toHaveValues(values: readonly Text[], options?: Wait): Promise<void>
  /** Looks for aria-snapshot YAML in the tree. With no argument, the tree is written into the spec. */
  toMatchTree(yaml?: string, options?: Wait): Promise<void>
  toMatchTree(options: TreeMatchOptions, yaml?: string): Promise<void>
  toPass(options?: ToPassOptions): Promise<void>
  toMatchAriaSnapshot: RidealongMatchers['toMatchTree']
}

declare module 'vitest' {
  // With no type parameter, this merges with the interface of both Vitest 4 and 5.
  interface Matchers extends RidealongMatchers, NetMatchers {}
}

defineMatchers('a locator or a page', assertableOf, {
  ...conditionMatchers,
  toMatchTree,
  toMatchAriaSnapshot: toMatchTree,
})
defineMatchers('a web page or one of its locators', targetOf, pageMatchers)
defineMatchers('the net fixture', netSubjectOf, netMatchers)
expect.extend({ toBeOK })
