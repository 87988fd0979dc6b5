import { dirname, resolve } from 'node:path'
import type { FullConfig, ReporterDescription } from '../../core/options/playwright-config.ts'

/** Vitest's reporter for each of Playwright's. Ridealong writes its own page in any case. */
const REPORTERS: Record<string, string | undefined> = {
  blob: 'blob',
  dot: 'dot',
  github: 'github-actions',
  html: undefined,
  json: 'json',
  junit: 'junit',
  line: 'default',
  list: 'default',
  null: undefined,
}

function described({ reporter = [] }: FullConfig): ReporterDescription[] {
  return typeof reporter === 'string' ? [[reporter]] : reporter
}

/** Those that are written against Playwright's reporter API, and so cannot run. */
export function foreignReporters(config: FullConfig): string[] {
  return described(config).flatMap(([name]) => (name in REPORTERS ? [] : name))
}

export function vitestReporters(config: FullConfig): [name: string, options: object][] {
  const chosen = new Map<string, { outputFile?: string }>()
  for (const [name, options] of described(config)) {
    const file = options?.outputFile as string | undefined
    const ours = REPORTERS[name]
    if (ours) chosen.set(ours, file ? { outputFile: resolve(dirname(config.configFile), file) } : {})
  }
  const prints = [...chosen].some(
    ([name, { outputFile }]) => ['default', 'dot'].includes(name) || (['json', 'junit'].includes(name) && !outputFile),
  )
  return prints ? [...chosen] : [['default', {}], ...chosen]
}
