import { defineConfig } from '@playwright/test'
import { QUIET_FLAGS } from '../../framework/driver/launch/launch.ts'

export default defineConfig({
  testMatch: '*.spec.ts',
  // It makes 'ridealong' stand for Playwright.
  tsconfig: 'playwright.tsconfig.json',
  workers: 2,
  reporter: 'dot',
  use: {
    baseURL: process.env.PARITY_SITE,
    launchOptions: {
      executablePath: process.env.PARITY_BROWSER,
      args: QUIET_FLAGS.filter((flag) => !flag.startsWith('--disable-features')),
    },
  },
})
