import { boundsOf, cornersOf } from './box.ts'
import type { Box, Point } from './node.ts'

/** An affine map of the plane, in the order of a canvas's `setTransform`. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number]

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0]

export function matrixOf({ a, b, c, d, e, f }: Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f', number>): Matrix {
  return [a, b, c, d, e, f]
}

export function mapPoint(m: Matrix, x: number, y: number): Point {
  return { x: m[0] * x + m[2] * y + m[4], y: m[1] * x + m[3] * y + m[5] }
}

export function mapPoints(m: Matrix, points: readonly Point[]): Point[] {
  return points.map(({ x, y }) => mapPoint(m, x, y))
}

export function mapBox(m: Matrix, box: Box): Box {
  return boundsOf(mapPoints(m, cornersOf(box)))
}

/** The map that applies `inner`, then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  const [a, b, c, d] = outer
  const { x, y } = mapPoint(outer, inner[4], inner[5])
  return [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    x,
    y,
  ]
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const det = a * d - b * c
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det]
}

/** The map that takes one box onto another. */
export function boxToBox(from: Box, to: Box): Matrix {
  const [x, y] = [to.width / from.width, to.height / from.height]
  return [x, 0, 0, y, to.x - from.x * x, to.y - from.y * y]
}

/** By how much it makes lengths grow, on average. */
export function scaleOf([a, b, c, d]: Matrix): number {
  return Math.sqrt(Math.abs(a * d - b * c))
}

/** Whether a box stays a box. */
export function isUpright([a, b, c, d]: Matrix): boolean {
  return Math.min(Math.abs(b) + Math.abs(c), Math.abs(a) + Math.abs(d)) < 1e-6
}
