import type { Plugin } from 'vitest/config'
import { addReporter } from '../../../reporter/reporter.ts'
import { builtFile } from '../../core/files/package-files.ts'
import { checkOptions, type RidealongOptions } from '../../core/options/options.ts'
import { replayModeOfRun } from '../../core/options/replay-mode.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { chooseMode } from '../../driver/launch/mode.ts'
import { sourceOf } from '../../driver/tab/evaluate.ts'
import { RidealongError } from '../../shared/errors.ts'
import { escapeRegex } from '../../shared/escape-regex.ts'
import './run-settings.ts'

/** Vitest's own 5 s would end a test before its first slow step could say what it was waiting for. */
const TEST_TIMEOUT = 30_000

/** @internal What the command line finds on the plugin. */
export interface PluginApi {
  options: RidealongOptions
  /** The debugger's, which sees each file as it is loaded, and may give other text for it. */
  onSource?: (text: string, path: string) => string | undefined
}

/** Sets a Vitest project up for Ridealong: its environment, its hub and its site. */
export function ridealong(options: RidealongOptions = {}): Plugin {
  checkOptions(options)
  chooseMode(options.browser)
  replayModeOfRun()
  const api: PluginApi = { options }
  return {
    name: 'ridealong',
    api,
    transform: {
      order: 'pre',
      handler(text, path) {
        const code = api.onSource?.(text, path)
        return code === undefined ? undefined : { code, map: null }
      },
    },
    config({ test = {} }) {
      return {
        test: {
          environment: test.environment ?? builtFile('environment.js'),
          runner: test.runner ?? builtFile('runner.js'),
          globalSetup: [builtFile('global-setup.js')],
          testTimeout: test.testTimeout ?? TEST_TIMEOUT,
          hookTimeout: test.hookTimeout ?? TEST_TIMEOUT,
          // Under a symlink the package is outside node_modules, and Vite would transform it for every file.
          server: { deps: { external: [new RegExp(escapeRegex(builtFile('/').replaceAll('\\', '/')))] } },
        },
      }
    },
    configureVitest({ project, vitest }) {
      const { pool } = project.config
      if (pool.startsWith('vm')) {
        const remedy = "Set `pool: 'forks'` for this project. Other projects can keep theirs."
        throw new RidealongError('InvalidOption', `Ridealong cannot run in the pool \`${pool}\``, remedy)
      }
      redactor.configure(options.secrets?.filter((secret) => secret !== undefined) ?? [])
      project.config.setupFiles.unshift(builtFile('worker-setup.js').replaceAll('\\', '/'))
      addReporter(vitest, project, options.report !== false)
      const { signedOutWhen: when, ...plain } = options
      const portable = typeof when === 'function' ? { options: plain, signedOutSource: sourceOf(when) } : { options }
      project.provide('ridealong', { ...portable, root: project.config.root })
    },
  }
}
