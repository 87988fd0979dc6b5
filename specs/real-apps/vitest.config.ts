// The first run on a machine installs the apps.
export default {
  test: {
    dir: import.meta.dirname,
    include: ['**/*.test.ts'],
    maxWorkers: 2,
    testTimeout: 600_000,
    hookTimeout: 900_000,
  },
}
