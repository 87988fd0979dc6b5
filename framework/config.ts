export type { RidealongOptions } from './core/options/options.ts'
export { devices } from './features/emulation/devices.ts'
export { ridealong } from './hosts/vitest/plugin.ts'
export { fromPlaywright } from './hosts/playwright/from-playwright.ts'
