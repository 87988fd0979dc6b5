import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { RidealongOptions } from '../../../core/options/options.ts'
import { messageOf, RidealongError } from '../../../shared/errors.ts'

const CONFIG_NAMES = ['ridealong', 'vitest', 'vite']

interface Config {
  plugins?: unknown[]
  test?: { projects?: (string | Config)[] }
}

/** The nearest folder, from `folder` up, that has a package.json or a config. */
export function projectRoot(folder: string): string | undefined {
  const marks = ['package.json', 'vitest.config.ts', 'vitest.config.mts']
  if (marks.some((name) => existsSync(join(folder, name)))) return folder
  return dirname(folder) === folder ? undefined : projectRoot(dirname(folder))
}

function findConfig(root: string): string | undefined {
  const names = readdirSync(root)
  return CONFIG_NAMES.flatMap((stem) => names.filter((name) => name.replace(/\.[cm]?[jt]s$/, '') === `${stem}.config`))
    .map((name) => join(root, name))
    .find((file) => readFileSync(file, 'utf8').includes('ridealong/config'))
}

function optionsIn({ plugins = [], test }: Config): RidealongOptions | undefined {
  const ours = (plugins.flat(Infinity) as ({ name?: string; api?: { options: RidealongOptions } } | null)[]).find(
    (plugin) => plugin?.name === 'ridealong',
  )
  const inner = test?.projects?.map((project) => (typeof project === 'object' ? optionsIn(project) : undefined))
  return ours?.api?.options ?? inner?.find(Boolean)
}

/** What the project gives the plugin, so that a command obeys the same limits and keeps the same secrets as a spec. */
export async function projectOptions(root: string | undefined): Promise<RidealongOptions> {
  const file = root && findConfig(root)
  if (!file) return {}
  try {
    const vite = createRequire(createRequire(file).resolve('vitest/package.json')).resolve('vite')
    const { loadConfigFromFile } = (await import(pathToFileURL(vite).href)) as typeof import('vite')
    const loaded = await loadConfigFromFile({ command: 'serve', mode: 'test' }, file, root, 'silent')
    return optionsIn((loaded?.config ?? {}) as Config) ?? {}
  } catch (error) {
    throw new RidealongError(
      'InvalidOption',
      `could not load ${file}`,
      messageOf(error),
      'Its options apply to commands too. Mend it, or run the command outside this project.',
    )
  }
}
