/** Scrolls the subject of a picture into view, one part after another. */
import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import type { PictureArea, View } from '../../../framework/shared/protocol/commands/picture.ts'
import { boundsOf, cornersOf, moved } from '../../../framework/shared/tree/box.ts'
import type { Box, Point } from '../../../framework/shared/tree/node.ts'
import type { ContentStep } from '../commands/step.ts'
import { hasState } from '../dom/element-state.ts'
import { areaOf, boxOf, intersect, pointThrough } from '../dom/geometry.ts'
import { innerBoxOf, scrollersOf, showBox } from '../dom/scrolling.ts'
import { describeElement } from '../locators/explain.ts'
import { NotYet, withOne } from '../locators/locate.ts'
import { changes } from './changes.ts'
import { releaseFloating, settleFloating } from './floating.ts'

function areaBox(area: PictureArea, element: Element): Box {
  if (area === 'element') return boxOf(element.getBoundingClientRect())
  if (area === 'viewport') return { x: 0, y: 0, width: innerWidth, height: innerHeight }
  const { scrollWidth, scrollHeight, clientWidth } = document.scrollingElement ?? element
  // A page that reads from the right overflows to the left.
  const left = getComputedStyle(document.body ?? element).direction === 'rtl' ? clientWidth - scrollWidth : 0
  return {
    x: left - scrollX,
    y: -scrollY,
    width: Math.max(scrollWidth, innerWidth),
    height: Math.max(scrollHeight, innerHeight),
  }
}

/** Where the subject is in the viewport now. */
export function subjectBox(area: PictureArea, element: Element, clip: Box | undefined, step: ContentStep): Box {
  const whole = areaBox(area, element)
  const box = clip ? intersect(whole, moved(clip, whole.x, whole.y)) : whole
  if (areaOf(box) > 0) return box
  const size = `${Math.round(whole.width)}x${Math.round(whole.height)}`
  throw step.failure('InvalidArgument', `\`clip\` lies outside the ${area}, which is ${size}.`)
}

/** Waits until the step's element can be pictured. */
export function withSubject<T>(
  area: PictureArea,
  step: ContentStep,
  use: (element: Element) => T | NotYet,
): Promise<T> {
  return withOne(step, (element) => {
    const shown = area !== 'element' || (hasState(element, 'visible') && areaOf(element.getBoundingClientRect()) > 0)
    if (shown) return use(element)
    return new NotYet('ElementNotReady', () => `It was found, but ${describeElement(element)} is not visible.`)
  })
}

function keepScroll(scroller: Element): void {
  const { scrollLeft: left, scrollTop: top } = scroller
  changes.onUndo(() => scroller.scrollTo({ left, top, behavior: 'instant' }))
}

function rest(box: Box, from: Point): Box {
  const [x, y] = [box.width * from.x, box.height * from.y]
  return { x: box.x + x, y: box.y + y, width: box.width - x, height: box.height - y }
}

function fits({ box, clip }: View): boolean {
  const shown = intersect(box, clip)
  return shown.width > box.width - 1 && shown.height > box.height - 1
}

/** `measure` gives the subject's box, and the part of it that can show at all without scrolling further in. */
function show(element: Element, from: Point, measure: () => View): View {
  releaseFloating()
  const scrollers = scrollersOf(element)
  const view = (): View => {
    const { box, clip } = measure()
    return { box, clip: scrollers.map(innerBoxOf).reduce(intersect, clip) }
  }
  if (fits(view())) return view()

  for (const scroller of scrollers) keepScroll(scroller)
  const { box, clip } = view()
  const inParts = box.width > clip.width + 1 || box.height > clip.height + 1
  if (inParts) changes.addSheet([document], '* { scroll-snap-type: none !important }')
  showBox(element, () => intersect(rest(measure().box, from), measure().clip))
  if (!fits(view())) settleFloating(element)
  return view()
}

const EVERYWHERE: Box = { x: -1e7, y: -1e7, width: 2e7, height: 2e7 }

export function reveal({ area, clip, from }: Params<'picture.reveal'>, step: ContentStep): Promise<View> {
  // With its scroll bar, each part would be narrower than the viewport.
  if (area === 'page') changes.addSheet([document], ':root { scrollbar-width: none !important }')
  return withSubject(area, step, (element) => {
    const measure = (): View => ({ box: subjectBox(area, element, clip, step), clip: EVERYWHERE })
    if (area === 'viewport') return { ...measure(), clip: areaBox(area, element) }
    const view = show(element, from, measure)
    if (from.x + from.y > 0 || areaOf(intersect(view.box, view.clip)) > 0) return view
    const complaint = 'is outside the viewport and cannot be scrolled into it'
    return new NotYet('ElementNotReady', () => `It was found, but ${describeElement(element)} ${complaint}.`)
  })
}

export function revealFrame({ inner, from }: Params<'picture.revealFrame'>, step: ContentStep): Promise<View> {
  return withSubject('element', step, (iframe) => {
    const through = (box: Box): Box => boundsOf(cornersOf(box).map((corner) => pointThrough(iframe, corner)))
    return show(iframe, from, () => ({ box: through(inner.box), clip: through(inner.clip) }))
  })
}
