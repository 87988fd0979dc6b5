import './matchers/index.ts'

export { expect } from 'vitest'
export type { Browser } from './page/browser.ts'
export type { BrowserContext } from './page/context.ts'
export type { FrameLocator, Locator } from './page/locator.ts'
export type { Page } from './page/page.ts'
export { test } from './vitest/test.ts'
