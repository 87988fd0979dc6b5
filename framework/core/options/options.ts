import * as z from 'zod/mini'
import { RidealongError } from '../../shared/errors.ts'
import type { StorageSource } from '../../shared/protocol/commands/profile.ts'
import type { Size } from '../../shared/tree/node.ts'
import { didYouMean } from '../../shared/tree/similarity.ts'
import { assertContextOptions, insteadOf } from './context-options.ts'
import {
  SCREENSHOT_RULE,
  SETTING_NAMES,
  SETTING_RULES,
  type ContextSettings,
  type ScreenshotSetting,
} from './context-settings.ts'
import { EMULATION_NAMES, EMULATION_RULES, type EmulationOptions, type SuiteEmulation } from './emulation-options.ts'
import type { InputMode } from './page-options.ts'
import { REPLAY_MODES, type ReplayMode } from './replay-mode.ts'
import { VIDEO_RULE, type VideoOption } from './video-options.ts'

/** The strings are Playwright's. */
export type TraceMode = boolean | 'on' | 'off' | 'retain-on-failure' | 'on-first-retry'

/** A glob, a regular expression, or a function of the URL and the `Page`. As a method's type, it lets `page` be one. */
export type SignedOutWhen =
  | string
  | RegExp
  | false
  | { test(url: URL, page: object): boolean | Promise<boolean> }['test']

/** The options that `test.override` can set for a suite. */
export interface TestOptions
  extends
    SuiteEmulation,
    Pick<ContextSettings, 'acceptDownloads' | 'actionTimeout' | 'locateOnlyVisible' | 'navigationTimeout'> {
  /** Options of a context, as one object. An option that is set by itself wins. By default none. */
  contextOptions:
    | (EmulationOptions &
        ContextSettings & {
          /** As the option `baseURL`. */
          baseURL?: string
          /** As the option `viewport`. */
          viewport?: Size
        })
    | undefined
  /** Which connected browser profile to use, when there are several. */
  profile: string | undefined
  /** Where relative URLs go. By default the `site`. */
  baseURL: string | undefined
  /** By default 1280x720. */
  viewport: Size
  /** For one step, in milliseconds. By default 5000. */
  timeout: number
  /**
   * How clicks and keys reach the page. By default `'synthetic'`, which is quickest and takes no focus. `'debugger'`
   * and `'os'` give trusted events.
   */
  input: InputMode
  /** `false` forbids the debugger outright. Otherwise it is attached where routes, emulation or a picture need it. */
  allowDebugger: boolean
  /** The sites that a run may act on, such as `https://*.example.com`. By default any. */
  allowOrigins: string[] | undefined
  /** The attribute that `getByTestId` reads. By default `data-testid`. */
  testIdAttribute: string
  /**
   * The cookies and storage that each test starts with: a file, or the state itself. By default none. The plugin's
   * stands in for you where you are not attached. A suite's always runs in a throwaway browser.
   */
  storageState: StorageSource | undefined
  /** A module whose default export signs in, given `{ page }`, once a run. It applies as `storageState` does. By default none. */
  signIn: string | false | undefined
  /**
   * What tells a lapsed session: the URL of the sign-in page, such as `'/login'`, or `(url, page) => boolean`. The run
   * then waits for you to sign in, or stops with `SignedOut`. `false` is for a test that goes there. By default unset.
   */
  signedOutWhen: SignedOutWhen | undefined
  /**
   * Where a test's traffic comes from. `'record'` runs live, and a test that passes writes its archive to `__traffic__/`.
   * `'api'` loads the front end from `baseURL` and answers its calls from the archive. `'all'` needs no server at all.
   * By default `'off'`. `RIDEALONG_REPLAY` wins.
   */
  replay: ReplayMode
  /**
   * Waits this many milliseconds after each action and navigation, so that a person can follow. By default 0.
   * The waits count towards the test's time.
   * @example ridealong({ slowMo: 300 })
   */
  slowMo: number
  /** Adds to the report the page as it looked at each step. By default off. */
  trace: TraceMode
  /**
   * Films a test's pages for the report. A video is not redacted.
   * @default 'off'
   * @example test.use({ video: 'retain-on-failure' })
   */
  video: VideoOption
}

export interface MacOptions {
  /** The apps that may be read and driven, by bundle identifier. `*` stands for any text. */
  allow: string[]
}

/** A server that the run starts, waits for, and ends. */
export interface SiteCommand {
  /** Run by the shell, in the project's root. */
  command: string
  /** The site is ready when this answers. */
  url: string
  /** Use a server that already answers there. Otherwise that is an error. */
  reuse?: boolean
  /** How long it may take to start, in milliseconds. By default a minute. */
  timeout?: number
}

export interface RidealongOptions
  extends Partial<TestOptions>, Pick<EmulationOptions, 'screen'>, ContextSettings, ScreenshotSetting {
  /** By default `auto`: attach once set up and outside CI, else launch. `RIDEALONG_BROWSER` wins. */
  browser?: 'attach' | 'launch' | 'auto'
  /** A folder to serve, or a server to start. */
  site?: string | SiteCommand
  /** Further values and patterns to redact. */
  secrets?: (string | RegExp | undefined)[]
  /** `false` records no steps and writes no report. Output is redacted all the same. */
  report?: boolean
  /** The browser to launch. `RIDEALONG_EXECUTABLE` wins. */
  executablePath?: string
  /** Launch with no window, even where there is a display. */
  headless?: boolean
  /** The apps that `mac` may read and drive. By default none. */
  mac?: MacOptions
  /** Further flags for a launched browser. */
  launchArgs?: string[]
}

