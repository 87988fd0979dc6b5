/** Playwright's options for how a context's pages are driven and what is kept of them. */
import * as z from 'zod/mini'
import { RECORD_VIDEO_RULE, type RecordVideoOptions } from './video-options.ts'

/** With `on`, also of a test that passes. With `on-first-failure`, not of a retry. */
type ScreenshotMode = 'off' | 'on' | 'only-on-failure' | 'on-first-failure'

/** Where a context's traffic is written, and which. */
export interface RecordHarOptions {
  /** The file, which is written when the context closes. Secrets in it are redacted. */
  path: string
  /** Only the requests whose URL fits. By default all. */
  urlFilter?: string | RegExp
  /** Has no effect: bodies are always inside the file. */
  content?: 'embed' | 'attach'
  /** Has no effect: all of each request is kept. */
  mode?: 'full' | 'minimal'
}

/** How a context's pages are driven, and what is kept of them. */
export interface ContextSettings {
  /** With false, each download fails. By default true. Either way none reaches your downloads folder. */
  acceptDownloads?: boolean
  /** Locators match only visible elements, unless they filter by visibility themselves. By default false. */
  locateOnlyVisible?: boolean
  /** The milliseconds that an action or a wait has; 0 for no limit. By default `timeout`, which assertions keep. */
  actionTimeout?: number
  /** The milliseconds that a navigation has; 0 for no limit. By default three times those of an action. */
  navigationTimeout?: number
  /** Writes a context's traffic to an HTTP archive. By default to none. */
  recordHar?: RecordHarOptions
  /** Films each page into a folder. A video is not redacted. By default off. */
  recordVideo?: RecordVideoOptions
  /** `page.click(selector)` and its like fail if several elements match. By default they take the first. */
  strictSelectors?: boolean
}

/** The long form of the option `screenshot`. */
interface ScreenshotRule {
  /** When a picture is taken. */
  mode: ScreenshotMode
  /** Of all the page's height. By default of the viewport. */
  fullPage?: boolean
}

export interface ScreenshotSetting {
  /** When the report gets a picture of a test's pages, and whether of all their height. By default `only-on-failure`. */
  screenshot?: ScreenshotMode | ScreenshotRule
}

type Rule = [z.ZodMiniType, string]

const flag: Rule = [z.boolean(), 'true or false']
const milliseconds: Rule = [z.number().check(z.gte(0)), 'a number of milliseconds']
const screenshotMode = z.enum(['off', 'on', 'only-on-failure', 'on-first-failure'])

/** Each option's schema, and the words for what it takes. */
export const SETTING_RULES: Record<keyof ContextSettings, Rule> = {
  acceptDownloads: flag,
  actionTimeout: milliseconds,
  locateOnlyVisible: flag,
  navigationTimeout: milliseconds,
  recordHar: [
    z.strictObject({
      path: z.string().check(z.regex(/(?<!\.zip)$/), z.minLength(1)),
      urlFilter: z.optional(z.union([z.string(), z.instanceof(RegExp)])),
      content: z.optional(z.enum(['embed', 'attach'])),
      mode: z.optional(z.enum(['full', 'minimal'])),
    }),
    "{ path: 'traffic.har' }, and perhaps a urlFilter",
  ],
  recordVideo: RECORD_VIDEO_RULE,
  strictSelectors: flag,
}

export const SETTING_NAMES = Object.keys(SETTING_RULES) as (keyof ContextSettings)[]

export const SCREENSHOT_RULE: Rule = [
  z.union([screenshotMode, z.strictObject({ mode: screenshotMode, fullPage: z.optional(z.boolean()) })]),
  "'off', 'on', 'only-on-failure' or 'on-first-failure', or one of them as { mode, fullPage }",
]

export function screenshotSettingOf({ screenshot = 'only-on-failure' }: ScreenshotSetting): ScreenshotRule {
  return typeof screenshot === 'string' ? { mode: screenshot } : screenshot
}
