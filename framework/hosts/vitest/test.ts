import { fixtures, OVERRIDABLE, type Fixtures } from './fixtures.ts'
import { withPlaywrightNames } from './playwright-names.ts'
import type { RidealongTest } from './playwright-types.ts'

export const test: RidealongTest<Fixtures> = withPlaywrightNames(fixtures, OVERRIDABLE)
