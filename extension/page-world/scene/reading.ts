/** Answers the content script's questions about one canvas, in the pixels of its bitmap. */
import type { CanvasReading } from '../../../framework/shared/protocol/scene.ts'
import { areaOf, centreOf, grown, holdsPoint, overlaps } from '../../../framework/shared/tree/box.ts'
import type { Box, Point } from '../../../framework/shared/tree/node.ts'
import { hasPixels } from './hooks.ts'
import { linesOf, type Line } from './lettering.ts'
import { touches, type Mark } from './mark.ts'
import { knownSurface, type Surface } from './surface.ts'

type Item = Omit<Line, 'text'> & { text?: string }

const GRID = 9

const itemLists = new WeakMap<readonly Mark[], Item[]>()

/** The objects, from the back to the front. */
function itemsOf({ list: { marks } }: Surface): Item[] {
  const known = itemLists.get(marks)
  if (known) return known
  const lines = new Map<Mark, Line[]>()
  for (const line of linesOf(marks)) lines.set(line.first, [...(lines.get(line.first) ?? []), line])
  const items = marks.flatMap((mark): Item[] =>
    mark.lettering ? (lines.get(mark) ?? []) : [{ box: mark.box, marks: [mark], first: mark }],
  )
  itemLists.set(marks, items)
  return items
}

function problemOf({ failure, list }: Surface): string | undefined {
  return failure ?? (list.overflowed ? 'more was drawn on it, with no clearing, than is kept' : undefined)
}

export function readCanvas(
  canvas: HTMLCanvasElement,
  since: number | undefined,
  older: WeakSet<Element>,
): CanvasReading {
  const surface = knownSurface(canvas)
  // It may have got its context before the hooks came, or in another frame.
  if (!surface)
    return { kind: older.has(canvas) || hasPixels(canvas) ? 'unobserved' : 'blank', version: -1, objects: [] }
  const { version } = surface
  const objects =
    since === version
      ? undefined
      : itemsOf(surface).map(({ text, box, marks: [mark] }) => {
          const { role, fill, stroke, src, alt, lettering } = mark!
          return { role, text: text ?? alt ?? '', box, fill, stroke, src, font: lettering?.font }
        })
  return { kind: surface.incomplete ? 'unobserved' : surface.kind, version, objects, problem: problemOf(surface) }
}

function isAt({ text, box, marks }: Item, point: Point, reach: number): boolean {
  // The gaps between the glyphs of a line belong to it.
  if (text !== undefined && marks.length > 1) return holdsPoint(grown(box, reach), point)
  return touches(marks[0]!, point, reach)
}

/** The index of the front object at the point, or -1. */
export function hitTest(canvas: HTMLCanvasElement, point: Point, reach: number): number {
  const surface = knownSurface(canvas)
  return surface ? itemsOf(surface).findLastIndex((item) => isAt(item, point, reach)) : -1
}

function gridIn(box: Box): Point[] {
  return Array.from({ length: GRID * GRID }, (_, i) => ({
    x: box.x + (box.width * ((i % GRID) + 0.5)) / GRID,
    y: box.y + (box.height * (Math.floor(i / GRID) + 0.5)) / GRID,
  }))
}

function middlesOf({ outline }: Mark): Point[] {
  const points = outline[0] ?? []
  const middles = points.slice(1).map(({ x, y }, i) => ({ x: (x + points[i]!.x) / 2, y: (y + points[i]!.y) / 2 }))
  return middles.filter((_, i) => i % Math.ceil(middles.length / (GRID * GRID)) === 0)
}

/** A point of the object: near its middle, well inside its edge, and where no later shape lies on it. */
export function pointOn(canvas: HTMLCanvasElement, index: number): Point | undefined {
  const surface = knownSurface(canvas)
  const items = surface ? itemsOf(surface) : []
  const item = items[index]
  if (!item) return undefined
  const centre = centreOf(item.box)
  const far = ({ x, y }: Point): number => Math.hypot(x - centre.x, y - centre.y)
  const largest = item.first.parts.reduce((a, b) => (areaOf(b) > areaOf(a) ? b : a))
  const candidates = [...gridIn(item.box), centreOf(largest), ...(item.first.stroke ? middlesOf(item.first) : [])]
  const own = candidates.filter((point) => isAt(item, point, 0)).sort((a, b) => far(a) - far(b))

  const above = items.slice(index + 1).filter(({ text, box }) => text === undefined && overlaps(box, item.box))
  const isFree = (point: Point): boolean => !above.some((other) => isAt(other, point, 1))
  const margin = Math.min(item.box.width, item.box.height) / 12
  const isDeep = ({ x, y }: Point): boolean =>
    [-margin, margin].every((by) => isAt(item, { x: x + by, y }, 0) && isAt(item, { x, y: y + by }, 0))
  return own.find((point) => isDeep(point) && isFree(point)) ?? own.find(isFree) ?? own[0] ?? centre
}
