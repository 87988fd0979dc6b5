import { asBrowser } from '../../../shared/as-browser.ts'
import { asInput, asTextField, DATE_TYPES, isFrame } from '../controls.ts'
import { focusedElement, moveFocus } from '../focus/focus.ts'
import { clearStartingPoint, setStartingPoint, startingElement } from '../focus/starting-point.ts'
import { nextTabStop } from '../focus/tab-order.ts'
import { sendToChild, sendToParent } from '../surroundings.ts'
import { enterDateInput } from './date-fields.ts'

/** Moves focus on from `start`, or in from the edge of the document. */
export async function tabFrom(start: Element | null, backwards: boolean): Promise<void> {
  const next = nextTabStop(start, backwards)
  if (isFrame(next)) {
    if (!isFrame(focusedElement())) moveFocus(null)
    return sendToChild(next, { type: 'tabInto', backwards })
  }
  if (!next) {
    clearStartingPoint()
    if (window === top) return moveFocus(null)
    return sendToParent({ type: 'tabOutOf', backwards })
  }
  setStartingPoint(next)
  // `select()` would focus the field first, and a `focus` listener may set a selection of its own.
  const field = next instanceof HTMLInputElement ? asTextField(next) : undefined
  if (field && field.selectionStart !== null) field.setSelectionRange(0, field.value.length)
  await asBrowser(() => moveFocus(next, 'keyboard'))
  if (field?.selectionStart === null && focusedElement() === field) field.select()
  const date = asInput(next, ...DATE_TYPES)
  if (date) enterDateInput(date, backwards)
}

export function tab(backwards: boolean): Promise<void> {
  return tabFrom(focusedElement() ?? startingElement(), backwards)
}
