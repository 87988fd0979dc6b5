/**
 * A click is aimed, pressed and released in separate tasks, and a page that is still loading may shift between them. The
 * click then lands where it would have, had it come a moment sooner. What the press's own listeners move does lose the click.
 */
import type { PointerInput } from '../../../../framework/shared/protocol/device-events.ts'
import type { Point } from '../../../../framework/shared/tree/node.ts'
import { targetAt } from '../flat-tree.ts'

let expected: (Point & { element: Element | null }) | undefined

export function hasLeft(element: Element, { x, y }: Point): boolean {
  const { left, right, top, bottom, width } = element.getBoundingClientRect()
  return width > 0 && (x < left || x > right || y < top || y > bottom)
}

/** Notes what a button that went down or came up now would reach. */
export function expectAt(point: Point): Point {
  expected = { x: point.x, y: point.y, element: targetAt(point.x, point.y) }
  return point
}

export function landingOf(input: PointerInput): Element | null {
  // What was noted at another point belongs to another step. A point that has come through frames may be rounded.
  const earlier = expected && Math.hypot(expected.x - input.x, expected.y - input.y) < 1 ? expected.element : null
  expected = undefined
  return 'atOnce' in input && input.atOnce && earlier && hasLeft(earlier, input) ? earlier : targetAt(input.x, input.y)
}
