/** The shape of a `playwright.config.*`, as written and with its defaults filled in. */
import type { Size } from '../../shared/tree/node.ts'
import type { RidealongOptions } from './options.ts'

type OneOrMore<T> = T | T[]
// oxlint-disable-next-line typescript/no-explicit-any -- the suite's own values, which it reads without a cast
type Values = Record<string, any>

export interface BrowserLaunchOptions {
  args?: string[]
  channel?: string
  executablePath?: string
  headless?: boolean
  slowMo?: number
}

/** The options of tests, and the values of the suite's own option fixtures. */
export type UseOptions = Omit<RidealongOptions, 'trace' | 'viewport'> & {
  launchOptions?: BrowserLaunchOptions & Values
  viewport?: Size | null
} & Values

export interface WebServer {
  command: string
  cwd?: string
  env?: Record<string, string>
  gracefulShutdown?: { signal: 'SIGINT' | 'SIGTERM'; timeout: number }
  ignoreHTTPSErrors?: boolean
  name?: string
  port?: number
  reuseExistingServer?: boolean
  stderr?: 'pipe' | 'ignore'
  stdout?: 'pipe' | 'ignore'
  timeout?: number
  url?: string
  wait?: { stdout?: RegExp; stderr?: RegExp }
}

interface Tolerances {
  maxDiffPixelRatio?: number
  maxDiffPixels?: number
  threshold?: number
}

interface ExpectDefaults {
  timeout?: number
  toHaveScreenshot?: Tolerances & { pathTemplate?: string; stylePath?: OneOrMore<string> } & Values
  toMatchAriaSnapshot?: { pathTemplate?: string; children?: 'contain' | 'equal' | 'deep-equal' }
  toMatchSnapshot?: Tolerances
  toPass?: { timeout?: number; intervals?: number[] }
}

/** What a config sets for all of its projects, and a project for itself. */
interface Shared<Own> {
  expect?: ExpectDefaults
  fullyParallel?: boolean
  grep?: OneOrMore<RegExp>
  grepInvert?: OneOrMore<RegExp>
  ignoreSnapshots?: boolean
  metadata?: Values
  name?: string
  outputDir?: string
  repeatEach?: number
  respectGitIgnore?: boolean
  retries?: number | { count: number; condition?: RegExp }[]
  snapshotDir?: string
  snapshotPathTemplate?: string
  testDir?: string
  testIgnore?: OneOrMore<string | RegExp>
  testMatch?: OneOrMore<string | RegExp>
  timeout?: number
  use?: UseOptions & Partial<Own>
  webServer?: OneOrMore<WebServer>
  workers?: number | string
}

export interface Project<Test = object, Worker = object> extends Shared<Test & Worker> {
  /** With false, it runs only if `--project` names it. By default true. */
  default?: boolean
  /** The projects that have to pass before this one runs. */
  dependencies?: string[]
  /** The project that runs after this one and all that depend on it. */
  teardown?: string
}

export type ReporterDescription = readonly [name: string, options?: Values]

export interface PlaywrightTestConfig<Test = object, Worker = object> extends Shared<Test & Worker> {
  build?: Values
  captureGitInfo?: Values
  failOnFlakyTests?: boolean
  forbidOnly?: boolean
  globalSetup?: OneOrMore<string>
  globalTeardown?: OneOrMore<string>
  globalTimeout?: number
  maxFailures?: number
  preserveOutput?: 'always' | 'never' | 'failures-only'
  projects?: Project<Test, Worker>[]
  quiet?: boolean
  reporter?: string | ReporterDescription[]
  reportSlowTests?: { max: number; threshold: number } | null
  retryStrategy?: string
  shard?: { current: number; total: number } | null
  tag?: OneOrMore<string>
  tsconfig?: string
  updateSnapshots?: string
  updateSourceMethod?: string
}

type Filled =
  | 'expect'
  | 'metadata'
  | 'name'
  | 'outputDir'
  | 'repeatEach'
  | 'snapshotDir'
  | 'testDir'
  | 'timeout'
  | 'use'

/** A project with what it inherits. Its paths are absolute. */
export type FullProject = Project &
  Required<Pick<Project, Filled | 'dependencies' | 'testIgnore' | 'testMatch'>> & { retries: number }

/** What a global setup is given, and `testInfo.config`. */
export interface FullConfig extends Omit<PlaywrightTestConfig, 'projects'> {
  configFile: string
  metadata: Values
  projects: FullProject[]
  rootDir: string
  workers: number
}

/** In a worker of a suite that runs from a Playwright config: that config, and the project that is running. */
export const migrated: { config?: FullConfig; project?: FullProject; isSomeoneElse?: boolean } = {}

function merge(base: PlaywrightTestConfig, more: PlaywrightTestConfig): PlaywrightTestConfig {
  const projects = [...(base.projects ?? [])]
  for (const project of more.projects ?? []) {
    const place = (base.projects ?? []).findIndex(({ name }) => name === project.name)
    if (place < 0) projects.push(project)
    else projects[place] = { ...projects[place], ...project, use: { ...projects[place]!.use, ...project.use } }
  }
  return {
    ...base,
    ...more,
    expect: { ...base.expect, ...more.expect },
    use: { ...base.use, ...more.use },
    webServer: [base.webServer ?? [], more.webServer ?? []].flat(),
    projects: (base.projects ?? more.projects) && projects,
  }
}

/**
 * Types a config in Playwright's format, for `fromPlaywright()` to read. Of several, the later ones extend the first:
 * `use` and `expect` are merged, projects are merged by name, and web servers add up.
 */
export function defineConfig<Test = object, Worker = object>(
  config: PlaywrightTestConfig<NoInfer<Test>, NoInfer<Worker>>,
  ...more: PlaywrightTestConfig<NoInfer<Test>, NoInfer<Worker>>[]
): PlaywrightTestConfig<Test, Worker> {
  return (more as PlaywrightTestConfig[]).reduce(merge, config as PlaywrightTestConfig) as typeof config
}
