import { MODIFIER_BITS } from '../../../../framework/shared/protocol/device-events.ts'
import { asBrowser } from '../../../shared/as-browser.ts'
import { awaitPage, callPage } from '../../messaging/link.ts'
import { hasFocusMoved, syncFocus } from '../focus/focus.ts'

export const REACHES_PAGE = { bubbles: true, cancelable: true, composed: true } as const

export function modifierFields(modifiers: number): EventModifierInit {
  return {
    altKey: Boolean(modifiers & MODIFIER_BITS.Alt),
    ctrlKey: Boolean(modifiers & MODIFIER_BITS.Control),
    metaKey: Boolean(modifiers & MODIFIER_BITS.Meta),
    shiftKey: Boolean(modifiers & MODIFIER_BITS.Shift),
  }
}

/** See `page-world/input/own-world.ts`. Gives false, and does nothing, in a document that runs no scripts. */
function handToPage(event: Event): boolean {
  const carrier = document.createElement('span')
  if (callPage('input.hold', event.type, carrier) !== true) return false
  carrier.dispatchEvent(event)
  return true
}

/** Dispatches the event and lets the page react. False if the page cancelled it. */
export async function fire(target: EventTarget, event: Event): Promise<boolean> {
  const inPage = event.type === 'click' && target instanceof Element && handToPage(event)
  await (inPage ? awaitPage('input.dispatch', null, target) : asBrowser(() => target.dispatchEvent(event)))
  if (hasFocusMoved()) await asBrowser(syncFocus)
  return !event.defaultPrevented
}

export async function fireInput(control: Element): Promise<void> {
  await fire(control, new Event('input', { bubbles: true, composed: true }))
}

export async function fireChange(control: Element): Promise<void> {
  await fire(control, new Event('change', { bubbles: true }))
}

export async function fireInputAndChange(control: Element): Promise<void> {
  await fireInput(control)
  await fireChange(control)
}

/** The click with which Chrome activates a control for a key. */
export async function fireKeyboardClick(target: Element, modifiers: number): Promise<void> {
  const init = { ...REACHES_PAGE, ...modifierFields(modifiers), view: window, pointerId: -1 }
  await fire(target, new PointerEvent('click', init))
}
