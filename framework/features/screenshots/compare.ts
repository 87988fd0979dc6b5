import pixelmatch from 'pixelmatch'
import { PNG } from 'pngjs'
import type { Tolerances } from './options.ts'

/** Below a light grey card on white, and above the rounding of a graphics card. */
const DEFAULT_THRESHOLD = 0.03

/** Playwright's defaults, by which the baselines of a suite that has moved were accepted. */
export const PLAYWRIGHT_TOLERANCES: Tolerances = { threshold: 0.2, ignoreAntialiasing: true }

export interface Difference {
  matches: boolean
  /** How the second picture differs from the first, as a sentence. */
  summary: string
  /** A PNG with the differing pixels in red. */
  diff(): Buffer
}

export function decodePng(bytes: Buffer): PNG {
  return PNG.sync.read(bytes)
}

function padded(image: PNG, width: number, height: number): Buffer {
  if (image.width === width && image.height === height) return image.data
  const larger = new PNG({ width, height })
  PNG.bitblt(image, larger, 0, 0, image.width, image.height, 0, 0)
  return larger.data
}

function allowedPixels({ maxDiffPixels, maxDiffPixelRatio }: Tolerances, total: number): number {
  if (maxDiffPixels === undefined && maxDiffPixelRatio === undefined) return 0
  // As in Playwright, both limits hold when both are given.
  return Math.floor(Math.min(maxDiffPixels ?? total, (maxDiffPixelRatio ?? 1) * total))
}

export function compare(expected: PNG, actual: PNG, tolerances: Tolerances): Difference {
  const [width, height] = [Math.max(expected.width, actual.width), Math.max(expected.height, actual.height)]
  const options = { threshold: tolerances.threshold ?? DEFAULT_THRESHOLD, includeAA: !tolerances.ignoreAntialiasing }
  const count = (output?: Buffer): number =>
    pixelmatch(padded(expected, width, height), padded(actual, width, height), output, width, height, options)
  const diff = (): Buffer => {
    const image = new PNG({ width, height })
    count(image.data)
    return PNG.sync.write(image)
  }

  if (expected.width !== actual.width || expected.height !== actual.height) {
    const summary = `The size differs: expected ${expected.width}x${expected.height}, received ${actual.width}x${actual.height}.`
    return { matches: false, summary, diff }
  }
  const [pixels, allowed] = [count(), allowedPixels(tolerances, width * height)]
  const percent = Number(((100 * pixels) / (width * height)).toPrecision(2))
  const differ = pixels === 1 ? '1 pixel differs' : `${pixels} pixels differ`
  return { matches: pixels <= allowed, summary: `${differ} (${percent}%), and ${allowed || 'none'} may.`, diff }
}
