import { type KeyInput, MODIFIER_BITS } from '../../../../framework/shared/protocol/device-events.ts'
import { activate, activateAncestors } from '../activation.ts'
import { releaseSpace } from '../defaults/activate.ts'
import { fire, modifierFields, REACHES_PAGE } from '../dispatch/fire.ts'
import { focusedElement, noteDevice } from '../focus/focus.ts'
import { keyDownDefault, keyPressDefault } from './key-defaults.ts'

function keyTarget(): Element {
  return focusedElement() ?? document.body ?? document.documentElement
}

function fireKey(target: Element, type: string, input: KeyInput): Promise<boolean> {
  const { key, code, location, repeat, modifiers } = input
  const charCode = type === 'keypress' ? input.text.charCodeAt(0) : 0
  const legacy = { charCode, keyCode: charCode || input.keyCode, which: charCode || input.keyCode }
  const init = { ...REACHES_PAGE, ...modifierFields(modifiers), ...legacy, view: window, key, code, location, repeat }
  return fire(target, new KeyboardEvent(type, init))
}

export async function keyDown(input: KeyInput): Promise<void> {
  if (input.key !== 'Escape' && !(input.key in MODIFIER_BITS)) {
    activate()
    await activateAncestors()
  }
  if (!(input.modifiers & ~MODIFIER_BITS.Shift)) noteDevice('keyboard')
  const target = keyTarget()
  if (!(await fireKey(target, 'keydown', input)) || (await keyDownDefault(target, input)) || !input.text) return
  // A `keydown` listener may have moved focus, and the character goes where focus is now.
  const typedInto = keyTarget()
  if (await fireKey(typedInto, 'keypress', input)) await keyPressDefault(typedInto, input)
}

export async function keyUp(input: KeyInput): Promise<void> {
  const target = keyTarget()
  const proceeds = await fireKey(target, 'keyup', input)
  if (input.key === ' ') await releaseSpace(target, input, !proceeds)
}
