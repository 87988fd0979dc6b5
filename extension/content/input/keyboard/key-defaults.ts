/** Which default action a key has, by the element that has focus. */
import { type KeyInput, MODIFIER_BITS } from '../../../../framework/shared/protocol/device-events.ts'
import { asInput, asTextField, DATE_TYPES } from '../controls.ts'
import { holdSpace, isButton, isLink, takesSpace } from '../defaults/activate.ts'
import { runCommand } from '../defaults/commands.ts'
import { commit } from '../defaults/commit.ts'
import { stepDate, typeIntoDate } from '../defaults/date-fields.ts'
import { closeTopLayer } from '../defaults/dismiss.ts'
import { editTarget, fireBeforeInput, insertBreak, insertText } from '../defaults/edit.ts'
import { stepNumber } from '../defaults/number.ts'
import { stepRadio } from '../defaults/radio.ts'
import { stepSlider } from '../defaults/range.ts'
import { scrollByKey } from '../defaults/scroll.ts'
import { clearSearch, fireSearch } from '../defaults/search.ts'
import { isListBox, stepSelect, typeAhead } from '../defaults/select.ts'
import { submitImplicitly } from '../defaults/submit.ts'
import { tab } from '../defaults/tab.ts'
import { fireKeyboardClick } from '../dispatch/fire.ts'
import { focusedElement } from '../focus/focus.ts'
import { startingElement } from '../focus/starting-point.ts'

function hasShift({ modifiers }: KeyInput): boolean {
  return Boolean(modifiers & MODIFIER_BITS.Shift)
}

function scroll(target: Element, input: KeyInput): void {
  scrollByKey(focusedElement() ?? startingElement() ?? target, input)
}

async function controlKeyDown(target: Element, input: KeyInput): Promise<boolean> {
  if (target instanceof HTMLSelectElement) return stepSelect(target, input)
  if (!(target instanceof HTMLInputElement)) return false
  if (target.type === 'range') return stepSlider(target, input)
  if (input.modifiers & ~MODIFIER_BITS.Shift) return false
  if (target.type === 'radio') return stepRadio(target, input)
  if (target.type === 'number') return stepNumber(target, input)
  if (target.type === 'search') return input.key === 'Escape' && clearSearch(target)
  return DATE_TYPES.includes(target.type) && stepDate(target, input, hasShift(input))
}

/** True if the key is used up, so that no `keypress` follows. */
export async function keyDownDefault(target: Element, input: KeyInput): Promise<boolean> {
  const { key, command, modifiers } = input
  if (await controlKeyDown(target, input)) return true
  if (command && (await runCommand(command))) return true
  if (key === 'Enter' && isLink(target)) {
    await fireKeyboardClick(target, modifiers)
    return true
  }
  if (key === 'Tab' && !(modifiers & ~MODIFIER_BITS.Shift)) await tab(hasShift(input))
  else if (key === 'Escape') closeTopLayer()
  else if (key !== ' ') scroll(target, input)
  else if (takesSpace(target)) holdSpace(target)
  return false
}

async function enterInInput(input: HTMLInputElement, modifiers: number): Promise<void> {
  if (editTarget() && !(await fireBeforeInput(input, { inputType: 'insertLineBreak', command: '' }))) return
  if (asTextField(input)) await commit(input)
  await submitImplicitly(input, modifiers)
  if (input.type === 'search') await fireSearch(input)
}

async function enter(target: Element, input: KeyInput): Promise<void> {
  if (isButton(target)) await fireKeyboardClick(target, input.modifiers)
  else if (target instanceof HTMLInputElement) await enterInInput(target, input.modifiers)
  else if (target instanceof HTMLSelectElement && isListBox(target)) await submitImplicitly(target, input.modifiers)
  else await insertBreak(hasShift(input))
}

export async function keyPressDefault(target: Element, input: KeyInput): Promise<void> {
  const date = asInput(target, ...DATE_TYPES)
  if (input.key === 'Enter') await enter(target, input)
  else if (date) await typeIntoDate(date, input.text)
  else if (target instanceof HTMLSelectElement) await typeAhead(target, input.text)
  else if (!(await insertText(input.text)) && !takesSpace(target) && !asTextField(target)) scroll(target, input)
}
