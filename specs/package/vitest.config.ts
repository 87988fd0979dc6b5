export default { test: { dir: import.meta.dirname, testTimeout: 900_000, hookTimeout: 120_000 } }
