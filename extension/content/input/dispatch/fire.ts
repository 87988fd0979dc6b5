import { MODIFIER_BITS } from '../../../../framework/shared/protocol/device-events.ts'
import { callPage } from '../../messaging/link.ts'
import { syncFocus } from '../focus/focus.ts'
import { microtasks } from './microtasks.ts'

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
function dispatchInPage(target: Element, event: Event): boolean {
  const carrier = document.createElement('span')
  if (callPage('input.hold', event.type, carrier) !== true) return false
  carrier.dispatchEvent(event)
  callPage('input.dispatch', null, target)
  return true
}

/** Dispatches the event and lets the page react. False if the page cancelled it. */
export async function fire(target: EventTarget, event: Event): Promise<boolean> {
  const inPage = event.type === 'click' && target instanceof Element && dispatchInPage(target, event)
  const proceeds = inPage ? !event.defaultPrevented : target.dispatchEvent(event)
  syncFocus()
  await microtasks()
  return proceeds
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
