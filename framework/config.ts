export type { RidealongOptions } from './vitest/options.ts'
export { ridealong } from './vitest/plugin.ts'
