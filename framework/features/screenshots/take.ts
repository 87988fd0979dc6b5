/** Pictures of a page or of one of its elements. */
import { readFile } from 'node:fs/promises'
import { extname } from 'node:path'
import { writeWhole } from '../../core/files/write-whole.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { TARGET, type Target } from '../../driver/tab/target.ts'
import { messageOf, RidealongError } from '../../shared/errors.ts'
import type { PictureRequest } from '../../shared/protocol/commands/picture.ts'
import type { Box } from '../../shared/tree/node.ts'
import { checkPictureOptions, SCREENSHOT_RULES, type PageScreenshotOptions } from './options.ts'
import type { Pictured } from './pictured.ts'

const TYPES: Record<string, PictureRequest['type']> = {
  '.png': 'png',
  '.jpg': 'jpeg',
  '.jpeg': 'jpeg',
  '.webp': 'webp',
}

/** An element, or with `clip` a part of it. */
export interface Region {
  target: Target
  clip?: Box
}

/** The key of the method by which a locator that finds no elements, such as a scene's, can still be a mask. */
export const REGIONS: unique symbol = Symbol('regions')

const BORROWED_NOTE = 'The window was covered, so the debugger was borrowed for this picture.'

function typeOf({ type, path, quality }: PageScreenshotOptions): PictureRequest['type'] {
  const chosen = type ?? (path === undefined ? 'png' : TYPES[extname(path).toLowerCase()])
  if (!chosen) {
    const remedy = 'End it in .png, .jpg or .webp, or pass `type`.'
    throw new RidealongError('InvalidArgument', `the path "${path}" names no type of picture`, remedy)
  }
  if (chosen === 'png' && quality !== undefined) {
    throw new RidealongError('InvalidArgument', 'a PNG has no `quality`', "Pass `type: 'jpeg'` or `type: 'webp'`.")
  }
  return chosen
}

async function masksOf(locator: object, { tab }: Target): Promise<PictureRequest['masks']> {
  const { [TARGET]: whole, [REGIONS]: regions } = Object(locator) as {
    [TARGET]?: Target
    [REGIONS]?: () => Promise<Region[]>
  }
  const found: Region[] | undefined = whole?.query.length ? [{ target: whole }] : await regions?.call(locator)
  if (found?.every(({ target }) => target.tab === tab)) {
    return found.map(({ target: { query, frame }, clip }) => ({ query, frame, clip }))
  }
  throw new RidealongError('InvalidArgument', '`mask` takes locators of the page that is pictured')
}

async function styleOf({ style = '', stylePath = [] }: PageScreenshotOptions): Promise<string> {
  try {
    return [...(await Promise.all([stylePath].flat().map((path) => readFile(path, 'utf8')))), style].join('\n')
  } catch (error) {
    throw new RidealongError('InvalidArgument', 'could not read `stylePath`', messageOf(error))
  }
}

/** Only Node knows the secrets. What goes back to the page is text that came from it. */
async function secretTexts({ tab }: Target, options: PageScreenshotOptions): Promise<string[]> {
  const texts = await tab.send('tab.texts', { timeout: tab.timeoutOf(options) })
  return texts.filter((text) => redactor.text(text) !== text)
}

/** One picture, outside any step. With `mustBeLoaded`, a font or an image that is still loading is an error. */
export async function takePicture(
  target: Target,
  options: PageScreenshotOptions,
  { mustBeLoaded = false, description = target.description } = {},
): Promise<Buffer> {
  const { tab, query, frame } = target
  const { scale = 'device', maskSecrets = false } = options
  if (options.fullPage && query.length > 0) {
    throw new RidealongError('InvalidArgument', '`fullPage` is for a page', 'An element is always pictured whole.')
  }
  if (options.omitBackground && options.mode !== 'dom') {
    throw new RidealongError(
      'Unsupported',
      "a window's pixels have no transparency",
      "`omitBackground` needs `mode: 'dom'`.",
    )
  }
  const request: PictureRequest = {
    area: query.length > 0 ? 'element' : options.fullPage ? 'page' : 'viewport',
    clip: options.clip,
    mode: options.mode ?? 'pixels',
    mustBeLoaded,
    masks: (await Promise.all(options.mask?.map((locator) => masksOf(locator, target)) ?? [])).flat(),
    maskColor: options.maskColor ?? '#ff00ff',
    scale: scale === 'css' ? 1 : scale,
    maxEdge: options.maxEdge,
    omitBackground: options.omitBackground,
    type: typeOf(options),
    quality: options.quality,
    allowDebugger: tab.options.allowDebugger,
    staging: {
      stopAnimations: options.animations === 'disabled',
      hideCaret: options.caret !== 'initial',
      maskSecrets,
      secretTexts: maskSecrets ? await secretTexts(target, options) : undefined,
      style: await styleOf(options),
    },
  }
  const title = `take a screenshot of ${description}`
  const timeout = tab.timeoutOf(options)
  const { data, borrowed } = await tab.send('tab.screenshot', { query, frame, title, timeout, request })
  if (borrowed) tab.scope.note(BORROWED_NOTE)
  const picture = Buffer.from(data, 'base64')
  if (options.path) await writeWhole(options.path, picture)
  return picture
}

export function screenshot(target: Target, options: PageScreenshotOptions = {}): Promise<Buffer> {
  return target.step('take a screenshot of', () => {
    checkPictureOptions('screenshot()', options, SCREENSHOT_RULES)
    return takePicture(target, options)
  })
}

/** A picture that is to be compared: the same on any screen, at rest, loaded, and fit to be committed. */
export async function comparablePicture(
  target: Target,
  { animations = 'disabled', scale = 'css', maskSecrets = true, ...options }: PageScreenshotOptions,
  description: string = target.description,
): ReturnType<Pictured['picture']> {
  const how = { mustBeLoaded: true, description }
  return { png: await takePicture(target, { ...options, animations, scale, maskSecrets }, how) }
}
