/** What `drawImage` leaves: an image, or the objects of the canvas that is drawn. */
import { areaOf, intersect } from '../../../framework/shared/tree/box.ts'
import { boxToBox, multiply, type Matrix } from '../../../framework/shared/tree/matrix.ts'
import type { Box, Size } from '../../../framework/shared/tree/node.ts'
import { clipped, mapMark, type Mark } from './mark.ts'
import { alphasOf } from './scratch.ts'
import { boxOutline, newMark } from './shapes.ts'
import { knownSurface } from './surface.ts'

export interface Content {
  marks: readonly Mark[]
  opaque: boolean
}

const THUMBNAIL = 16
const SAMPLES = 997
const MAX_REMEMBERED_PARTS = 500

/** What the bitmaps that were taken from observed canvases hold. */
export const bitmaps = new WeakMap<object, Content>()
const opacities = new WeakMap<object, Map<string, boolean | undefined>>()

export function contentOf(source: object): Content | undefined {
  const surface = knownSurface(source)
  if (surface?.kind === '2d' && !surface.incomplete) return { marks: surface.list.marks, opaque: surface.opaque }
  return bitmaps.get(source)
}

function sizeOf(source: CanvasImageSource): Size {
  if (source instanceof HTMLImageElement) return { width: source.naturalWidth, height: source.naturalHeight }
  if (source instanceof HTMLVideoElement) return { width: source.videoWidth, height: source.videoHeight }
  if (source instanceof SVGImageElement)
    return { width: source.width.baseVal.value, height: source.height.baseVal.value }
  return 'displayWidth' in source ? { width: source.displayWidth, height: source.displayHeight } : source
}

function boxFrom([x = 0, y = 0, width = 0, height = 0]: number[]): Box {
  return { x: Math.min(x, x + width), y: Math.min(y, y + height), width: Math.abs(width), height: Math.abs(height) }
}

/** `undefined` if it cannot be told. */
function isOpaque(
  source: CanvasImageSource,
  src: string | undefined,
  { x, y, width, height }: Box,
): boolean | undefined {
  if (source instanceof HTMLVideoElement || 'displayWidth' in source) return true
  if (!(source instanceof HTMLImageElement || source instanceof ImageBitmap)) return undefined
  const known = opacities.get(source) ?? new Map<string, boolean | undefined>()
  opacities.set(source, known)
  const key = `${src} ${x} ${y} ${width} ${height}`
  if (!known.has(key)) {
    // A background that scrolls is another part in each frame.
    if (known.size >= MAX_REMEMBERED_PARTS) return [...known.values()].every(Boolean)
    known.set(
      key,
      alphasOf(source, [x, y, width, height], THUMBNAIL)?.every((alpha) => alpha > 250),
    )
  }
  return known.get(key)
}

/** By a sample, since a page may put megapixels in each frame. */
export function isOpaqueData({ data, width, height }: ImageData): boolean {
  const step = 4 * Math.ceil((width * height) / SAMPLES)
  for (let at = 3; at < data.length; at += step) if (data[at] !== 255) return false
  return true
}

export function isOpaqueImage(source: CanvasImageSource): boolean {
  const { width, height } = sizeOf(source)
  return alphasOf(source, [0, 0, width, height], THUMBNAIL)?.every((alpha) => alpha > 250) ?? false
}

export function imageMark(matrix: Matrix, box: Box, hides: number, src?: string, alt?: string): Mark {
  return { ...newMark('img', { outline: boxOutline(matrix, box) }, { lineWidth: 0, hides }, src), src, alt }
}

/** The work that can wait is in the function that is returned. `hides` is the context's own opacity. */
export function drawnImage(
  source: CanvasImageSource,
  numbers: number[],
  matrix: Matrix,
  hides: number,
  canvas: Box,
): () => Mark[] {
  const { width, height } = sizeOf(source)
  const from = boxFrom(numbers.length === 8 ? numbers : [0, 0, width, height])
  const to = boxFrom(numbers.length === 2 ? [...numbers, width, height] : numbers.slice(-4))
  const part = intersect(from, { x: 0, y: 0, width, height })
  if (!(areaOf(part) > 0 && areaOf(to) > 0)) return () => []
  const placed = multiply(matrix, boxToBox(from, to))

  const content = contentOf(source)
  if (content) {
    return () => {
      const marks = content.marks.flatMap((mark) => clipped(mark, { box: part, regions: [] }) ?? [])
      // A veil has had its effect on the canvas that it was drawn on, and must not have it on those marks again.
      const copies = marks.map((mark) => ({ ...mapMark(placed, mark), hides: mark.hides === 1 && hides === 1 ? 1 : 0 }))
      return content.opaque ? [imageMark(placed, part, hides), ...copies] : copies
    }
  }
  const image = source instanceof HTMLImageElement ? source : undefined
  const src = image?.currentSrc.replace(/^(data:[^,;]*)[^]*/, '$1')
  const mark = imageMark(placed, part, hides, src, image?.alt)
  // One that cannot be looked at is taken for a background if it fills the canvas.
  const opaque = isOpaque(source, src, part) ?? areaOf(intersect(mark.box, canvas)) >= areaOf(canvas)
  return () => [opaque ? mark : { ...mark, hides: 0, solid: undefined }]
}
