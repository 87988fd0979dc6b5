/** Turns the calls of a 2D context into strokes on its surface. */
import { boundsOf, holdsBox, intersect } from '../../../framework/shared/tree/box.ts'
import { IDENTITY, isUpright, mapBox, scaleOf } from '../../../framework/shared/tree/matrix.ts'
import type { Box } from '../../../framework/shared/tree/node.ts'
import type { Blend } from './display-list.ts'
import { contentOf, drawnImage, imageMark, isOpaqueData } from './images.ts'
import { textMark } from './lettering.ts'
import { clipped, mapRegion, type Clip, type Mark, type Region } from './mark.ts'
import { isBox } from './outline.ts'
import { outlineOfPath } from './paths.ts'
import { boxOutline, shapeMarks, type Paint } from './shapes.ts'
import type { Surface } from './surface.ts'

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D
type Painter = (surface: Surface, context: Context, args: unknown[]) => void
type Style = Context['fillStyle']

const POINTS_A_MARK = 100
const ERASER: Paint = { lineWidth: 0, hides: 1 }
const BLENDS: Record<string, Blend | 'mask' | undefined> = {
  'destination-atop': 'under',
  'destination-in': 'mask',
  'destination-out': 'erase',
  'destination-over': 'under',
}

/** The gradients that have a stop which is not opaque. */
export const seeThrough = new WeakSet<object>()
/** The patterns that repeat an opaque image both ways. */
export const solidPatterns = new WeakSet<object>()

/** A context gives its colours as `#rrggbb`, or with the alpha last. NaN stands for one that varies. */
function alphaOf(style: Style): number {
  if (typeof style !== 'string')
    return (style instanceof CanvasGradient ? !seeThrough.has(style) : solidPatterns.has(style)) ? 1 : NaN
  return style[0] === '#' ? 1 : Number(/^(?:rgba.*,|.*\/) ([\d.e-]+)\)$/.exec(style)?.[1] ?? 1)
}

export function nameOf(style: Style): string {
  return typeof style === 'string' ? style : style instanceof CanvasGradient ? 'gradient' : 'pattern'
}

/** How much of what is below a call with an opaque colour would hide. */
function coverOf(context: Context): number {
  const plain = /^(?:source-over|copy|destination-out)$/.test(context.globalCompositeOperation)
  return plain && context.filter === 'none' ? context.globalAlpha : 0
}

/** `undefined` if nothing would show. */
function paintOf({ pen }: Surface, context: Context, how: 'fill' | 'stroke'): Paint | undefined {
  const style = how === 'fill' ? context.fillStyle : context.strokeStyle
  const alpha = alphaOf(style)
  if (alpha * context.globalAlpha === 0 || context.globalAlpha === 0) return undefined
  if (how === 'stroke') return { stroke: nameOf(style), lineWidth: context.lineWidth * scaleOf(pen.matrix), hides: 0 }
  return { fill: nameOf(style), lineWidth: 0, hides: alpha * coverOf(context) || 0 }
}

function add(
  surface: Surface,
  blend: Blend,
  marks: () => readonly Mark[],
  clip: Clip = surface.clip,
  bulk?: number,
): void {
  surface.list.add({ blend, bulk, marks: () => marks().flatMap((mark) => clipped(mark, clip) ?? []) })
  surface.version++
}

function reachesAll(surface: Surface, box: Box, clip: Clip = surface.clip): boolean {
  // A canvas whose size was rounded up from a fractional pixel ratio is cleared short of its last pixel.
  return clip.regions.length === 0 && holdsBox(intersect(box, clip.box), surface.bounds, 1)
}

function erase(surface: Surface, box: Box, matrix = surface.pen.matrix, clip = surface.clip): void {
  if (isUpright(matrix) && reachesAll(surface, mapBox(matrix, box), clip)) return surface.clear()
  add(surface, 'erase', () => shapeMarks({ outline: boxOutline(matrix, box) }, ERASER), clip)
}

function paint(surface: Surface, context: Context, marks: () => readonly Mark[], bulk?: number): void {
  const operation = context.globalCompositeOperation
  const blend = BLENDS[operation] ?? 'over'
  if (operation === 'copy') erase(surface, surface.bounds, IDENTITY)
  if (blend !== 'mask') add(surface, blend, marks, surface.clip, bulk)
}

