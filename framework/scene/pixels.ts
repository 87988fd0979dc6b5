import { RidealongError } from '../protocol/errors.ts'

export interface Pixels {
  width: number
  height: number
  /** Red, green, blue and alpha for each pixel, row by row. */
  data: Uint8Array
  /** The colour as `#rrggbb`, counted from the top left of these pixels. */
  at(x: number, y: number): string
}

export async function readPixels(png: Buffer): Promise<Pixels> {
  const { PNG } = await import('pngjs')
  const { width, height, data } = PNG.sync.read(png)
  const at = (x: number, y: number): string => {
    if (!(x >= 0 && x < width && y >= 0 && y < height)) {
      throw new RidealongError('InvalidArgument', `${x}, ${y} is outside these ${width}x${height} pixels`)
    }
    const offset = 4 * (Math.floor(y) * width + Math.floor(x))
    return `#${data.toString('hex', offset, offset + 3)}`
  }
  return { width, height, data, at }
}
