import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { ViteUserConfig } from 'vitest/config'
import { checkOptions, type RidealongOptions } from '../../core/options/options.ts'

/**
 * A Vitest config that runs the suite of a Playwright config: its projects with their dependencies, its web servers,
 * its global setup and its baselines. That file is read at each run. `options` are the plugin's, and win over its `use`.
 *
 * @example
 * export default fromPlaywright(new URL('playwright.config.ts', import.meta.url), { browser: 'launch' })
 */
export async function fromPlaywright(file: string | URL, options: RidealongOptions = {}): Promise<ViteUserConfig> {
  checkOptions(options)
  const path = file instanceof URL ? fileURLToPath(file) : resolve(file)
  // It brings a compiler, which no other config should have to load.
  const { translateConfig } = await import('./vitest-config.ts')
  return translateConfig(path, options)
}
