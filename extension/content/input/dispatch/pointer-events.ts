import type { MouseButton, PointerInput } from '../../../../framework/shared/protocol/device-events.ts'
import { isDisabledControl } from '../controls.ts'
import { pathOf } from '../flat-tree.ts'
import { fire, modifierFields, REACHES_PAGE } from './fire.ts'

const MOUSE_POINTER_ID = 1
export const BUTTON_NUMBERS: Record<MouseButton, number> = { left: 0, middle: 1, right: 2 }

const STAYS_AT_TARGET = { bubbles: false, cancelable: false, composed: false }
const NOT_CANCELABLE = ['gotpointercapture', 'lostpointercapture', 'pointercancel']
const CLICKS = ['click', 'auxclick', 'contextmenu']
const NOT_FOR_DISABLED = ['mousedown', 'mouseup', 'click', 'dblclick']

export function mouseFields(input: PointerInput): MouseEventInit {
  return {
    ...REACHES_PAGE,
    ...modifierFields(input.modifiers),
    view: window,
    clientX: input.x,
    clientY: input.y,
    screenX: input.x + screenX,
    screenY: input.y + screenY + Math.max(0, outerHeight - innerHeight),
    buttons: input.buttons,
  }
}

function build(type: string, input: PointerInput, fields: MouseEventInit): MouseEvent {
  // With -1, a mouse event has `button` 0 and `which` 0, as a real one has while no button is down.
  const button = input.buttons & 1 && !type.includes('pointer') ? 0 : -1
  const init = { ...mouseFields(input), button, ...fields, ...(/(enter|leave)$/.test(type) && STAYS_AT_TARGET) }
  const pointer = { pointerId: MOUSE_POINTER_ID, pointerType: 'mouse' }
  if (CLICKS.includes(type)) return new PointerEvent(type, { ...init, ...pointer })
  if (!type.includes('pointer')) return new MouseEvent(type, init)

  const full = { ...init, ...pointer, isPrimary: true, pressure: input.buttons ? 0.5 : 0 }
  if (NOT_CANCELABLE.includes(type)) full.cancelable = false
  // Drawing apps read a stroke from the coalesced events alone.
  const coalescedEvents = type === 'pointermove' ? [new PointerEvent(type, full)] : []
  return new PointerEvent(type, { ...full, coalescedEvents })
}

/** Fires a mouse or pointer event with the fields that Chrome gives that type. False if the page cancelled it. */
export async function firePointer(
  target: EventTarget,
  type: string,
  input: PointerInput,
  fields: MouseEventInit = {},
): Promise<boolean> {
  if (NOT_FOR_DISABLED.includes(type) && target instanceof Element && pathOf(target).some(isDisabledControl))
    return true
  return fire(target, build(type, input, fields))
}
