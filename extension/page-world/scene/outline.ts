/** Paths as straight segments, which are cheap to measure, move and test. */
import type { ShapeRole } from '../../../framework/shared/protocol/scene.ts'
import { areaOf, boundsOf, centreOf } from '../../../framework/shared/tree/box.ts'
import { IDENTITY, mapPoint, mapPoints, type Matrix } from '../../../framework/shared/tree/matrix.ts'
import type { Point } from '../../../framework/shared/tree/node.ts'

export type Outline = readonly (readonly Point[])[]

const TURN = 2 * Math.PI
const ARC_SEGMENTS = 24
const CURVE_SEGMENTS = 8

/** How far an arc goes: https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-ellipse */
function sweepOf(start: number, end: number, backwards: unknown): number {
  const wanted = backwards ? start - end : end - start
  // Chrome takes a whole turn in the other direction for a circle too, and much code relies on that.
  const whole = wanted >= TURN || (wanted < 0 && wanted % TURN === 0)
  return (backwards ? -1 : 1) * (whole ? TURN : ((wanted % TURN) + TURN) % TURN)
}

/** Has the path methods of a context and of `Path2D`. Each point is mapped by the transform of its time. */
export class Pen {
  matrix: Matrix = IDENTITY
  #subpaths: Point[][] = []
  /** Before the transform. */
  #at: Point | undefined

  /** A copy that later calls do not change. */
  get outline(): Outline {
    return this.#subpaths.map((points, index) => (index === this.#subpaths.length - 1 ? [...points] : points))
  }

  beginPath(): void {
    this.#subpaths = []
    this.#at = undefined
  }

  add(outline: Outline, matrix: Matrix): void {
    for (const points of outline) this.#subpaths.push(mapPoints(matrix, points))
  }

  moveTo(x: number, y: number): void {
    if (!Number.isFinite(x + y)) return
    if (this.#subpaths.at(-1)?.length === 1) this.#subpaths.pop()
    this.#subpaths.push([])
    this.lineTo(x, y)
  }

  lineTo(x: number, y: number): void {
    if (!Number.isFinite(x + y)) return
    if (this.#subpaths.length === 0) this.#subpaths.push([])
    this.#subpaths.at(-1)!.push(mapPoint(this.matrix, x, y))
    this.#at = { x, y }
  }

  closePath(): void {
    const points = this.#subpaths.at(-1)
    if (!points?.[0] || points.length < 2) return
    points.push(points[0])
    this.#subpaths.push([points[0]])
  }

  rect(x: number, y: number, width: number, height: number): void {
    if (!Number.isFinite(x + y + width + height)) return
    this.moveTo(x, y)
    this.lineTo(x + width, y)
    this.lineTo(x + width, y + height)
    this.lineTo(x, y + height)
    this.closePath()
    this.#at = { x, y }
  }

  /** All corners get the largest of the radii. */
  roundRect(x: number, y: number, width: number, height: number, radii: unknown = 0): void {
    const largest = Math.max(...[radii].flat().map((radius) => Number((radius as Partial<Point>).x ?? radius) || 0))
    const [left, right] = [Math.min(x, x + width), Math.max(x, x + width)]
    const [top, bottom] = [Math.min(y, y + height), Math.max(y, y + height)]
    const r = Math.min(largest, (right - left) / 2, (bottom - top) / 2)
    this.moveTo(left + r, top)
    this.arc(right - r, top + r, r, -TURN / 4, 0)
    this.arc(right - r, bottom - r, r, 0, TURN / 4)
    this.arc(left + r, bottom - r, r, TURN / 4, TURN / 2)
    this.arc(left + r, top + r, r, TURN / 2, (3 * TURN) / 4)
    this.closePath()
  }

  arc(x: number, y: number, radius: number, start: number, end: number, backwards?: unknown): void {
    this.ellipse(x, y, radius, radius, 0, start, end, backwards)
  }

  ellipse(
    x: number,
    y: number,
    rx: number,
    ry: number,
    tilt: number,
    start: number,
    end: number,
    backwards?: unknown,
  ): void {
    const sweep = sweepOf(start, end, backwards)
    const steps = rx + ry > 0 ? Math.ceil((Math.abs(sweep) / TURN) * ARC_SEGMENTS - 1e-9) : 0
    const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)]
    for (let step = 0; step <= steps; step++) {
      const angle = start + (steps > 0 ? (sweep * step) / steps : 0)
      const [u, v] = [rx * Math.cos(angle), ry * Math.sin(angle)]
      this.lineTo(x + u * cos - v * sin, y + u * sin + v * cos)
    }
  }

