import * as z from 'zod/mini'
import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { Box } from '../../shared/tree/node.ts'
import { didYouMean } from '../../shared/tree/similarity.ts'

/** How the subject is made to look, for `screenshot()` and `toMatchScreenshot()` alike. */
export interface PictureOptions extends TimeoutOptions {
  /** `disabled` ends finite animations and rewinds endless ones. It is the default when comparing. */
  animations?: 'allow' | 'disabled'
  /** By default `hide`. */
  caret?: 'hide' | 'initial'
  /** A region, in CSS pixels from the top left of the viewport, the full page or the element. */
  clip?: Box
  /** Locators whose every match is painted over. */
  mask?: readonly object[]
  /** By default `#ff00ff`. */
  maskColor?: string
  /** Greys out filled secret fields, and text that the redactor would hide. On by default when comparing. */
  maskSecrets?: boolean
  /** Scales the picture down until its longer edge has at most this many pixels. */
  maxEdge?: number
  /** `dom` draws from the DOM, and needs no visible window. By default `pixels`. */
  mode?: 'pixels' | 'dom'
  /** Leaves the default white transparent. Only `mode: 'dom'` can. */
  omitBackground?: boolean
  /** Pixels for each CSS pixel: 1 (`css`, the default when comparing), the screen's (`device`), or a number. */
  scale?: 'css' | 'device' | number
  /** CSS that applies, in every frame and shadow root, for the time of the picture. */
  style?: string
  /** The same from files. */
  stylePath?: string | string[]
}

export interface ScreenshotOptions extends PictureOptions {
  /** Also write it to this file, whose ending then gives the default `type`. */
  path?: string
  /** From 0 to 100, for JPEG and WebP. */
  quality?: number
  /** The picture's format. By default that of `path`, or else PNG. */
  type?: 'png' | 'jpeg' | 'webp'
}

interface FullPage {
  /** The whole scrollable page instead of the viewport. */
  fullPage?: boolean
}

export interface PageScreenshotOptions extends ScreenshotOptions, FullPage {}

export interface Tolerances {
  /** How far apart two colours may be and count as the same: 0 is equal, 1 is black and white. By default 0.03. */
  threshold?: number
  /** How many pixels may differ. By default none. */
  maxDiffPixels?: number
  /** The same as a share of all pixels, from 0 to 1. */
  maxDiffPixelRatio?: number
  /** Lets pixels differ that look like smoothed edges. That also lets a thin border move unnoticed. */
  ignoreAntialiasing?: boolean
}

export interface MatchScreenshotOptions extends PictureOptions, FullPage, Tolerances {}

type Rules<T> = { [K in keyof T]-?: [z.ZodMiniType, string] }

const positive = z.number().check(z.positive())
const flag: [z.ZodMiniType, string] = [z.boolean(), 'true or false']
const share: [z.ZodMiniType, string] = [z.number().check(z.gte(0), z.lte(1)), 'a number from 0 to 1']

const PICTURE: Rules<PictureOptions & FullPage> = {
  animations: [z.enum(['allow', 'disabled']), "'allow' or 'disabled'"],
  caret: [z.enum(['hide', 'initial']), "'hide' or 'initial'"],
  clip: [
    z.object({ x: z.number(), y: z.number(), width: positive, height: positive }),
    '{ x, y, width, height }, with a size above 0',
  ],
  fullPage: flag,
  mask: [z.array(z.unknown()), 'a list of locators'],
  maskColor: [z.string().check(z.minLength(1)), 'a CSS colour'],
  maskSecrets: flag,
  maxEdge: [z.int().check(z.positive()), 'a whole number of pixels'],
  mode: [z.enum(['pixels', 'dom']), "'pixels' or 'dom'"],
  omitBackground: flag,
  scale: [z.union([z.enum(['css', 'device']), positive.check(z.lte(8))]), "'css', 'device' or a number up to 8"],
  style: [z.string(), 'CSS text'],
  stylePath: [z.union([z.string(), z.array(z.string())]), 'the path of a file, or a list of them'],
  signal: [z.instanceof(AbortSignal), 'an AbortSignal'],
  timeout: [z.number().check(z.gte(0)), 'a number of milliseconds'],
}

export const SCREENSHOT_RULES: Rules<PageScreenshotOptions> = {
  ...PICTURE,
  path: [z.string().check(z.minLength(1)), 'the path of a file'],
  quality: [z.number().check(z.gte(0), z.lte(100)), 'a number from 0 to 100'],
  type: [z.enum(['png', 'jpeg', 'webp']), "'png', 'jpeg' or 'webp'"],
}

export const MATCH_RULES: Rules<MatchScreenshotOptions> = {
  ...PICTURE,
  ignoreAntialiasing: flag,
  maxDiffPixelRatio: share,
  maxDiffPixels: [z.number().check(z.gte(0)), 'a number of pixels'],
  threshold: share,
}

/** A misspelt `mask` or `fullPage` would otherwise give a picture of something else in silence. */
export function checkPictureOptions<T extends object>(method: string, options: T, rules: Rules<T>): void {
  if (typeof options !== 'object' || options === null) {
    throw new RidealongError('InvalidArgument', `${method} takes an object of options`)
  }
  const names = Object.keys(rules).sort()
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) {
      const known = `It takes ${names.join(', ')}.`
      throw new RidealongError('InvalidArgument', `${method} has no option \`${name}\``, didYouMean(name, names), known)
    }
    const [schema, wanted] = rules[name as keyof T]
    if (value === undefined || schema.safeParse(value).success) continue
    throw new RidealongError('InvalidArgument', `the option \`${name}\` of ${method} takes ${wanted}`)
  }
}
