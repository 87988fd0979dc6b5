import { defineConfig } from 'vitest/config'

/** Long repetitions, which `npm test` leaves out: `npm run soak [topic]`. */
export default defineConfig({
  test: {
    include: ['specs/soak/*.soak.test.ts'],
    globalSetup: ['scripts/require-fresh-build.ts'],
    fileParallelism: false,
    testTimeout: 3_600_000,
    hookTimeout: 180_000,
  },
})
