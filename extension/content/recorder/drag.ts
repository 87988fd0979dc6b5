/** Finds what a drag was aimed at. A page moves things out of the way meanwhile, and a spec aims before it does. */
import type { RecordedAction } from '../../../framework/shared/protocol/recording.ts'
import type { Point } from '../../../framework/shared/tree/node.ts'
import { composedContains, descendants } from '../dom/shadow-roots.ts'
import { roleOf } from '../locators/locator-candidates.ts'
import type { Aimed, DocumentRecording } from './take.ts'
import { closest } from './targets.ts'

/** In the page's coordinates, so that scrolling during the drag does not matter. */
export type Layout = Map<Element, DOMRect>

const MAX_ELEMENTS = 10_000
/** Where a drop lands in something this small does not matter. */
const SMALL_PX = 24
const PLACES = new Set('cell grid gridcell group list listbox listitem option region row tab treeitem'.split(' '))

export function layoutNow(): Layout {
  const layout: Layout = new Map()
  for (const element of descendants(document.body ?? document)) {
    const { x, y, width, height } = element.getBoundingClientRect()
    if (width * height > 0) layout.set(element, new DOMRect(x + scrollX, y + scrollY, width, height))
    if (layout.size >= MAX_ELEMENTS) break
  }
  return layout
}

export function positionIn(element: Element, box: DOMRect, { x, y }: Point): Point {
  return { x: Math.round(x - box.x - element.clientLeft), y: Math.round(y - box.y - element.clientTop) }
}

function elementThatWasAt(
  layout: Layout,
  { x, y }: Point,
  isIgnored: (element: Element) => boolean,
): Element | undefined {
  let best: { element: Element; area: number } | undefined
  for (const [element, box] of layout) {
    if (x < box.left || x >= box.right || y < box.top || y >= box.bottom) continue
    const area = box.width * box.height
    const isThere = element.checkVisibility({ visibilityProperty: true }) && !isIgnored(element)
    if (isThere && area <= (best?.area ?? Infinity)) best = { element, area }
  }
  return best?.element
}

function isPlace(element: Element): boolean {
  return PLACES.has(roleOf(element) ?? '') || element.matches('canvas, [aria-label], [data-testid], [draggable=true]')
}

/** `start` is absent for the browser's own drag and drop, in which `over` is the element that took the drop. */
export function dragOf(
  recording: DocumentRecording,
  source: Aimed,
  start: { from: Point; box: DOMRect } | undefined,
  to: Point,
  layout: Layout,
  over?: Element,
): RecordedAction {
  const { element } = source
  const onPage = { x: to.x + scrollX, y: to.y + scrollY }
  const own = start?.box
  const staysInside = own && to.x >= own.left && to.x < own.right && to.y >= own.top && to.y < own.bottom
  const position = start && positionIn(element, start.box, start.from)
  if (staysInside) {
    return { do: 'drag', target: source.query, position, targetPosition: positionIn(element, own, to) }
  }
  const isAlike = (other: Element): boolean => roleOf(other) !== undefined && roleOf(other) === roleOf(element)
  const taken = over && layout.has(over) && !composedContains(element, over) ? over : undefined
  const isIgnored = (other: Element): boolean =>
    composedContains(element, other) || recording.reveals.cameWithPointer(other)
  const under = taken ?? elementThatWasAt(layout, onPage, isIgnored) ?? document.body
  // In a diagram, the shape is what takes a wire.
  const target =
    under.matches('svg *') && under.closest('svg')!.querySelector('text')
      ? under
      : (closest(under, (outer) => isPlace(outer) || isAlike(outer)) ?? under)
  const box = layout.get(target) ?? target.getBoundingClientRect()
  // In a list, which half is hit decides the order. A zone takes a drop anywhere, and a spec then survives a redesign.
  const isZone = !composedContains(target, element) && !isAlike(target) && isPlace(target)
  const isSmall = box.width <= SMALL_PX && box.height <= SMALL_PX
  const isExact = !isSmall && (!isZone || target.matches('canvas'))
  // What is dropped on a board lands as far from the pointer as it was held.
  const isOffCentre = own && Math.hypot(start.from.x - own.x - own.width / 2, start.from.y - own.y - own.height / 2) > 1
  const isHeldThere = element.matches('canvas') || (isExact && isOffCentre && !isAlike(target))
  return {
    do: 'drag',
    target: recording.locate(target),
    position: isHeldThere ? position : undefined,
    targetPosition: isExact ? positionIn(target, box, onPage) : undefined,
  }
}
