import { ridealong } from 'ridealong/config'
import { defineConfig } from 'vitest/config'
import { freePort } from './scripts/free-port.ts'

const port = await freePort()
const site = { command: `node --import tsx fixtures-sites/server.ts ${port}`, url: `http://127.0.0.1:${port}/` }
const globalSetup = ['scripts/require-fresh-build.ts']

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{framework,extension,reporter}/**/*.test.ts'],
          isolate: false,
          testTimeout: 30_000,
        },
      },
      {
        plugins: [ridealong({ browser: 'launch', site })],
        test: {
          name: 'specs',
          include: ['specs/**/*.spec.ts'],
          exclude: ['specs/{bench,native,parity,real-apps,soak}/**'],
          globalSetup,
        },
      },
      // `npm run test:parity` runs these under Playwright and in an attached browser too.
      {
        plugins: [ridealong({ browser: 'launch', site })],
        test: { name: 'parity', include: ['specs/parity/*.spec.ts'], globalSetup },
      },
      // These start runs, browsers and commands of their own.
      {
        test: {
          name: 'system',
          include: ['specs/system/**/*.test.ts'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
          globalSetup,
        },
      },
    ],
  },
})
