import { PNG } from 'pngjs'
import type { TimeoutOptions } from '../page/page-options.ts'
import type { Box, Point } from '../tree/node.ts'
import { writeWhole } from '../write-whole.ts'
import type { AppLink } from './link.ts'
import type { PictureTarget, Result } from './wire.ts'

/** A PNG that knows where it was taken: its pixel (x, y) shows the desktop point `origin + (x, y) / scale`. */
export type AppScreenshot = Buffer & { origin: Point; scale: number }

export interface AppScreenshotOptions extends TimeoutOptions {
  /** Also write it to this file. */
  path?: string
}

export interface TextLine {
  text: string
  /** From 0 to 1. */
  confidence: number
  /** In desktop points, ready for `app.mouse`. */
  box: Box
}

export interface Picture {
  image: PNG
  origin: Point
  scale: number
}

function fromBgrx(bytes: Buffer, width: number, height: number): PNG {
  const image = new PNG({ width, height })
  for (let at = 0; at < image.data.length; at += 4) {
    image.data.writeUInt32BE(((bytes.readUInt32LE(at) << 8) | 0xff) >>> 0, at)
  }
  return image
}

export function toPicture({ capture, clip }: Result<'capture'>): Picture {
  const { frame, format } = capture
  const bytes = Buffer.from(capture.data, 'base64')
  const whole = format === 'png' ? PNG.sync.read(bytes) : fromBgrx(bytes, frame.width, frame.height)
  const scale = whole.width / frame.width
  const left = Math.min(Math.round((clip.x - frame.x) * scale), whole.width - 1)
  const top = Math.min(Math.round((clip.y - frame.y) * scale), whole.height - 1)
  const width = Math.max(1, Math.min(Math.round(clip.width * scale), whole.width - left))
  const height = Math.max(1, Math.min(Math.round(clip.height * scale), whole.height - top))
  const image = new PNG({ width, height })
  PNG.bitblt(whole, image, left, top, width, height, 0, 0)
  return { image, origin: { x: frame.x + left / scale, y: frame.y + top / scale }, scale }
}

export function screenshot(
  app: AppLink,
  subject: string,
  target: PictureTarget,
  options: AppScreenshotOptions = {},
): Promise<AppScreenshot> {
  const title = `take a screenshot of ${subject}`
  return app.scope.step(title, async () => {
    const { image, origin, scale } = toPicture(await app.step(title, 'capture', target, options))
    const png = PNG.sync.write(image)
    if (options.path) await writeWhole(options.path, png)
    return Object.assign(png, { origin, scale })
  })
}

export function recognizeText(
  app: AppLink,
  subject: string,
  target: PictureTarget,
  options?: TimeoutOptions,
): Promise<TextLine[]> {
  return app.step(`recognise the text of ${subject}`, 'ocr', target, options)
}
