import { type ButtonInput, MODIFIER_BITS, type MoveInput } from '../../../../framework/shared/protocol/device-events.ts'
import { asBrowser } from '../../../shared/as-browser.ts'
import { asInput, DATE_TYPES } from '../controls.ts'
import { dragSelection, endSelectionDrag, isOnSelection, placeCaret } from '../defaults/caret.ts'
import { enterDateInput } from '../defaults/date-fields.ts'
import { grabSlider, releaseSlider, slideTo } from '../defaults/range.ts'
import { pressOption, releaseOption } from '../defaults/select.ts'
import { pathOf } from '../flat-tree.ts'
import { focusedElement, moveFocus } from '../focus/focus.ts'
import { focusTargetOfPress } from '../focus/focusable.ts'
import { setStartingPoint } from '../focus/starting-point.ts'
/** What a mouse button does besides its events. */
import { capturingElement, setPointerCapture } from './capture.ts'

/** A press on selected text may be the start of a drag, so the caret is placed only on release. */
let deferred: { target: Element; input: ButtonInput } | undefined

async function focusByPress(target: Element): Promise<void> {
  const focusable = focusTargetOfPress(target) ?? null
  const focused = focusedElement()
  const delegatesToFocused = focusable?.shadowRoot?.delegatesFocus && pathOf(focused).includes(focusable)
  if (!delegatesToFocused) await asBrowser(() => moveFocus(focusable, 'mouse'))
}

export async function pressDefault(target: Element, input: ButtonInput): Promise<void> {
  const wasOnSelection =
    input.clickCount <= 1 && !(input.modifiers & MODIFIER_BITS.Shift) && isOnSelection(input, target)
  const slider = input.button === 'left' ? asInput(target, 'range') : undefined
  const date = asInput(target, ...DATE_TYPES)
  if (slider && !slider.disabled) {
    setPointerCapture(slider)
    await grabSlider(slider, input)
  }
  setStartingPoint(target)
  await focusByPress(target)
  if (date) enterDateInput(date, false)
  if (target instanceof HTMLOptionElement && input.button === 'left') pressOption(target, input.modifiers)
  if (!wasOnSelection) await placeCaret(target, input)
  else if (input.button === 'left') deferred = { target, input }
}

export async function dragDefault(input: MoveInput): Promise<void> {
  await slideTo(input)
  if (!capturingElement()) dragSelection(input)
}

export function cancelPress(): void {
  deferred = undefined
  endSelectionDrag()
}

export async function releaseDefault(input: ButtonInput): Promise<void> {
  await releaseSlider()
  await releaseOption()
  if (deferred?.input.x === input.x && deferred.input.y === input.y) await placeCaret(deferred.target, deferred.input)
  cancelPress()
}
