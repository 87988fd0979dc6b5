import path from 'node:path'
import { defineConfig, devices } from '@playwright/test'
import type { Options } from './e2e/support/fixtures'
import { baseURL, launchOptions, MEMBER, port } from './e2e/support/settings'

export default defineConfig<Options>({
  testDir: './e2e',
  testMatch: /\.e2e\.[jt]s$/,
  testIgnore: 'drafts/**',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  retries: process.env.CI ? 2 : 0,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 10_000, toHaveScreenshot: { maxDiffPixels: 5 } },
  reporter: [['list'], ['junit', { outputFile: 'results/junit.xml' }]],
  globalSetup: require.resolve('./e2e/support/global-setup'),
  globalTeardown: './e2e/support/global-teardown.ts',
  use: { baseURL, launchOptions, locale: 'en-GB', testIdAttribute: 'data-qa', trace: 'on-first-retry' },
  webServer: {
    command: 'node server.mjs',
    cwd: path.join(__dirname, 'app'),
    env: { PORT: port, EDITION: 'test bench' },
    url: `${baseURL}/api/health`,
    reuseExistingServer: !process.env.CI,
  },
  projects: [
    { name: 'setup', testMatch: '*.setup.ts', teardown: 'clean up' },
    { name: 'clean up', testMatch: '*.teardown.ts', use: { storageState: MEMBER } },
    {
      name: 'desktop',
      dependencies: ['setup'],
      grepInvert: /@mobile/,
      use: { ...devices['Desktop Chrome'], storageState: MEMBER, greeting: 'Hello from the desk' },
    },
    { name: 'mobile', dependencies: ['setup'], grep: /@mobile/, use: { ...devices['Pixel 7'], storageState: MEMBER } },
    { name: 'firefox', dependencies: ['setup'], use: { ...devices['Desktop Firefox'], storageState: MEMBER } },
  ],
})
