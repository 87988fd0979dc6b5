import type { KeyInput } from '../../../../framework/shared/protocol/device-events.ts'
import { fireKeyboardClick } from '../dispatch/fire.ts'
import { moveFocus } from '../focus/focus.ts'

export function radioGroupOf(radio: HTMLInputElement): HTMLInputElement[] {
  if (!radio.name) return [radio]
  const all = (radio.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=radio]')
  return [...all].filter((other) => other.name === radio.name && other.form === radio.form)
}

/** An arrow key checks the next button of the group. */
export async function stepRadio(radio: HTMLInputElement, { key, modifiers }: KeyInput): Promise<boolean> {
  if (!key.startsWith('Arrow')) return false
  const onwards = getComputedStyle(radio).direction === 'rtl' ? 'ArrowLeft' : 'ArrowRight'
  const group = radioGroupOf(radio).filter((other) => !other.matches(':disabled') && other.checkVisibility())
  const next = group.at((group.indexOf(radio) + (key === 'ArrowDown' || key === onwards ? 1 : -1)) % group.length)
  if (!next || next === radio) return false
  moveFocus(next, 'keyboard')
  await fireKeyboardClick(next, modifiers)
  return true
}
