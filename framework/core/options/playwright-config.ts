/** The shape of a `playwright.config.*`, as written and with its defaults filled in. */
import type { Size } from '../../shared/tree/node.ts'
import type { RidealongOptions } from './options.ts'

/** One value, or a list of them. */
type OneOrMore<T> = T | T[]
/** Any names and values. */
// oxlint-disable-next-line typescript/no-explicit-any -- the suite's own values, which it reads without a cast
type Values = Record<string, any>

export interface BrowserLaunchOptions {
  /** Further flags for the browser. By default none. */
  args?: string[]
  /** It has no effect: the first Chromium-based browser that is found is launched. */
  channel?: string
  /** The browser to launch. By default the first that is found. */
  executablePath?: string
  /** No window. By default true. */
  headless?: boolean
  /** A pause before each step, in milliseconds. By default 0. */
  slowMo?: number
}

/** The options of tests, and the values of the suite's own option fixtures. */
export type UseOptions = Omit<RidealongOptions, 'trace' | 'viewport'> & {
  /** How the project's browsers are launched. */
  launchOptions?: BrowserLaunchOptions & Values
  /** By default, and for null, 1280x720. */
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

/** How far a picture may be from its baseline. */
interface Tolerances {
  /** The share of pixels that may differ, from 0 to 1. By default none. */
  maxDiffPixelRatio?: number
  /** How many pixels may differ. By default none. */
  maxDiffPixels?: number
  /** How far apart two colours may be and count as the same, from 0 to 1. By default 0.2. */
  threshold?: number
}

/** What assertions do unless their call says otherwise. */
interface ExpectDefaults {
  /** For an assertion that retries, in milliseconds. By default 5000. */
  timeout?: number
  /** Default options for that matcher. */
  toHaveScreenshot?: Tolerances & {
    /** Where its baselines are. By default as `snapshotPathTemplate` says. */
    pathTemplate?: string
    /** Style sheets that apply for the time of each picture. By default none. */
    stylePath?: OneOrMore<string>
  } & Values
  /** Default options for that matcher. */
  toMatchAriaSnapshot?: {
    /** Where its files are. By default as `snapshotPathTemplate` says. */
    pathTemplate?: string
    /** How strictly the top of a tree is matched. By default `contain`. */
    children?: 'contain' | 'equal' | 'deep-equal'
  }
  /** Default options for that matcher. */
  toMatchSnapshot?: Tolerances
  /** Default options for that matcher. */
  toPass?: {
    /** In milliseconds. By default until shortly before the test's time is up. */
    timeout?: number
    /** The pauses between tries, in milliseconds. By default 100, 250, 500 and 1000. */
    intervals?: number[]
  }
}

/** What a config sets for all of its projects, and a project for itself. */
interface Shared<Own> {
  /** The defaults of assertions. */
  expect?: ExpectDefaults
  /** It has no effect: files run side by side, and each file's tests in order. */
  fullyParallel?: boolean
  /** Only tests run whose project, file, titles or tags match. By default all. */
  grep?: OneOrMore<RegExp>
  /** Tests that match are skipped. By default none. */
  grepInvert?: OneOrMore<RegExp>
  /** Baselines are not compared. By default false. */
  ignoreSnapshots?: boolean
  /** Values for the suite to read from `testInfo`. By default none. */
  metadata?: Values
  /** The name for `--project`, and in the names of baselines. By default none. */
  name?: string
  /** Where `testInfo.outputPath()` leads. By default `.ridealong/output`. */
  outputDir?: string
  /** How often each test runs. By default once. */
  repeatEach?: number
  /** Files that git ignores are no specs. By default true if there is no `testDir`. */
  respectGitIgnore?: boolean
  /** How often a test that fails is tried again. By default 0. */
  retries?:
    | number
    | {
        /** How often. The highest of the list counts. */
        count: number
        /** It has no effect: any failure is retried. */
        condition?: RegExp
      }[]
  /** Where baselines are. By default `testDir`. */
  snapshotDir?: string
  /** The path of a baseline, with tokens such as `{testFilePath}` and `{arg}`. By default beside its spec. */
  snapshotPathTemplate?: string
  /** Where the specs are. By default the config's folder. */
  testDir?: string
  /** Globs or patterns for files that are no specs. By default none. */
  testIgnore?: OneOrMore<string | RegExp>
  /** Globs or patterns for the specs. By default files that end in `.spec` or `.test`. */
  testMatch?: OneOrMore<string | RegExp>
  /** For a test or a hook, in milliseconds. By default 30 s. */
  timeout?: number
  /** The options of tests, and the values of the suite's own option fixtures. */
  use?: UseOptions & Partial<Own>
  /** Servers to start before the tests. By default none. */
  webServer?: OneOrMore<WebServer>
  /** How many files run at once: a number, or a share of the cores. By default `50%`. */
  workers?: number | string
}

/** A set of spec files, and the options that they run with. */
export interface Project<Test = object, Worker = object> extends Shared<Test & Worker> {
  /** With false, it runs only if `--project` names it. By default true. */
  default?: boolean
  /** The projects that have to pass before this one runs. */
  dependencies?: string[]
  /** The project that runs after this one and all that depend on it. */
  teardown?: string
}

/** A reporter's name and its options. */
export type ReporterDescription = readonly [name: string, options?: Values]

/** What a `playwright.config.*` exports. */
export interface PlaywrightTestConfig<Test = object, Worker = object> extends Shared<Test & Worker> {
  /** It has no effect: only the suite's own TypeScript is compiled. */
  build?: Values
  /** It has no effect. */
  captureGitInfo?: Values
  /** A test that passes only on a retry fails the run. By default false. */
  failOnFlakyTests?: boolean
  /** `test.only` fails. By default false. */
  forbidOnly?: boolean
  /** Modules whose default export runs before the tests. By default none. */
  globalSetup?: OneOrMore<string>
  /** Modules whose default export runs after the tests. By default none. */
  globalTeardown?: OneOrMore<string>
  /** For the whole run, in milliseconds. By default there is no limit. */
  globalTimeout?: number
  /** The run stops after this many failures. By default it goes on. */
  maxFailures?: number
  /** It has no effect: a test's files stay until it runs again. */
  preserveOutput?: 'always' | 'never' | 'failures-only'
  /** By default there is one, with the config's own settings. */
  projects?: Project<Test, Worker>[]
  /** Hides what tests print. By default false. */
  quiet?: boolean
  /** Those that Vitest has too are used. By default `list`. */
  reporter?: string | ReporterDescription[]
  /** It has no effect: Vitest marks slow tests itself. */
  reportSlowTests?: {
    /** How many are listed. */
    max: number
    /** In milliseconds. */
    threshold: number
  } | null
  /** It has no effect: a test is retried at once. */
  retryStrategy?: string
  /** The part of the suite to run. By default all. */
  shard?: {
    /** From 1. */
    current: number
    /** How many parts there are. */
    total: number
  } | null
  /** Tags that `grep` finds on every test. By default none. */
  tag?: OneOrMore<string>
  /** The file whose `paths` apply to all files. By default the nearest to each. */
  tsconfig?: string
  /** `all` and `changed` write baselines as `-u` does. By default none is written. */
  updateSnapshots?: string
  /** It has no effect: an inline snapshot is written straight into its spec. */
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
  /** The path of the config. */
  configFile: string
  /** Values for the suite to read. */
  metadata: Values
  /** Each with what it inherits. */
  projects: FullProject[]
  /** The config's `testDir`. */
  rootDir: string
  /** How many files run at once. */
  workers: number
}

/** In a worker of a suite that runs from a Playwright config: that config, and the project that is running. */
export const migrated: { config?: FullConfig; project?: FullProject; isInUse?: boolean; isSomeoneElse?: boolean } = {}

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
