import type { TestAPI } from 'vitest'
import { fixtures, type Fixtures } from './fixtures.ts'
import { withPlaywrightNames, type PlaywrightNames } from './playwright-names.ts'

export const test: PlaywrightNames<Fixtures> & TestAPI<Fixtures> = withPlaywrightNames(fixtures)
