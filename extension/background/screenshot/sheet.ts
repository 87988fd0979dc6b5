import { RidealongError } from '../../../framework/shared/errors.ts'
import type { PictureRequest } from '../../../framework/shared/protocol/commands/picture.ts'
import { toBase64 } from '../../../framework/shared/protocol/net/payload.ts'
import { boundsOf } from '../../../framework/shared/tree/box.ts'
import type { Box, Point, Size } from '../../../framework/shared/tree/node.ts'

/** What Chrome's canvas and encoders can hold. */
const MAX_AREA = 16_384 ** 2
const MAX_EDGE = { png: 65_535, jpeg: 65_500, webp: 16_383 }

function contextOf({ width, height }: Size): OffscreenCanvasRenderingContext2D {
  // In software, so that the same input gives the same bytes on any graphics card.
  return new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
}

function scaled({ width, height }: Size, by: number): Size {
  return { width: Math.max(Math.round(width * by), 1), height: Math.max(Math.round(height * by), 1) }
}

function assertFits({ width, height }: Size, type: PictureRequest['type']): void {
  if (Math.max(width, height) <= MAX_EDGE[type] && width * height <= MAX_AREA) return
  throw new RidealongError(
    'InvalidArgument',
    `a picture of ${width}x${height} pixels is more than the browser can make as ${type.toUpperCase()}`,
    'Take it in parts with `clip`, or take one of an element.',
  )
}

export async function decode(dataUrl: string): Promise<ImageBitmap> {
  return createImageBitmap(await (await fetch(dataUrl)).blob())
}

/** The picture while it is put together. Its methods take CSS pixels. */
export class Sheet {
  readonly #context: OffscreenCanvasRenderingContext2D
  readonly #masks: Box[] = []

  constructor(
    readonly size: Size,
    /** Pixels of the captures for each CSS pixel. */
    readonly ratio: number,
  ) {
    assertFits(scaled(size, ratio), 'png')
    this.#context = contextOf(scaled(size, ratio))
  }

  /** Copies `part` of `image`, in which the picture's top left is at `origin`. */
  draw(image: ImageBitmap, part: Box, origin: Point): void {
    const snap = (value: number): number => Math.round(value * this.ratio)
    const [left, top] = [snap(part.x), snap(part.y)]
    const [width, height] = [snap(part.x + part.width) - left, snap(part.y + part.height) - top]
    this.#context.drawImage(image, left, top, width, height, left - snap(origin.x), top - snap(origin.y), width, height)
    image.close()
  }

  mask(box: Box): void {
    if (box.width > 0 && box.height > 0) this.#masks.push(box)
  }

  /** In base64. Masks are painted last, on whole pixels, so that nothing shines through at their edges. */
  async encode({ scale, maxEdge = Infinity, type, quality, maskColor }: PictureRequest): Promise<string> {
    const by = Math.min(scale === 'device' ? this.ratio : scale, maxEdge / Math.max(this.size.width, this.size.height))
    const size = scaled(this.size, by)
    assertFits(size, type)
    let context = this.#context
    if (size.width !== context.canvas.width || size.height !== context.canvas.height) {
      context = Object.assign(contextOf(size), { imageSmoothingQuality: 'high' })
      context.drawImage(this.#context.canvas, 0, 0, size.width, size.height)
    }
    // A colour that is not valid leaves the style as it was.
    context.fillStyle = context.createLinearGradient(0, 0, 1, 1)
    const readBack: unknown = Object.assign(context, { fillStyle: maskColor }).fillStyle
    if (typeof readBack !== 'string')
      throw new RidealongError('InvalidArgument', `\`maskColor\` "${maskColor}" is not a CSS colour`)
    for (const { x, y, width, height } of this.#masks) {
      const whole = boundsOf([
        { x: Math.floor(x * by), y: Math.floor(y * by) },
        { x: Math.ceil((x + width) * by), y: Math.ceil((y + height) * by) },
      ])
      context.fillRect(whole.x, whole.y, whole.width, whole.height)
    }
    const options = { type: `image/${type}`, quality: (quality ?? (type === 'jpeg' ? 80 : 100)) / 100 }
    return toBase64(new Uint8Array(await (await context.canvas.convertToBlob(options)).arrayBuffer()))
  }
}
