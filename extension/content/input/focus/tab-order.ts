/** https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation */
import { asInput } from '../controls.ts'
import { radioGroupOf } from '../defaults/radio.ts'
import { childrenOf, pathOf } from '../flat-tree.ts'
import { isTabStop, tabIndexOf } from './focusable.ts'

/** A shadow host and a slot each order their own contents. */
function ownsScope(element: Element): boolean {
  return element instanceof HTMLSlotElement || element.shadowRoot !== null
}

/** An open popover comes right after the button that opened it. */
function invokedPopovers(): Map<Element, Element> {
  const popovers = new Map<Element, Element>()
  for (const button of document.querySelectorAll<HTMLButtonElement>('[popovertarget], [commandfor]')) {
    const popover = button.popoverTargetElement ?? document.getElementById(button.getAttribute('commandfor') ?? '')
    const isNew = popover && ![...popovers.values()].includes(popover)
    if (isNew && popover.matches(':popover-open') && !popover.contains(button)) popovers.set(button, popover)
  }
  return popovers
}

/** Every element under `owner`, focusable or not, in the order in which Tab passes it. */
function orderWithin(owner: Element, start: Element | null, popovers: Map<Element, Element>): Element[] {
  const members: Element[] = []
  const moved = new Set(popovers.values())
  const collect = (element: Element): void => {
    members.push(element)
    if (!ownsScope(element)) for (const child of childrenOf(element)) if (!moved.has(child)) collect(child)
    const popover = popovers.get(element)
    if (popover) collect(popover)
  }
  for (const child of childrenOf(owner)) if (!moved.has(child)) collect(child)

  const around = pathOf(start)
  const rankOf = (element: Element): number => Math.max(tabIndexOf(element), 0) || Number.MAX_SAFE_INTEGER
  return members
    .map((element) => ({ element, rank: rankOf(element) }))
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ element }) => {
      const enters = ownsScope(element) && (tabIndexOf(element) >= 0 || around.includes(element))
      return enters ? [element, ...orderWithin(element, start, popovers)] : [element]
    })
}

/** A group of radio buttons is one stop: the checked one, if there is one. */
function isSkippedRadio(element: Element, start: Element | null): boolean {
  const radio = asInput(element, 'radio')
  if (!radio) return false
  const group = radioGroupOf(radio)
  return group.some((other) => other === start) || (!radio.checked && group.some((other) => other.checked))
}

function topModal(start: Element | null): Element | undefined {
  const around = pathOf(start).find((element) => element.matches('dialog:modal'))
  return around ?? [...document.querySelectorAll('dialog:modal')].at(-1)
}

/** Where Tab goes from `start`, or from the edge of the document. Nothing if it leaves the document. */
export function nextTabStop(start: Element | null, backwards: boolean): Element | undefined {
  const order = orderWithin(topModal(start) ?? document.documentElement, start, invokedPopovers())
  if (backwards) order.reverse()
  const ahead = start ? order.slice(order.indexOf(start) + 1) : order
  return ahead.find((element) => isTabStop(element) && !isSkippedRadio(element, start))
}
