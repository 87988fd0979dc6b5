/** Device events in the words of the DevTools protocol. */
import {
  BUTTON_BITS,
  type DeviceEvent,
  type MouseButton,
  type PointerInput,
} from '../../../framework/shared/protocol/device-events.ts'

const NUMPAD = 3
const MOUSE_TYPES = { move: 'mouseMoved', down: 'mousePressed', up: 'mouseReleased', wheel: 'mouseWheel' }

/** On macOS the system turns keys into editor commands, which the protocol's keys never pass through. */
const NEEDS_COMMANDS = navigator.userAgent.includes('Macintosh')

function buttonOf(event: PointerInput): string {
  if ('button' in event) return event.button
  return (Object.keys(BUTTON_BITS) as MouseButton[]).find((name) => event.buttons & BUTTON_BITS[name]) ?? 'none'
}

export function toDevtools(event: DeviceEvent): [method: string, params: Record<string, unknown>] {
  if (event.type === 'text') return ['Input.insertText', { text: event.text }]
  if ('x' in event) {
    const force = event.buttons ? 0.5 : 0
    return ['Input.dispatchMouseEvent', { ...event, type: MOUSE_TYPES[event.type], button: buttonOf(event), force }]
  }
  const { key, code, location, modifiers, text, command } = event
  const common = { key, code, location, modifiers, windowsVirtualKeyCode: event.keyCode, isKeypad: location === NUMPAD }
  if (event.type === 'keyup') return ['Input.dispatchKeyEvent', { ...common, type: 'keyUp' }]
  const commands = NEEDS_COMMANDS && command ? [command] : []
  const type = text ? 'keyDown' : 'rawKeyDown'
  return ['Input.dispatchKeyEvent', { ...common, type, text, unmodifiedText: text, autoRepeat: event.repeat, commands }]
}
