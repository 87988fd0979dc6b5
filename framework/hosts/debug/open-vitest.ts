/** The project's own Vitest, in this process, set up to run one test at a time with a debugger in its worker. */
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { CliOptions, Vitest } from 'vitest/node'
import { builtFile } from '../../core/files/package-files.ts'
import type { RidealongOptions } from '../../core/options/options.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { PluginApi } from '../vitest/plugin.ts'
import type { ChannelAddress } from './channel.ts'

const SIGNALS = ['SIGINT', 'SIGTERM'] as const
const ONE_AT_A_TIME = { maxWorkers: 1, maxConcurrency: 1, isolate: true, retry: 0, testTimeout: 0, hookTimeout: 0 }
const NO_CACHE = { fsModuleCache: false }

export interface VitestPlan {
  root: string
  vitest: CliOptions
  /** These win over the plugin's. */
  options: RidealongOptions
  channel: ChannelAddress
  onSource: NonNullable<PluginApi['onSource']>
}

async function importVitest(root: string): Promise<typeof import('vitest/node')> {
  const paths = [root, builtFile('')]
  const path = createRequire(join(root, 'package.json')).resolve('vitest/node', { paths })
  return (await import(pathToFileURL(path).href)) as typeof import('vitest/node')
}

/** Also gives the options of the first project that has the plugin. */
export async function openVitest(plan: VitestPlan): Promise<{ vitest: Vitest; options: RidealongOptions }> {
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' })
  const { createVitest } = await importVitest(plan.root)
  const ours = new Set(SIGNALS.flatMap((signal) => process.listeners(signal)))
  const vitest = await createVitest('test', {
    ...ONE_AT_A_TIME,
    root: plan.root,
    watch: false,
    fileParallelism: false,
    includeTaskLocation: true,
    allowOnly: true,
    coverage: { enabled: false },
    ...plan.vitest,
  })
  // Vitest would exit at Ctrl-C, before the test's hooks have cleaned up and before a recording is written.
  for (const signal of SIGNALS)
    for (const listener of process.listeners(signal)) if (!ours.has(listener)) process.off(signal, listener)

  let first: RidealongOptions | undefined
  for (const project of vitest.projects) {
    // A cache would keep each file from being seen as it is loaded. Vitest 5 has moved the option.
    Object.assign(project.config, ONE_AT_A_TIME, NO_CACHE)
    Object.assign(project.config.experimental, NO_CACHE)
    const plugin = project.vite.config.plugins.find(({ name }) => name === 'ridealong')
    const settings = project.getProvidedContext().ridealong
    if (!plugin || !settings) continue
    ;(plugin.api as PluginApi).onSource = plan.onSource
    const given = Object.entries(plan.options).filter(([, value]) => value !== undefined)
    const options = { ...settings.options, ...Object.fromEntries(given) }
    first ??= options
    project.provide('ridealong', { ...settings, options })
    project.provide('ridealongDebug', plan.channel)
    project.config.setupFiles.splice(1, 0, builtFile('debug-worker.js').replaceAll('\\', '/'))
  }
  if (first) return { vitest, options: first }
  await vitest.close()
  throw new RidealongError(
    'InvalidOption',
    `the Vitest config of ${plan.root} does not have the Ridealong plugin`,
    'Name another with --config, or run `ridealong init`.',
  )
}
