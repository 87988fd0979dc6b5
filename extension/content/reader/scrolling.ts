import type { Inspections } from '../../../framework/shared/protocol/inspections.ts'
import { composedParent } from '../dom/shadow-roots.ts'
import { locatorFor } from '../locators/locator-for.ts'
import { shownElements } from './shown.ts'

/** As the Page Down key does, it leaves a little of the last view. */
const PAGE_SHARE = 0.875

export function scroll(
  start: Element,
  { direction, amount, testIdAttribute }: Inspections['scroll'][0],
): Inspections['scroll'][1] {
  const sideways = direction === 'left' || direction === 'right'
  const page = document.scrollingElement ?? document.documentElement
  const viewOf = (element: Element): number => (sideways ? element.clientWidth : element.clientHeight)
  const roomIn = (element: Element): number => (sideways ? element.scrollWidth : element.scrollHeight) - viewOf(element)
  const scrolls = (element: Element): boolean =>
    roomIn(element) > 1 &&
    (element === page || /auto|scroll/.test(getComputedStyle(element)[sideways ? 'overflowX' : 'overflowY']))
  const areaOf = (element: Element): number => element.clientWidth * element.clientHeight

  let scroller: Element | null = start
  while (scroller && !scrolls(scroller)) scroller = composedParent(scroller)
  // Many apps fill the window, and scroll a panel inside it.
  scroller ??=
    shownElements(start)
      .filter(scrolls)
      .sort((a, b) => areaOf(b) - areaOf(a))[0] ?? page

  const isBack = direction === 'up' || direction === 'left' || direction === 'top'
  const length =
    direction === 'top' || direction === 'bottom' ? roomIn(scroller) : (amount ?? viewOf(scroller) * PAGE_SHARE)
  scroller.scrollBy({ [sideways ? 'left' : 'top']: isBack ? -length : length, behavior: 'instant' })
  const at = Math.abs(sideways ? scroller.scrollLeft : scroller.scrollTop)
  return {
    x: Math.round(scroller.scrollLeft),
    y: Math.round(scroller.scrollTop),
    atEnd: (isBack ? at : roomIn(scroller) - at) < 1,
    scroller: scroller === page ? undefined : locatorFor(scroller, { testIdAttribute }),
  }
}