/** What `fill`, `stroke` and `clip` act on: the current path, or the one that they are given. */
function regionOf({ pen }: Surface, args: unknown[]): Region {
  const evenOdd = args.includes('evenodd')
  const [path] = args
  if (typeof path !== 'object' || path === null) return { outline: pen.outline, evenOdd }
  return mapRegion(pen.matrix, { outline: outlineOfPath(path), evenOdd })
}

function boxOf(args: unknown[]): Box | undefined {
  const [x = 0, y = 0, width = 0, height = 0] = args.map(Number)
  return Number.isFinite(x + y + width + height) ? { x, y, width, height } : undefined
}

function pathPainter(how: 'fill' | 'stroke'): Painter {
  return (surface, context, args) => {
    const used = paintOf(surface, context, how)
    const region = used && regionOf(surface, args)
    if (!region) return
    const bulk = region.outline.reduce((sum, points) => sum + points.length / POINTS_A_MARK, 1)
    paint(surface, context, () => shapeMarks(region, used), bulk)
  }
}

function rectPainter(how: 'fill' | 'stroke'): Painter {
  return (surface, context, args) => {
    const [used, box] = [paintOf(surface, context, how), boxOf(args)]
    const { matrix } = surface.pen
    if (!used || !box) return
    if (used.hides === 1 && isUpright(matrix) && reachesAll(surface, mapBox(matrix, box))) surface.clear()
    paint(surface, context, () => shapeMarks({ outline: boxOutline(matrix, box) }, used))
  }
}

function textPainter(how: 'fill' | 'stroke'): Painter {
  return (surface, context, [text, x, y, maxWidth = Infinity]) => {
    const used = paintOf(surface, context, how)
    const { font, textAlign: align, textBaseline: baseline, letterSpacing, wordSpacing, direction } = context
    const call = {
      text: String(text),
      x: Number(x),
      y: Number(y),
      maxWidth: Number(maxWidth),
      matrix: surface.pen.matrix,
      font,
      align,
      baseline,
      spacing: { letterSpacing, wordSpacing, direction },
    }
    if (used) paint(surface, context, () => textMark(call, used))
  }
}

/** The calls that change pixels. */
export const PAINTERS: Record<string, Painter> = {
  fill: pathPainter('fill'),
  stroke: pathPainter('stroke'),
  fillRect: rectPainter('fill'),
  strokeRect: rectPainter('stroke'),
  fillText: textPainter('fill'),
  strokeText: textPainter('stroke'),
  clearRect(surface, _context, args) {
    const box = boxOf(args)
    if (box) erase(surface, box)
  },
  drawImage(surface, context, [source, ...numbers]) {
    if (context.globalAlpha === 0) return
    const { pen, bounds } = surface
    const marks = drawnImage(source as CanvasImageSource, numbers.map(Number), pen.matrix, coverOf(context), bounds)
    paint(surface, context, marks, 1 + (contentOf(source as object)?.marks.length ?? 0))
  },
  /** It replaces pixels, whatever the transform and the clip. */
  putImageData(surface, _context, [data, x, y, ...dirty]) {
    const { width, height } = data as ImageData
    const whole = { x: 0, y: 0, width, height }
    const part = dirty.length > 0 ? intersect(whole, mapBox(IDENTITY, boxOf(dirty) ?? whole)) : whole
    const [matrix, clip] = [[1, 0, 0, 1, Number(x), Number(y)] as const, { box: surface.bounds, regions: [] }]
    erase(surface, part, matrix, clip)
    const hides = Number(isOpaqueData(data as ImageData))
    add(surface, 'over', () => [imageMark(matrix, part, hides)], clip)
  },
}

export function narrowClip(surface: Surface, args: unknown[]): void {
  const region = regionOf(surface, args)
  const { box, regions } = surface.clip
  const points = region.outline.flat()
  const bounds = points.length > 0 ? boundsOf(points) : { x: 0, y: 0, width: 0, height: 0 }
  // A page that clips in each frame and never restores would pile them up.
  surface.clip = {
    box: intersect(box, bounds),
    regions: isBox(region.outline) ? regions : [...regions.slice(-7), region],
  }
}
