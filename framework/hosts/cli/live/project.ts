import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { RidealongOptions } from '../../../core/options/options.ts'
import { messageOf, RidealongError } from '../../../shared/errors.ts'

const CONFIG_NAMES = ['ridealong', 'vitest', 'vite']

export interface Config {
  plugins?: unknown[]
  root?: string
  test?: { projects?: (string | Config)[]; root?: string; dir?: string; include?: string[]; exclude?: string[] }
}

/** The nearest folder, from `folder` up, that has a package.json or a config. */
export function projectRoot(folder: string): string | undefined {
  const marks = ['package.json', 'vitest.config.ts', 'vitest.config.mts']
  if (marks.some((name) => existsSync(join(folder, name)))) return folder
  return dirname(folder) === folder ? undefined : projectRoot(dirname(folder))
}

export function configFiles(root: string): string[] {
  const names = readdirSync(root)
  return CONFIG_NAMES.flatMap((stem) =>
    names.filter((name) => name.replace(/\.[cm]?[jt]s$/, '') === `${stem}.config`),
  ).map((name) => join(root, name))
}

export function isOurs(config: string): boolean {
  return readFileSync(config, 'utf8').includes('ridealong/config')
}

export async function loadVitestConfig(file: string): Promise<Config> {
  const vite = createRequire(createRequire(file).resolve('vitest/package.json')).resolve('vite')
  const { loadConfigFromFile } = (await import(pathToFileURL(vite).href)) as typeof import('vite')
  const loaded = await loadConfigFromFile({ command: 'serve', mode: 'test' }, file, dirname(file), 'silent')
  return (loaded?.config ?? {}) as Config
}

export function optionsIn({ plugins = [], test }: Config): RidealongOptions | undefined {
  const ours = (plugins.flat(Infinity) as ({ name?: string; api?: { options: RidealongOptions } } | null)[]).find(
    (plugin) => plugin?.name === 'ridealong',
  )
  const inner = test?.projects?.map((project) => (typeof project === 'object' ? optionsIn(project) : undefined))
  return ours?.api?.options ?? inner?.find(Boolean)
}

/** What the project gives the plugin, so that a command obeys the same limits and keeps the same secrets as a spec. */
export async function projectOptions(root: string | undefined): Promise<RidealongOptions> {
  const file = root && configFiles(root).find(isOurs)
  if (!file) return {}
  try {
    return optionsIn(await loadVitestConfig(file)) ?? {}
  } catch (error) {
    throw new RidealongError(
      'InvalidOption',
      `could not load ${file}`,
      messageOf(error),
      'Its options apply to commands too. Mend it, or run the command outside this project.',
    )
  }
}
