/** One Playwright config: the files that it runs, the Vitest config for it, and what of it does not carry over. */
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { FullConfig } from '../../core/options/playwright-config.ts'
import { hasCode, messageOf } from '../../shared/errors.ts'
import { fullConfig } from '../playwright/full-config.ts'
import { isModulePackage, loadConfig, packageFolder } from '../playwright/load-config.ts'
import { planProjects } from '../playwright/plan.ts'
import { foreignReporters } from '../playwright/reporters.ts'
import { createResolver } from '../playwright/sources.ts'
import { specFinder } from '../playwright/spec-files.ts'
import { otherEngine, translateUse } from '../playwright/use-options.ts'
import type { Outcome } from './package-file.ts'
import { TextFile, type Finding } from './source-file.ts'

export interface SuiteConfig extends Outcome {
  file: string
  vitestConfig: string
  /** Without it, the file could not be run. */
  config?: FullConfig
  specs: string[]
  /** Those of them that only a project for another engine runs. */
  stranded: string[]
  /** The global setups and teardowns. */
  scripts: string[]
}

const NO_EFFECT: Record<string, string> = {
  captureGitInfo: 'The report has no details of the commit.',
  preserveOutput: "A test's files stay until it runs again.",
  retryStrategy: 'A test is retried at once.',
  updateSourceMethod: 'With -u, an inline snapshot is written straight into its spec.',
}

function vitestSource(playwrightConfig: string): string {
  const name = JSON.stringify(playwrightConfig).slice(1, -1).replaceAll("'", "\\'")
  return `import { fromPlaywright } from 'ridealong/config'

// Projects, \`use\`, web servers, retries and timeouts come from that file, at each run. Ridealong's own options go here.
export default fromPlaywright(new URL('${name}', import.meta.url), {
  // A throwaway browser for each test. With 'auto', tests run in your own once \`ridealong setup\` has paired it.
  browser: 'launch',
})
`
}

/** `vitest.config` only where that takes nothing from unit tests. One from an earlier migration is found again. */
function vitestConfigFor(file: string, taken: string[]): string {
  const [folder, name] = [dirname(file), basename(file)]
  const present = readdirSync(folder).filter((each) => /^(?:vite|vitest|ridealong)\b.*\.[cm]?[jt]s$/.test(each))
  const earlier = present.find(
    (each) =>
      readFileSync(join(folder, each), 'utf8').match(/fromPlaywright\([^'"]*['"](?:\.\/)?([^'"]+)/)?.[1] === name,
  )
  if (earlier) return join(folder, earlier)
  const manifest = packageFolder(folder)
  const runsVitest =
    manifest && /"[^"]*":\s*"[^"]*\bvitest\b/.test(readFileSync(join(manifest, 'package.json'), 'utf8'))
  const stem = name.replace(/\.[cm]?[jt]s$/, '')
  const stems = [
    ...(stem === 'playwright.config' &&
    folder === (manifest ?? folder) &&
    !runsVitest &&
    !present.some((each) => each.startsWith('vite'))
      ? ['vitest.config']
      : []),
    ...(stem.includes('playwright') ? [stem.replace('playwright', 'ridealong')] : []),
    `ridealong.${stem}`,
  ]
  const isFree = (each: string): boolean =>
    ![...readdirSync(folder).map((other) => join(folder, other)), ...taken].some(
      (other) => other.replace(/\.[cm]?[jt]s$/, '') === join(folder, each),
    )
  let chosen = stems.find(isFree)
  for (let count = 2; !chosen; count++) chosen = [`ridealong-${count}.${stem}`].find(isFree)
  return join(folder, `${chosen}.${isModulePackage(folder) ? '' : 'm'}${name.endsWith('ts') ? 'ts' : 'js'}`)
}

function review(config: FullConfig, at: (words: string[], text: string) => Finding): Pick<Outcome, 'todo' | 'notes'> {
  const [todo, notes] = [[] as Finding[], [] as Finding[]]
  for (const project of config.projects) {
    const [{ name }, engine] = [project, otherEngine(project)]
    const named = [`'${name}'`, `"${name}"`]
    if (engine) {
      notes.push(at(named, `The project "${name}" is left out of runs: it needs ${engine}.`))
      continue
    }
    if (/\((?:iPhone|iPad);/.test(project.use.userAgent ?? '') && !project.use.browserName)
      notes.push(
        at(
          named,
          `The project "${name}" runs in Chromium, with that device's size and user agent, and no longer in WebKit.`,
        ),
      )
    const { refusals, remarks } = translateUse(project)
    for (const [option, text] of refusals) todo.push(at([`${option}:`], text))
    for (const [option, text] of remarks) notes.push(at([`${option}:`], text))
    if (project.fullyParallel)
      notes.push(at(['fullyParallel'], "Files run side by side, and each file's tests in order."))
  }
  for (const name of foreignReporters(config))
    todo.push(
      at([name, 'reporter:'], `The reporter ${name} is written for Playwright, and does not run. Use one for Vitest.`),
    )
  if (/"json"/.test(JSON.stringify(config.reporter ?? '')))
    notes.push(at(["'json'", '"json"'], "The JSON report has Vitest's format."))
  for (const [name, text] of Object.entries(NO_EFFECT))
    if (Reflect.get(config, name) !== undefined) notes.push(at([name], `\`${name}\` has no effect. ${text}`))
  return { todo, notes }
}

/** `taken` are the Vitest configs that this migration is already going to write. */
export async function readSuiteConfig(file: string, taken: string[]): Promise<SuiteConfig> {
  const source = new TextFile(file)
  // A value may come from anywhere, so this is the line that names it, if there is one.
  const at = (words: string[], text: string): Finding =>
    source.finding(
      words
        .map((word) =>
          source.text.replace(/\/\*[^]*?\*\/|(?<=^|\s)\/\/.*/g, (comment) => comment.replace(/./g, ' ')).indexOf(word),
        )
        .find((index) => index >= 0),
      text,
    )
  const vitestConfig = vitestConfigFor(file, taken)
  const changes = existsSync(vitestConfig)
    ? []
    : [{ file: vitestConfig, after: Buffer.from(vitestSource(basename(file))) }]
  try {
    const config = fullConfig(await loadConfig(file), file)
    const running = new Set(planProjects(config).flatMap(({ files }) => files))
    const specs = [...new Set([...running, ...config.projects.filter(otherEngine).flatMap(specFinder())])]
    const resolveSource = createResolver(config.tsconfig)
    const scripts = [config.globalSetup ?? [], config.globalTeardown ?? []]
      .flat()
      .flatMap((script) => resolveSource(script, file) ?? resolveSource(`./${script}`, file) ?? [])
    const stranded = specs.filter((spec) => !running.has(spec))
    return { file, vitestConfig, config, specs, stranded, scripts, changes, ...review(config, at) }
  } catch (error) {
    if (!hasCode(error, 'InvalidOption')) throw error
    const text = `${messageOf(error)}\n  Then run \`ridealong migrate\` again, to have its settings checked.`
    return { file, vitestConfig, specs: [], stranded: [], scripts: [], changes, todo: [at([], text)], notes: [] }
  }
}
