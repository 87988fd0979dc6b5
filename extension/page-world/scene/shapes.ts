import { boundsOf, cornersOf, grown, overlaps } from '../../../framework/shared/tree/box.ts'
import { mapPoints, type Matrix } from '../../../framework/shared/tree/matrix.ts'
import type { Box } from '../../../framework/shared/tree/node.ts'
import { keyOf, type Mark, type Region } from './mark.ts'
import { enclosedArea, isBox, roleOf, type Outline } from './outline.ts'

export type Paint = Pick<Mark, 'fill' | 'stroke' | 'lineWidth' | 'hides'>

const MAX_SPLIT = 300

export function boxOutline(matrix: Matrix, box: Box): Outline {
  const corners = mapPoints(matrix, cornersOf(box))
  return [[...corners, corners[0]!]]
}

export function newMark(role: Mark['role'], { outline, evenOdd }: Region, paint: Paint, detail?: string): Mark {
  const box = grown(boundsOf(outline.flat()), paint.lineWidth / 2)
  const solid = paint.hides > 0 && isBox(outline) ? [box] : undefined
  return {
    role,
    outline,
    evenOdd,
    ...paint,
    key: keyOf(role, outline, detail),
    box,
    parts: [box],
    solid,
    clips: [],
    strength: 1,
  }
}

/** Shapes that are batched into one call are objects of their own, unless they overlap, as a ring's two edges do. */
export function shapeMarks({ outline, evenOdd }: Region, paint: Paint): Mark[] {
  const filled = paint.stroke === undefined
  const subpaths = outline.filter(
    (points) => points.length > 1 && (!filled || points.length > 4 || enclosedArea(points) > 0),
  )
  const boxes = subpaths.length > MAX_SPLIT ? undefined : subpaths.map(boundsOf)
  const apart = boxes?.every((box, i) => boxes.every((other, j) => j <= i || !overlaps(box, other)))
  const separate = apart || (boxes && subpaths.every(({ length }) => length === 2))
  return (separate ? subpaths.map((points) => [points]) : [subpaths]).map((part) =>
    newMark(roleOf(part, filled), { outline: part, evenOdd }, paint),
  )
}
