import { defineMatchers } from '../../core/matchers/define.ts'
import { targetOf } from '../../driver/tab/target.ts'
import type { ScreenshotName } from './baseline.ts'
import './file-snapshots.ts'
import { toMatchScreenshot } from './match.ts'
import type { MatchScreenshotOptions } from './options.ts'
import { PICTURED, type Pictured } from './pictured.ts'
import { comparablePicture } from './take.ts'

interface ScreenshotMatchers {
  /** Compares with the baseline in `__snapshots__/<spec file>/`, and retries until it matches or its time is up. */
  toMatchScreenshot(name: ScreenshotName, options?: MatchScreenshotOptions): Promise<void>
  toMatchScreenshot(options?: MatchScreenshotOptions): Promise<void>
  /** Playwright's name for `toMatchScreenshot`. */
  toHaveScreenshot: ScreenshotMatchers['toMatchScreenshot']
}

declare module 'vitest' {
  interface Matchers extends ScreenshotMatchers {}
}

function picturedOf(subject: unknown): Pictured | undefined {
  if (typeof subject === 'object' && subject !== null && PICTURED in subject) return subject[PICTURED] as Pictured
  const target = targetOf(subject)
  if (!target) return undefined
  return {
    scope: target.scope,
    description: target.description,
    picture: (options) => comparablePicture(target, options),
  }
}

defineMatchers('a page, a scene, an app or a locator', picturedOf, {
  toMatchScreenshot,
  toHaveScreenshot: toMatchScreenshot,
})
