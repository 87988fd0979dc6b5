export type { RidealongOptions } from './core/options/options.ts'
export { ridealong } from './hosts/vitest/plugin.ts'
