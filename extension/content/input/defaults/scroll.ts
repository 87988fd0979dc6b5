/** Scrolling by wheel and by key. It is instant, where Chrome would animate. */
import { type KeyInput, MODIFIER_BITS } from '../../../../framework/shared/protocol/device-events.ts'
import { pathOf } from '../flat-tree.ts'
import { sendToParent } from '../surroundings.ts'

const LINE = 40
const PAGE_FRACTION = 0.875
const TO_THE_END = 2 ** 30

type Distance = (scroller: Element) => [deltaX: number, deltaY: number]

/** The style whose `overflow` applies. That of the root element, or else of the body, is the viewport's. */
function scrollStyleOf(element: Element): CSSStyleDeclaration | undefined {
  const root = getComputedStyle(document.documentElement)
  const isBodyPropagated = root.overflow === 'visible'
  if (element === document.body && isBodyPropagated) return undefined
  return getComputedStyle(
    element === document.documentElement && isBodyPropagated ? (document.body ?? element) : element,
  )
}

/** Scrolls the nearest scroller that can move that way. False if none in this document took it. */
function scrollChain(from: Element, distance: Distance): boolean {
  for (const element of pathOf(from)) {
    const style = scrollStyleOf(element)
    if (!style) continue
    const isViewport = element === document.documentElement
    const scroller = isViewport ? (document.scrollingElement ?? element) : element
    const allows = (overflow: string): boolean => /auto|scroll/.test(overflow) || (isViewport && overflow === 'visible')
    const [deltaX, deltaY] = distance(scroller)
    const [left, top] = [allows(style.overflowX) ? deltaX : 0, allows(style.overflowY) ? deltaY : 0]
    if (!left && !top) continue
    const { scrollLeft, scrollTop } = scroller
    scroller.scrollBy({ left, top, behavior: 'instant' })
    if (scroller.scrollLeft !== scrollLeft || scroller.scrollTop !== scrollTop) return true
    if ((top ? style.overscrollBehaviorY : style.overscrollBehaviorX) !== 'auto') return true
  }
  return false
}

export async function scrollBy(from: Element, deltaX: number, deltaY: number): Promise<void> {
  if (scrollChain(from, () => [deltaX, deltaY]) || window === top) return
  await sendToParent({ type: 'scroll', deltaX, deltaY })
}

export function scrollByKey(from: Element, { key, modifiers }: KeyInput): void {
  const page = (scroller: Element): number => Math.floor(scroller.clientHeight * PAGE_FRACTION)
  const distances: Record<string, Distance> = {
    ArrowUp: () => [0, -LINE],
    ArrowDown: () => [0, LINE],
    ArrowLeft: () => [-LINE, 0],
    ArrowRight: () => [LINE, 0],
    PageUp: (scroller) => [0, -page(scroller)],
    PageDown: (scroller) => [0, page(scroller)],
    Home: () => [0, -TO_THE_END],
    End: () => [0, TO_THE_END],
    ' ': (scroller) => [0, modifiers ? -page(scroller) : page(scroller)],
  }
  const allowed = key === ' ' ? MODIFIER_BITS.Shift : key === 'Home' || key === 'End' ? MODIFIER_BITS.Control : 0
  const distance = distances[key]
  if (distance && !(modifiers & ~allowed)) scrollChain(from, distance)
}
