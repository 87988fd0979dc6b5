// The first run on a machine installs the apps.
export default {
  test: {
    dir: import.meta.dirname,
    // The others would take `.ci/run` too close to its 45 minutes.
    include: process.env.ALL_TESTS ? ['**/*.test.ts'] : ['flows/flows.test.ts', 'replay.test.ts'],
    // Two apps at a time.
    maxWorkers: 1,
    maxConcurrency: 2,
    testTimeout: 1_200_000,
    hookTimeout: 900_000,
  },
}
