/** What one call left on a canvas. All lengths are in the pixels of its bitmap. A mark is never changed, only replaced. */
import type { ShapeRole } from '../../../framework/shared/protocol/scene.ts'
import { areaOf, holdsBox, holdsPoint, intersect, overlaps, unionOf } from '../../../framework/shared/tree/box.ts'
import { isUpright, mapBox, mapPoints, multiply, scaleOf, type Matrix } from '../../../framework/shared/tree/matrix.ts'
import type { Box, Point } from '../../../framework/shared/tree/node.ts'
import { distanceTo, isInside, type Outline } from './outline.ts'

export interface Region {
  outline: Outline
  evenOdd?: boolean
}

export interface Clip {
  box: Box
  /** The clips that are not boxes. */
  regions: readonly Region[]
}

export interface Lettering {
  text: string
  font: string
  /** The properties of the context that decide how wide the text is. */
  spacing: Partial<CanvasTextDrawingStyles>
  /** From the text's own space, whose origin is the left end of its line. */
  matrix: Matrix
  /** In its own space. */
  ink: Box
  width: number
  size: number
  /** It was placed by its start, as the pieces of a longer line are. */
  flows: boolean
}

export interface Mark extends Region {
  role: ShapeRole | 'text' | 'img'
  /** Equal for two marks of the same geometry. */
  key: string
  box: Box
  /** What is left of the box. */
  parts: readonly Box[]
  clips: readonly Region[]
  fill?: string
  stroke?: string
  lineWidth: number
  /** How much of what is below its inside hides, from 0 to 1. */
  hides: number
  /** Where it does so, if it is a box. */
  solid?: readonly Box[]
  /** How much of it shows through the veils that were laid over it. */
  strength: number
  lettering?: Lettering
  src?: string
  alt?: string
}

/** Beyond this, a mark's parts are only dropped, not split. */
const MAX_PARTS = 32
/** Smoothed edges leave slivers that nobody would call a part of the object. */
const SLIVER = 0.51

/** `parts` without `hole`. */
export function subtract(parts: readonly Box[], hole: Box): Box[] {
  return parts.flatMap((part) => {
    if (!overlaps(part, hole)) return [part]
    if (holdsBox(hole, part, SLIVER)) return []
    if (parts.length > MAX_PARTS) return [part]
    const { x, y, width, height } = intersect(part, hole)
    return [
      { ...part, height: y - part.y },
      { ...part, y: y + height, height: part.y + part.height - y - height },
      { x: part.x, y, width: x - part.x, height },
      { x: x + width, y, width: part.x + part.width - x - width, height },
    ].filter((rest) => rest.width > Math.min(SLIVER, part.width / 2) && rest.height > Math.min(SLIVER, part.height / 2))
  })
}

export function fillsPoint(mark: Mark, point: Point): boolean {
  const regions = [mark, ...mark.clips]
  return regions.every(({ outline, evenOdd }) => isInside(outline, point, evenOdd))
}

/** Whether the mark has ink within `reach` of the point. */
export function touches(mark: Mark, point: Point, reach: number): boolean {
  const near = { x: point.x - reach, y: point.y - reach, width: 2 * reach, height: 2 * reach }
  if (!mark.parts.some((part) => holdsPoint(part, point) || overlaps(part, near))) return false
  const filled = mark.fill !== undefined || mark.role === 'img' || mark.role === 'text'
  if (filled && fillsPoint(mark, point)) return true
  return mark.stroke !== undefined && distanceTo(mark.outline, point) <= mark.lineWidth / 2 + reach
}

export function keyOf(role: string, outline: Outline, detail = ''): string {
  let sum = 0
  for (const points of outline) {
    for (const { x, y } of points)
      sum = (Math.imul(sum, 31) + Math.imul(Math.round(x * 8), 92_821) + Math.round(y * 8)) | 0
  }
  const { x = 0, y = 0 } = outline[0]?.[0] ?? {}
  return `${role} ${Math.round(x)} ${Math.round(y)} ${sum} ${detail}`
}

/** The mark as far as `clip` lets it show; `undefined` if not at all. */
export function clipped(mark: Mark, clip: Clip): Mark | undefined {
  if (clip.regions.length === 0 && holdsBox(clip.box, mark.box)) return areaOf(mark.box) > 0 ? mark : undefined
  const cut = (boxes: readonly Box[]): Box[] =>
    boxes.map((box) => intersect(box, clip.box)).filter((box) => areaOf(box) > 0)
  const parts = cut(mark.parts)
  if (parts.length === 0) return undefined
  const solid = mark.solid && clip.regions.length === 0 ? cut(mark.solid) : undefined
  return { ...mark, parts, solid, box: intersect(mark.box, clip.box), clips: [...mark.clips, ...clip.regions] }
}

export function mapRegion(matrix: Matrix, { outline, evenOdd }: Region): Region {
  return { outline: outline.map((points) => mapPoints(matrix, points)), evenOdd }
}

/** The mark as it appears when its canvas is drawn into another. */
export function mapMark(matrix: Matrix, mark: Mark): Mark {
  const { outline } = mapRegion(matrix, mark)
  const { lettering } = mark
  const mapAll = (boxes: readonly Box[]): Box[] => boxes.map((box) => mapBox(matrix, box))
  return {
    ...mark,
    outline,
    key: keyOf(mark.role, outline, lettering?.text ?? mark.src),
    box: mapBox(matrix, mark.box),
    parts: mapAll(mark.parts),
    solid: mark.solid && isUpright(matrix) ? mapAll(mark.solid) : undefined,
    clips: mark.clips.map((region) => mapRegion(matrix, region)),
    lineWidth: mark.lineWidth * scaleOf(matrix),
    lettering: lettering && { ...lettering, matrix: multiply(matrix, lettering.matrix) },
  }
}

/** One mark for the same geometry drawn twice: filled and then stroked, or redrawn in part. */
export function merged(old: Mark, mark: Mark): Mark {
  const parts = [...mark.parts.reduce(subtract, [...old.parts]), ...mark.parts].slice(-2 * MAX_PARTS)
  const paint = mark.fill === undefined && old.fill !== undefined ? old : mark
  return {
    ...paint,
    parts,
    box: unionOf([old.box, mark.box]),
    stroke: mark.stroke ?? old.stroke,
    lineWidth: mark.stroke ? mark.lineWidth : old.lineWidth,
    strength: mark.strength,
  }
}
