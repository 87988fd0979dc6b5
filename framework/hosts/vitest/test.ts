import { test as base, type TestAPI } from 'vitest'
import { devices } from '../../features/emulation/devices.ts'
import { request } from './api.ts'
import { withFixtures } from './fixture-table.ts'
import { DEFINITIONS, type Fixtures } from './fixtures.ts'
import { INNER_FIXTURES } from './inner-fixtures.ts'
import { idleTest } from './outside-worker.ts'
import { withPlaywrightNames } from './playwright-names.ts'
import type { RidealongTest } from './playwright-types.ts'
import { IN_WORKER } from './test-state.ts'

const all = { ...DEFINITIONS, ...INNER_FIXTURES, playwright: [{ request, devices }, { scope: 'worker' }] }

/**
 * Declares a test. It gets the fixtures that it names.
 * @example
 * test('has a title', async ({ page }) => {
 *   await page.goto('/')
 *   await expect(page).toHaveTitle('Tea shop')
 * })
 */
export const test: RidealongTest<Fixtures> = !IN_WORKER
  ? (idleTest as never)
  : withPlaywrightNames({
      api: base.extend<object>(all) as TestAPI,
      table: withFixtures(new Map(), all),
      layers: [],
    })
