/** Enter and Space on buttons, links and their kin. */
import type { KeyInput } from '../../../../framework/shared/protocol/device-events.ts'
import { asInput, isRichText } from '../controls.ts'
import { fireKeyboardClick } from '../dispatch/fire.ts'
import { setStates } from '../styles/marks.ts'

let heldBySpace: Element | undefined

export function isButton(element: Element): boolean {
  const isInputButton = asInput(element, 'button', 'submit', 'reset', 'image', 'file', 'color') !== undefined
  return isInputButton || element.matches('button, details > summary:first-of-type')
}

export function isLink(element: Element): boolean {
  return element.matches(':any-link') && !isRichText(element)
}

export function takesSpace(element: Element): boolean {
  return isButton(element) || asInput(element, 'checkbox', 'radio') !== undefined
}

export function holdSpace(element: Element): void {
  heldBySpace = element
  setStates({ active: [element] })
}

/** Space clicks when it is released, if focus has stayed. */
export async function releaseSpace(target: Element, { modifiers }: KeyInput, isCancelled: boolean): Promise<void> {
  const held = heldBySpace
  if (!held) return
  heldBySpace = undefined
  setStates({ active: [] })
  if (held === target && !isCancelled && !asInput(held, 'radio')?.checked) await fireKeyboardClick(held, modifiers)
}