  /** A parabola stands in for the arc. */
  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): void {
    const { x, y } = this.#at ?? { x: x1, y: y1 }
    const [back, on] = [Math.atan2(y - y1, x - x1), Math.atan2(y2 - y1, x2 - x1)]
    const reach = Math.abs(radius / Math.tan((back - on) / 2))
    if ((x === x1 && y === y1) || !(reach < 1e6)) return this.lineTo(x1, y1)
    this.lineTo(x1 + reach * Math.cos(back), y1 + reach * Math.sin(back))
    this.quadraticCurveTo(x1, y1, x1 + reach * Math.cos(on), y1 + reach * Math.sin(on))
  }

  quadraticCurveTo(cx: number, cy: number, x: number, y: number): void {
    const from = this.#at ?? { x: cx, y: cy }
    this.bezierCurveTo((from.x + 2 * cx) / 3, (from.y + 2 * cy) / 3, (x + 2 * cx) / 3, (y + 2 * cy) / 3, x, y)
  }

  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    const from = this.#at ?? { x: x1, y: y1 }
    for (let step = this.#at ? 1 : 0; step <= CURVE_SEGMENTS; step++) {
      const [t, s] = [step / CURVE_SEGMENTS, 1 - step / CURVE_SEGMENTS]
      const [a, b, c, d] = [s ** 3, 3 * s * s * t, 3 * s * t * t, t ** 3]
      this.lineTo(a * from.x + b * x1 + c * x2 + d * x, a * from.y + b * y1 + c * y2 + d * y)
    }
  }
}

export function isInside(outline: Outline, { x, y }: Point, evenOdd = false): boolean {
  let winding = 0
  for (const points of outline) {
    for (const [index, a] of points.entries()) {
      const b = points[(index + 1) % points.length]!
      if (a.y <= y === b.y <= y || x >= a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) continue
      winding += a.y < b.y ? 1 : -1
    }
  }
  return evenOdd ? winding % 2 !== 0 : winding !== 0
}

export function distanceTo(outline: Outline, { x, y }: Point): number {
  let least = Infinity
  for (const points of outline) {
    for (let index = 1; index < points.length; index++) {
      const [a, b] = [points[index - 1]!, points[index]!]
      const [dx, dy] = [b.x - a.x, b.y - a.y]
      const t = Math.min(Math.max(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy) || 0, 0), 1)
      least = Math.min(least, Math.hypot(x - a.x - t * dx, y - a.y - t * dy))
    }
  }
  return least
}

export function enclosedArea(points: readonly Point[]): number {
  let twice = 0
  for (const [index, a] of points.entries()) {
    const b = points[(index + 1) % points.length]!
    twice += a.x * b.y - b.x * a.y
  }
  return Math.abs(twice) / 2
}

/** Whether the outline is exactly its own bounding box. */
export function isBox(outline: Outline): boolean {
  const [points, ...more] = outline.filter(({ length }) => length > 1)
  return points !== undefined && more.length === 0 && enclosedArea(points) >= areaOf(boundsOf(points)) * 0.9999
}

/** By what it looks like, since libraries make the same shape in many ways. */
export function roleOf(outline: Outline, filled: boolean): ShapeRole {
  const [points = [], ...more] = outline
  if (more.length > 0) return 'path'
  const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y)
  const corners = points.filter((point, index) => index === 0 || apart(point, points[index - 1]!) > 0.01)
  const closed = corners.length > 2 && apart(corners[0]!, corners.at(-1)!) < 0.5
  if (closed) corners.pop()
  if (corners.length <= 2 || (!closed && !filled)) return 'line'

  const box = boundsOf(points)
  const { x, y } = centreOf(box)
  if (corners.length === 4) {
    const middle = { x: (corners[0]!.x + corners[2]!.x) / 2, y: (corners[0]!.y + corners[2]!.y) / 2 }
    const even = apart(middle, { x: (corners[1]!.x + corners[3]!.x) / 2, y: (corners[1]!.y + corners[3]!.y) / 2 }) < 0.1
    return even && Math.abs(apart(middle, corners[0]!) - apart(middle, corners[1]!)) < 0.1 ? 'rect' : 'path'
  }
  const share = enclosedArea(points) / areaOf(box)
  const onEllipse = (point: Point): boolean =>
    Math.abs(Math.hypot((point.x - x) / box.width, (point.y - y) / box.height) - 0.5) < 0.02
  if (share > 0.75 && corners.length >= 12 && corners.every(onEllipse)) {
    return Math.abs(box.width - box.height) < box.width / 20 ? 'circle' : 'ellipse'
  }
  const sides = [
    { x, y: box.y },
    { x, y: box.y + box.height },
    { x: box.x, y },
    { x: box.x + box.width, y },
  ]
  const ring = [[...points, points[0]!]]
  return share > 0.83 && sides.every((side) => distanceTo(ring, side) < 0.5) ? 'rect' : 'path'
}
