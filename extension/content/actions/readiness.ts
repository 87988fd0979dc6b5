/** What an element has to be before a person could act on it. */
import { getAriaRole } from 'ivya/utils'
import type { Aim } from '../../../framework/shared/protocol/actions.ts'
import type { Point } from '../../../framework/shared/tree/node.ts'
import { hasState } from '../dom/element-state.ts'
import { areaOf, centreOf, clipOf, intersect } from '../dom/geometry.ts'
import { showBox } from '../dom/scrolling.ts'
import { composedContains, composedParent, deepElementAt } from '../dom/shadow-roots.ts'
import { slotOfTextAt } from '../input/flat-tree.ts'
import { expectAt } from '../input/mouse/landing.ts'
import { describeElement } from '../locators/explain.ts'
import { NotYet } from '../locators/locate.ts'
import { isSteady } from './steadiness.ts'

const COMPLAINTS = { visible: 'is not visible', enabled: 'is disabled', editable: 'is disabled or read-only' }
/** The other places in the viewport are for an element that a sticky bar covers in the first. */
const SCROLL_TARGETS: ScrollLogicalPosition[] = ['center', 'end', 'start']

function notReady(element: Element, complaint: string): NotYet {
  return new NotYet('ElementNotReady', () => `It was found, but ${describeElement(element)} ${complaint}.`)
}

export function lacksState(element: Element, states: (keyof typeof COMPLAINTS)[]): NotYet | undefined {
  const lacking = states.find((state) => !hasState(element, state))
  return lacking && notReady(element, COMPLAINTS[lacking])
}

/** The whole that a person would name, such as the dialog and not the paragraph in it. */
function wholeOf(cover: Element, target: Element): Element {
  for (let outer: Element | null = cover; outer && !composedContains(outer, target); outer = composedParent(outer)) {
    if (getAriaRole(outer)?.endsWith('dialog')) return outer
  }
  return cover
}

/** Why a pointer at `point` would not reach the element, if it would not. */
export function obstacleAt(element: Element, point: Point): NotYet | undefined {
  const hit = deepElementAt(point.x, point.y)
  if (!hit) return notReady(element, 'is outside the viewport and cannot be scrolled into it')
  // An icon in a button is clicked through the button, and a styled checkbox through its label.
  const target = element.closest('button, [role=button], a, [role=link]') ?? element
  const reached = slotOfTextAt(hit, point.x, point.y) ?? hit
  if (composedContains(target, reached) || hit.closest('label')?.control === element) return undefined
  if (composedContains(hit, element))
    return notReady(element, 'takes no pointer events there: it is clipped, inert, or has pointer-events: none')
  const remedy = 'Close that first, or call page.dismissOverlays().'
  return new NotYet('ElementCovered', () => `It is covered by ${describeElement(wholeOf(hit, element))}.\n${remedy}`)
}

/** An element with `display: contents` has no box of its own. */
function boxesOf(element: Element): DOMRect[] {
  const own = [...element.getClientRects()]
  if (own.length > 0) return own
  const range = document.createRange()
  range.selectNodeContents(element)
  return [...range.getClientRects()]
}

/** An empty element, such as the marker at the end of a list, has a place without being visible. */
export function lacksBox(element: Element): NotYet | undefined {
  return boxesOf(element).length > 0 ? undefined : notReady(element, 'is not rendered')
}

function pointIn(element: Element, position: Point | undefined): Point | undefined {
  const clip = clipOf(element)
  if (position) {
    const box = element.getBoundingClientRect()
    const point = { x: box.x + element.clientLeft + position.x, y: box.y + element.clientTop + position.y }
    return areaOf(intersect(clip, { ...point, width: 1, height: 1 })) > 0 ? point : undefined
  }
  const shown = boxesOf(element).map((box) => intersect(box, clip))
  const first = shown.find((box) => areaOf(box) > 0.99)
  return first && centreOf(first)
}

function lacksStateFor(element: Element, { force, evenIfDisabled }: Aim): NotYet | undefined {
  return force ? undefined : lacksState(element, evenIfDisabled ? ['visible'] : ['visible', 'enabled'])
}

/** The point, if a pointer there reaches the element now. A click that follows at once then does too. */
export function reach(element: Element, aim: Aim, point = pointIn(element, aim.position)): Point | NotYet {
  const may = aim.scroll === 'none' ? 'may not' : 'cannot'
  if (!point)
    return lacksStateFor(element, aim) ?? notReady(element, `is outside the viewport and ${may} be scrolled into it`)
  return aim.force ? point : (lacksStateFor(element, aim) ?? obstacleAt(element, point) ?? expectAt(point))
}

function scrollTo(element: Element, place: ScrollLogicalPosition, position: Point | undefined): void {
  element.scrollIntoView({ block: place, inline: place === 'center' ? 'nearest' : place, behavior: 'instant' })
  // That does nothing for `display: contents`, and too little for a point of an element that is larger than the view.
  if (pointIn(element, position) || boxesOf(element).length === 0) return
  showBox(element, () => {
    const [box = new DOMRect()] = boxesOf(element)
    return position ? { x: box.x + position.x, y: box.y + position.y, width: 1, height: 1 } : box
  })
}

/** The point at which a pointer reaches the element now, after scrolling to it if need be. */
export async function aimAt(element: Element, aim: Aim): Promise<Point | NotYet> {
  const lacking = lacksStateFor(element, aim)
  if (lacking) return lacking
  if (!aim.force && !(await isSteady(element))) return notReady(element, 'keeps moving')

  let outcome = reach(element, aim)
  for (const place of aim.scroll === 'none' ? [] : SCROLL_TARGETS) {
    if (!(outcome instanceof NotYet)) break
    scrollTo(element, place, aim.position)
    const retry = reach(element, aim)
    if (!(retry instanceof NotYet) || place === 'center') outcome = retry
  }
  if (!aim.force || !(outcome instanceof NotYet)) return outcome
  // A step that is forced does not wait, and without a point there is nothing to force.
  const { code, explain } = boxesOf(element).length > 0 ? outcome : notReady(element, COMPLAINTS.visible)
  return new NotYet(code, explain, true)
}
