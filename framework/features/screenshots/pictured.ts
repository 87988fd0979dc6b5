import type { Scope } from '../../core/steps/scope.ts'
import type { PictureOptions } from './options.ts'

/** What `toMatchScreenshot` needs from a page, a scene, an app, or a locator in any of them. */
export interface Pictured {
  readonly scope: Scope
  /** How a message names it. */
  readonly description: string
  /** Goes into the baseline's name, before the platform. */
  readonly variant?: string
  /** A new PNG of how it looks now, by default with one pixel for each CSS pixel or point. */
  picture(options: PictureOptions & { fullPage?: boolean; timeout: number }): Promise<{ png: Buffer }>
}

/** The key under which a public object keeps its `Pictured`. Pages and their locators need none. */
export const PICTURED: unique symbol = Symbol.for('ridealong.pictured')
