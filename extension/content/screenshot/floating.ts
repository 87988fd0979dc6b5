/** Keeps fixed and sticky elements from showing in every part of a picture that is put together from several. */
import { areaOf, centreOf, intersect } from '../dom/geometry.ts'
import { composedContains, descendants } from '../dom/shadow-roots.ts'
import { changes, Changes } from './changes.ts'

const OFFSETS = ['top', 'right', 'bottom', 'left'] as const
const UNSTUCK = { position: 'relative', ...Object.fromEntries(OFFSETS.map((side) => [side, 'auto'])) }

/** These are made anew for each part. */
const placed = new Changes()

export function releaseFloating(): void {
  placed.undo()
}

/** Below a transform, `fixed` scrolls like anything else. */
function isFixed(element: Element, style: CSSStyleDeclaration): boolean {
  return style.position === 'fixed' && element.checkVisibility() && !(element as HTMLElement).offsetParent
}

function offsetsMoved(style: CSSStyleDeclaration, x: number, y: number): Record<string, string> {
  const by = { top: y, right: -x, bottom: -y, left: x }
  return Object.fromEntries(OFFSETS.map((side) => [side, `${Number.parseFloat(style[side]) + by[side]}px`]))
}

/** The page's last scroll position, for a bar at the bottom of the viewport; otherwise its first. */
function restingScroll(box: DOMRect): number {
  const { scrollHeight, clientHeight } = document.scrollingElement ?? document.documentElement
  return centreOf(box).y > (innerHeight * 2) / 3 ? scrollHeight - clientHeight : 0
}

function eachFixed(visit: (element: Element, style: CSSStyleDeclaration) => void): void {
  for (const element of descendants(document)) {
    const style = getComputedStyle(element)
    if (isFixed(element, style)) visit(element, style)
  }
}

/**
 * Gives each fixed element in `subject` one place in the page, as in a viewport as tall as the page, and hides those
 * that only float over it. Sticky ones go back to their place in the flow.
 */
export function settleFloating(subject: Element): void {
  changes.onUndo(releaseFloating)
  const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight }
  const moves: [Element, Record<string, string>][] = []
  for (const element of descendants(document)) {
    const style = getComputedStyle(element)
    if (style.position !== 'sticky' && !isFixed(element, style)) continue
    if (composedContains(element, subject)) continue
    const box = element.getBoundingClientRect()
    if (style.position === 'sticky') moves.push([element, UNSTUCK])
    // A drawer that waits outside the viewport must not be moved into the picture.
    else if (areaOf(box) > 0 && areaOf(intersect(box, viewport)) === 0) continue
    else if (!composedContains(subject, element)) moves.push([element, { opacity: '0' }])
    else moves.push([element, offsetsMoved(style, -scrollX, restingScroll(box) - scrollY)])
  }
  for (const [element, properties] of moves) placed.force(element, properties)
}

/** A drawing of the whole DOM has no scroll position, so what is fixed is moved to where it is in the page now. */
export function anchorFixed(): void {
  eachFixed((element, style) => changes.force(element, offsetsMoved(style, scrollX, scrollY)))
}
