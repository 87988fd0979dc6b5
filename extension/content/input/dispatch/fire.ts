import { MODIFIER_BITS } from '../../../../framework/protocol/device-events.ts'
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

/** Dispatches the event and lets the page react. False if the page cancelled it. */
export async function fire(target: EventTarget, event: Event): Promise<boolean> {
  const proceeds = target.dispatchEvent(event)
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
