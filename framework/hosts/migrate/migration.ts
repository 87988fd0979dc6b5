/** Works out all that a migration would change, and writes nothing. */
import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { messageOf, RidealongError } from '../../shared/errors.ts'
import { packageFolder } from '../playwright/load-config.ts'
import { createResolver, isInPackage, SOURCE_FILE } from '../playwright/sources.ts'
import { sourcesUnder } from '../playwright/spec-files.ts'
import type { ConfigFlag } from './commands.ts'
import { changeImports, importsOf } from './imports.ts'
import { leftoversIn } from './leftovers.ts'
import { jobsCallingPlaywright, migratePackage, type Outcome } from './package-file.ts'
import { parseSource, TextFile, type Finding } from './source-file.ts'
import { readSuiteConfig, type SuiteConfig } from './suite-config.ts'

export interface Migration extends Outcome {
  /** The package's folder. */
  root: string
  configs: SuiteConfig[]
  specs: string[]
  /** The spec files with something left to do in them. */
  unfinished: string[]
}

const CONFIG = /^playwright(?:[.-][\w.-]+)?[.-]config(?:\.[\w-]+)?\.[cm]?[jt]s$/
const DEFAULT_CONFIG = /^playwright\.config\.[cm]?[jt]s$/

const isConfig = (file: string): boolean => CONFIG.test(basename(file))
const isInside = (file: string, folder: string): boolean => file.startsWith(folder + sep)
const ownSources = (root: string): string[] =>
  sourcesUnder(root, true, (folder) => !existsSync(join(folder, 'package.json')))

/** The config that is named, or all that the package has in a folder and below it. Component tests stay where they are. */
function findConfigs(given: string): string[] {
  const stats = statSync(given, { throwIfNoEntry: false })
  if (stats?.isFile() && SOURCE_FILE.test(given)) return [given]
  const remedy = 'Run it in the folder of the playwright.config file, or name that file.'
  if (!stats?.isDirectory()) throw new RidealongError('InvalidArgument', `${given} is not a Playwright config`, remedy)
  const found = ownSources(given).filter(
    (file) => isConfig(file) && !new TextFile(file).text.includes('@playwright/experimental-ct'),
  )
  if (found.length > 0) return found.toSorted((a, b) => a.length - b.length)
  const below = sourcesUnder(given, true).filter(isConfig)
  const commands = below.map((file) => `ridealong migrate ${relative(process.cwd(), file)}`)
  throw new RidealongError(
    'InvalidArgument',
    `there is no Playwright config in ${below.length > 0 ? 'this package' : given}`,
    below.length > 0 ? ['Each package moves by itself:', ...commands].join('\n  ') : remedy,
  )
}

/** Changes the files that the configs lead to, and then any of `others` that imports Playwright's `test`. */
function migrateSources(root: string, configs: SuiteConfig[], others: string[]): Outcome {
  const outcome: Outcome = { changes: [], todo: [], notes: [] }
  const resolveSource = createResolver(configs[0]!.config?.tsconfig)
  const suite = new Set(configs.flatMap(({ file, specs, scripts }) => [file, ...specs, ...scripts]))
  const rest = others.filter((path) =>
    /['"](?:@playwright\/test|playwright\/test|ridealong)['"]/.test(new TextFile(path).text),
  )
  for (const path of rest) suite.add(path)

  for (const path of suite) {
    if (isInPackage(path) || !SOURCE_FILE.test(path)) continue
    const file = new TextFile(path)
    let tree
    try {
      tree = parseSource(file)
    } catch (error) {
      const text = `It could not be parsed, and stays as it is: ${messageOf(error)}`
      if (file.text.includes('playwright')) outcome.todo.push(file.finding((error as { pos?: number }).pos, text))
      continue
    }
    const imports = importsOf(tree)
    for (const { specifier } of imports) suite.add(resolveSource(specifier, path) ?? path)
    const { edits, todo } = changeImports(file, tree)
    const isOurs = edits.length > 0 || imports.some(({ specifier }) => specifier === 'ridealong')
    if (isOurs || configs.some(({ specs }) => specs.includes(path)))
      outcome.todo.push(
        ...leftoversIn(
          file,
          tree,
          configs.some((config) => config.file === path) || /config|project/i.test(basename(path)),
        ),
      )
    outcome.todo.push(...todo)
    if (isInside(path, root) || configs.some(({ specs }) => specs.includes(path)))
      outcome.changes.push(...file.changedBy(edits))
    else if (edits[0]) {
      const text =
        "It is outside the package, and stays as it is. In this suite's runs, '@playwright/test' gives it Ridealong."
      outcome.notes.push(file.finding(edits[0].start, text))
    }
  }
  return outcome
}

/** The option that Vitest needs, in `folder`, for a config. */
export function configOption(folder: string, { vitestConfig }: SuiteConfig): string {
  const path = relative(folder, vitestConfig).replaceAll('\\', '/')
  return path.startsWith('vitest.config.') ? '' : `--config ${/^[\w./-]+$/.test(path) ? path : JSON.stringify(path)}`
}

function inOrder(findings: Finding[]): Finding[] {
  const distinct = new Map(findings.map((finding) => [JSON.stringify(finding), finding]))
  return [...distinct.values()].toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line)
}

export async function planMigration(given: string): Promise<Migration> {
  const configs: SuiteConfig[] = []
  for (const file of findConfigs(given))
    configs.push(
      await readSuiteConfig(
        file,
        configs.map(({ vitestConfig }) => vitestConfig),
      ),
    )
  const folder = dirname(configs[0]!.file)
  const root = packageFolder(folder) ?? folder

  const configFlag: ConfigFlag = (named = '.') => {
    const path = resolve(root, named)
    const config = configs.find(
      ({ file }) => file === path || (dirname(file) === path && DEFAULT_CONFIG.test(basename(file))),
    )
    return config && configOption(root, config)
  }
  // A file that no config leads to here may belong to a project that only CI has. It may also be another config's.
  const sources = ownSources(root)
  const staying = sources.filter((file) => isConfig(file) && !configs.some((config) => config.file === file))
  const isUnread = configs.some(({ config }) => !config)
  const others =
    staying.length === 0
      ? sources
      : sources.filter((file) => isUnread && isInside(file, folder) && !staying.includes(file))

  const parts = [...configs, migrateSources(root, configs, others), migratePackage(root, configFlag)]
  const specs = [...new Set(configs.flatMap((config) => config.specs))]
  const stranded = specs.filter((spec) =>
    configs.every((config) => config.stranded.includes(spec) || !config.specs.includes(spec)),
  )
  const todo = inOrder([
    ...parts.flatMap((part) => part.todo),
    ...stranded.map((file) => ({
      file,
      line: 1,
      text: 'Only a project for another browser engine runs this file, so no run has it now.',
    })),
    ...jobsCallingPlaywright(root, configFlag),
  ])
  return {
    root,
    configs,
    specs,
    unfinished: specs.filter((spec) => todo.some(({ file }) => file === spec)),
    changes: parts.flatMap((part) => part.changes),
    todo,
    notes: inOrder(parts.flatMap((part) => part.notes)),
  }
}
