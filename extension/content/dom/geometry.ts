import { areaOf, intersect } from '../../../framework/shared/tree/box.ts'
import type { Box, Point } from '../../../framework/shared/tree/node.ts'
import { frameMatrix } from './frame-matrix.ts'
import { composedParent } from './shadow-roots.ts'

export { areaOf, centreOf, intersect } from '../../../framework/shared/tree/box.ts'

export function boxOf({ x, y, width, height }: DOMRectReadOnly): Box {
  return { x, y, width, height }
}

/** The part of the viewport in which `element` can show, after the ancestors that clip it. */
export function clipOf(element: Element): Box {
  let clip: Box = { x: 0, y: 0, width: window.innerWidth, height: window.innerHeight }
  let { position } = getComputedStyle(element)
  for (let outer = composedParent(element); outer && outer !== document.body; outer = composedParent(outer)) {
    if (position === 'fixed' || outer === document.documentElement) break
    const style = getComputedStyle(outer)
    // An absolute box escapes the ancestors below the one that it is placed against.
    if (position === 'absolute' && style.position === 'static' && style.transform === 'none') continue
    if (style.overflow !== 'visible' && style.display !== 'contents' && style.display !== 'inline') {
      clip = intersect(clip, outer.getBoundingClientRect())
    }
    position = style.position
  }
  return clip
}

/** How much of the element is in the viewport. An IntersectionObserver would never answer in a hidden page. */
export function viewportRatio(element: Element): number {
  const box = element.getBoundingClientRect()
  return areaOf(box) > 0 ? areaOf(intersect(box, clipOf(element))) / areaOf(box) : 0
}

/** Where a point in an iframe's viewport is in this frame's. */
export function pointThrough(iframe: Element, point: Point): Point {
  const { x, y } = frameMatrix(iframe).transformPoint({ x: point.x, y: point.y })
  return { x, y }
}
