import * as z from 'zod/mini'
import type { Size } from '../../shared/tree/node.ts'

export const VIDEO_MODES = [
  'off',
  'on',
  'retain-on-failure',
  'on-first-retry',
  'on-all-retries',
  'retain-on-first-failure',
  'retain-on-failure-and-retries',
  'retry-with-video',
] as const

/** Which attempts at a test are filmed, and which of those videos are kept. The names are Playwright's. */
export type VideoMode = (typeof VIDEO_MODES)[number]

/** How a video is made. */
export interface VideoSettings {
  /** A larger page is scaled down to fit. By default the viewport, scaled to fit 800x800. */
  size?: Size
  /** The most frames a second. By default 25. */
  fps?: number
}

export interface RecordVideoOptions extends VideoSettings {
  /** The folder that gets a WebM file for each page. By default `.ridealong/videos`. */
  dir?: string
}

/** A mode, alone or with settings. */
export type VideoOption =
  | VideoMode
  | ({
      /** Which tests are filmed, and which films are kept. */
      mode: VideoMode
    } & VideoSettings)

const side = z.int().check(z.gte(2), z.lte(4096))
const settings = {
  size: z.optional(z.strictObject({ width: side, height: side })),
  fps: z.optional(z.number().check(z.gte(1), z.lte(60))),
}

/** Each option's schema, and the words for what it takes. */
export const VIDEO_RULE: [z.ZodMiniType, string] = [
  z.union([z.enum(VIDEO_MODES), z.strictObject({ mode: z.enum(VIDEO_MODES), ...settings })]),
  "a mode such as 'on' or 'retain-on-failure', or { mode, size, fps }",
]
export const RECORD_VIDEO_RULE: [z.ZodMiniType, string] = [
  z.strictObject({ dir: z.optional(z.string().check(z.minLength(1))), ...settings }),
  '{ dir, size, fps }, with sides of up to 4096 and up to 60 frames a second',
]