const text = z.string().check(z.minLength(1))
const httpUrl = z.string().check(z.refine((url) => /^(?:https?|file):\/\//.test(url) && URL.canParse(url)))
const pixels = z.int().check(z.gte(100), z.lte(10_000))
const milliseconds = z.number().check(z.gte(0))

/** Each option's schema, and the words for what it takes. */
const RULES: { [K in keyof RidealongOptions]-?: [z.ZodMiniType, string] } = {
  ...EMULATION_RULES,
  ...SETTING_RULES,
  allowDebugger: [z.boolean(), 'true or false'],
  allowOrigins: [
    z.array(z.string().check(z.regex(/^(?:[a-z]+:\/\/)?[^/\s]+\/?$/))),
    "a list of origins, such as ['https://shop.example']",
  ],
  baseURL: [httpUrl, "a whole URL, such as 'https://shop.example'"],
  browser: [z.enum(['attach', 'launch', 'auto']), "'attach', 'launch' or 'auto'"],
  contextOptions: [z.object({}), 'an object of options'],
  executablePath: [text, 'the path of a browser'],
  headless: [z.boolean(), 'true or false'],
  input: [z.enum(['synthetic', 'debugger', 'os']), "'synthetic', 'debugger' or 'os'"],
  launchArgs: [z.array(z.string()), 'a list of flags'],
  mac: [z.strictObject({ allow: z.array(text) }), "{ allow: ['com.example.app'] }"],
  profile: [text, 'the name of a connected profile'],
  replay: [z.enum(REPLAY_MODES), "'off', 'record', 'api' or 'all'"],
  report: [z.boolean(), 'true or false'],
  screenshot: SCREENSHOT_RULE,
  secrets: [
    z.array(z.union([z.string(), z.instanceof(RegExp), z.undefined()])),
    'a list of strings and regular expressions',
  ],
  signedOutWhen: [
    z.union([text, z.instanceof(RegExp), z.literal(false), z.custom((value) => typeof value === 'function')]),
    'a glob, a regular expression, a function of the URL, or false',
  ],
  signIn: [z.union([text, z.literal(false)]), 'the path of a module, or false'],
  site: [
    z.union([
      text,
      z.strictObject({
        command: text,
        url: httpUrl,
        reuse: z.optional(z.boolean()),
        timeout: z.optional(milliseconds),
      }),
    ]),
    "a folder, or { command: 'npm run dev', url: 'http://localhost:3000' }",
  ],
  slowMo: [milliseconds, 'a number of milliseconds'],
  storageState: [z.union([text, z.object({})]), 'the path of a file, or { cookies, origins }'],
  testIdAttribute: [text, 'the name of an attribute'],
  timeout: [milliseconds, 'a number of milliseconds'],
  trace: [
    z.literal([true, false, 'on', 'off', 'retain-on-failure', 'on-first-retry']),
    "true, false, 'retain-on-failure' or 'on-first-retry'",
  ],
  video: VIDEO_RULE,
  viewport: [z.strictObject({ width: pixels, height: pixels }), '{ width, height }, each from 100 to 10000'],
}

/** These may hold secrets, so a wrong value is not shown. */
const UNSHOWN = new Set(['contextOptions', 'extraHTTPHeaders', 'httpCredentials', 'secrets', 'storageState'])

export function checkOptions<T extends RidealongOptions>(options: T): T {
  if (typeof options !== 'object' || options === null)
    throw new RidealongError('InvalidOption', 'ridealong() takes an object of options')
  const names = Object.keys(RULES).toSorted()
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) {
      throw new RidealongError(
        'InvalidOption',
        `there is no option \`${name}\``,
        insteadOf(name) ?? didYouMean(name, names),
        `The options are ${names.join(', ')}.`,
      )
    }
    const [schema, wanted] = RULES[name as keyof typeof RULES]
    if (value === undefined || schema.safeParse(value).success) continue
    const given = UNSHOWN.has(name) ? '' : `, not ${JSON.stringify(value) ?? typeof value}`
    throw new RidealongError('InvalidOption', `the option \`${name}\` takes ${wanted}${given}`)
  }
  if (options.contextOptions) {
    assertContextOptions(
      options.contextOptions,
      [...EMULATION_NAMES, ...SETTING_NAMES, 'baseURL', 'viewport'],
      '`contextOptions`',
    )
    checkOptions(Object.fromEntries(Object.entries(options.contextOptions).filter(([name]) => name in RULES)))
  }
  if (options.input === 'debugger' && options.allowDebugger === false) {
    throw new RidealongError(
      'InvalidOption',
      "`input: 'debugger'` needs what `allowDebugger: false` forbids",
      'Remove one of the two.',
    )
  }
  return options
}
