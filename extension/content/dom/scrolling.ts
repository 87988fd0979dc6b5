/** Scrolling to a box that is only a part of an element, which `scrollIntoView` cannot do. */
import type { Box } from '../../../framework/shared/tree/node.ts'
import { intersect } from './geometry.ts'
import { composedParent } from './shadow-roots.ts'

function rootScroller(): Element {
  return document.scrollingElement ?? document.documentElement
}

/** The body's overflow is the viewport's, unless the root has one of its own. */
function clips(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.overflow === 'visible' || style.display === 'contents' || style.display === 'inline') return false
  return element !== document.body || getComputedStyle(document.documentElement).overflow !== 'visible'
}

/** The ancestors that clip `element`, from the nearest out. The last one stands for the viewport. */
export function scrollersOf(element: Element): Element[] {
  const scrollers: Element[] = []
  let { position } = getComputedStyle(element)
  for (
    let outer = composedParent(element);
    outer && outer !== document.documentElement;
    outer = composedParent(outer)
  ) {
    if (position === 'fixed') break
    const style = getComputedStyle(outer)
    // An absolute box escapes the ancestors below the one that it is placed against.
    if (position === 'absolute' && style.position === 'static' && style.transform === 'none') continue
    if (clips(outer, style)) scrollers.push(outer)
    position = style.position
  }
  return [...scrollers, rootScroller()]
}

/** Where a scroller's content shows: inside its borders and scroll bars. */
export function innerBoxOf(scroller: Element): Box {
  if (scroller === rootScroller()) return { x: 0, y: 0, width: scroller.clientWidth, height: scroller.clientHeight }
  const box = scroller.getBoundingClientRect()
  if (!(scroller instanceof HTMLElement) || arealess(scroller)) return box
  const [scaleX, scaleY] = [box.width / scroller.offsetWidth, box.height / scroller.offsetHeight]
  return {
    x: box.x + scroller.clientLeft * scaleX,
    y: box.y + scroller.clientTop * scaleY,
    width: scroller.clientWidth * scaleX,
    height: scroller.clientHeight * scaleY,
  }
}

function arealess({ offsetWidth, offsetHeight }: HTMLElement): boolean {
  return offsetWidth === 0 || offsetHeight === 0
}

/** How far to scroll on one axis: not at all if it shows, to the middle if it fits, and otherwise to its start. */
function distance(start: number, size: number, viewStart: number, viewSize: number): number {
  if (start >= viewStart - 0.5 && start + size <= viewStart + viewSize + 0.5) return 0
  return Math.floor(start - viewStart - Math.max(viewSize - size, 0) / 2)
}

/** Scrolls the ancestors of `element` so that as much as can be of the box that `measure` gives is in view. */
export function showBox(element: Element, measure: () => Box, isContent = false): void {
  const scrollsItself = isContent && (element instanceof HTMLInputElement || clips(element, getComputedStyle(element)))
  const scrollers = [...(scrollsItself ? [element] : []), ...scrollersOf(element)]
  for (const [index, scroller] of scrollers.entries()) {
    const box = scrollers.slice(0, index).map(innerBoxOf).reduce(intersect, measure())
    const view = innerBoxOf(scroller)
    const left = distance(box.x, box.width, view.x, view.width)
    const top = distance(box.y, box.height, view.y, view.height)
    if (left !== 0 || top !== 0) scroller.scrollBy({ left, top, behavior: 'instant' })
  }
}
