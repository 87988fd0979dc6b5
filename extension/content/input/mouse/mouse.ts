import { RidealongError } from '../../../../framework/shared/errors.ts'
/** Turns what the mouse reports into the events that Chrome would fire, in its order. */
import {
  BUTTON_BITS,
  type ButtonInput,
  type MoveInput,
  type PointerInput,
  type WheelInput,
} from '../../../../framework/shared/protocol/device-events.ts'
import { activate, activateAlone } from '../activation.ts'
import { isFrame } from '../controls.ts'
import { dismissOutside, notePress } from '../defaults/dismiss.ts'
import { scrollBy } from '../defaults/scroll.ts'
import { fire } from '../dispatch/fire.ts'
import { BUTTON_NUMBERS, firePointer, mouseFields } from '../dispatch/pointer-events.ts'
import { commonAncestor, pathOf, targetAt } from '../flat-tree.ts'
import { noteDevice, syncFocus } from '../focus/focus.ts'
import { setStates } from '../styles/marks.ts'
import { sendToChild } from '../surroundings.ts'
import { allowCapture, capturingElement, processCapture } from './capture.ts'
import { draggableAround, endDrag, isDragging, moveDrag, startDrag } from './drag-and-drop.ts'
import { intoFrame } from './frames.ts'
import { crossTo, forgetHover, hoverOver, sharingStateWith } from './hover.ts'
import { expectAt, landingOf } from './landing.ts'
import { cancelPress, dragDefault, pressDefault, releaseDefault } from './press-defaults.ts'

/** How far the pointer moves with the button down before that is a drag. */
const DRAG_THRESHOLD = 4
/** Windows opens the context menu when the button comes up. */
const CONTEXT_MENU_ON = navigator.userAgent.includes('Windows') ? 'up' : 'down'

/** Where the pointer is, while it is in this document. */
let last: PointerInput | undefined
let press: { target: Element; input: ButtonInput; mayDrag: boolean } | undefined
/** Cancelling `pointerdown` turns the mouse events off until the buttons are up. */
let firesMouseEvents = true

async function targetOf(input: PointerInput): Promise<Element | null> {
  // A frame in which a button went down keeps the pointer until it comes up.
  const held = press && isFrame(press.target) && press.target.isConnected ? press.target : undefined
  const captured = await processCapture(input)
  const hit = landingOf(input)
  const target = held ?? captured ?? hit ?? (press ? document.documentElement : null)
  await hoverOver(target, input)
  return target
}

/** A listener may remove the target. The next event then goes to what is left of its path. */
function firstConnected(path: Element[]): Element {
  return path.find((element) => element.isConnected) ?? document.documentElement
}

function endPress(): void {
  press = undefined
  firesMouseEvents = true
  allowCapture(false)
  setStates({ active: [] })
}

async function tryDrag(target: Element, input: MoveInput): Promise<boolean> {
  if (!press?.mayDrag) return false
  if (Math.max(Math.abs(input.x - press.input.x), Math.abs(input.y - press.input.y)) < DRAG_THRESHOLD) return false
  press.mayDrag = false
  const source = draggableAround(press.target)
  if (!source?.isConnected || !(await startDrag(source, press.input))) return false
  cancelPress()
  endPress()
  const cancelled: ButtonInput = { ...input, type: 'up', button: 'left', clickCount: 0, x: 0, y: 0, buttons: 0 }
  await firePointer(target, 'pointercancel', cancelled, { button: 0 })
  await processCapture(cancelled)
  await crossTo('pointer', null, cancelled)
  await moveDrag(input)
  return true
}

async function move(target: Element, input: MoveInput, movement: MouseEventInit): Promise<void> {
  const path = pathOf(target)
  await firePointer(target, 'pointermove', input, movement)
  if (firesMouseEvents) await firePointer(firstConnected(path), 'mousemove', input, movement)
  if (input.buttons & BUTTON_BITS.left && !(await tryDrag(target, input))) await dragDefault(input)
}

async function contextMenu(input: ButtonInput): Promise<void> {
  if (input.button !== 'right' || input.type !== CONTEXT_MENU_ON) return
  const target = targetAt(input.x, input.y)
  if (target) await firePointer(target, 'contextmenu', input, { button: BUTTON_NUMBERS.right })
}

async function down(target: Element, input: ButtonInput): Promise<void> {
  const button = BUTTON_NUMBERS[input.button]
  const path = pathOf(target)
  const isFirstButton = input.buttons === BUTTON_BITS[input.button]
  const held = { target, input, mayDrag: false }
  press = held
  noteDevice('mouse', target.closest('label') !== null)
  allowCapture(true)
  setStates({ active: sharingStateWith(target) })
  notePress(target, input)
  const proceeds = await firePointer(target, isFirstButton ? 'pointerdown' : 'pointermove', input, { button })
  if (isFirstButton) firesMouseEvents = proceeds
  if (
    firesMouseEvents &&
    (await firePointer(firstConnected(path), 'mousedown', input, { button, detail: input.clickCount }))
  ) {
    held.mayDrag = input.button === 'left' && input.clickCount <= 1
    await pressDefault(firstConnected(path), input)
  }
  await contextMenu(input)
}

async function up(target: Element, input: ButtonInput): Promise<void> {
  const path = pathOf(target)
  const pressed = press?.input.button === input.button ? press.target : undefined
  const fields = { button: BUTTON_NUMBERS[input.button], detail: pressed ? input.clickCount : 0 }
  const captured = await processCapture(input)
  setStates({ active: [] })
  await firePointer(target, input.buttons ? 'pointermove' : 'pointerup', input, { button: fields.button })
  if (firesMouseEvents) await firePointer(firstConnected(path), 'mouseup', input, fields)
  if (!input.buttons) endPress()
  await releaseDefault(input)
  await processCapture(input)
  dismissOutside(target, input)

  const isBackdropGone = pressed instanceof HTMLDialogElement && !pressed.open
  const clicked =
    pressed?.isConnected && !isBackdropGone ? (captured ?? commonAncestor(pressed, firstConnected(path))) : undefined
  if (clicked && input.clickCount > 0) {
    await firePointer(clicked, input.button === 'left' ? 'click' : 'auxclick', input, fields)
    if (input.button === 'left' && input.clickCount === 2) await firePointer(clicked, 'dblclick', input, fields)
  }
  if ((captured || !target.isConnected) && !input.buttons) await hoverOver(targetAt(input.x, input.y), input)
  await contextMenu(input)
}

async function wheel(target: Element, input: WheelInput): Promise<void> {
  const { deltaX, deltaY } = input
  const event = new WheelEvent('wheel', { ...mouseFields(input), button: -1, deltaX, deltaY })
  if ((await fire(target, event)) && !event.ctrlKey) {
    await (event.shiftKey && !deltaX ? scrollBy(target, deltaY, 0) : scrollBy(target, deltaX, deltaY))
  }
}

async function playInChild(frame: HTMLIFrameElement, input: PointerInput): Promise<void> {
  if (input.type === 'down') press = { target: frame, input, mayDrag: false }
  else if (!input.buttons) press = undefined
  await sendToChild(frame, { type: 'play', event: intoFrame(frame, input) })
  syncFocus()
}

async function playDrag(input: PointerInput): Promise<void> {
  await moveDrag(input)
  if (input.type !== 'up') return
  const target = targetAt(input.x, input.y)
  const leavesFrame = isFrame(target) || (!target && window !== top)
  await endDrag(input, leavesFrame)
  // The page hears of the pointer again when it next moves.
  last = undefined
  if (!leavesFrame) return
  throw new RidealongError(
    'Unsupported',
    'could not drop in another frame than the one in which the drag began',
    "The drag was cancelled. Use `input: 'debugger'` for it.",
  )
}

export async function playPointer(input: PointerInput): Promise<void> {
  const movement = last ? { movementX: input.x - last.x, movementY: input.y - last.y } : {}
  last = input
  if (isDragging()) return playDrag(input)
  const target = await targetOf(input)
  if (!target) return
  if (input.type === 'down') (isFrame(target) ? activateAlone : activate)()
  if (isFrame(target)) await playInChild(target, input)
  else if (input.type === 'move') await move(target, input, movement)
  else if (input.type === 'wheel') await wheel(target, input)
  else await (input.type === 'down' ? down(target, input) : up(target, input))
  if ('atOnce' in input) expectAt(input)
}

export function isPointerInside(): boolean {
  return last !== undefined
}

export async function refreshHover(): Promise<void> {
  if (!last || isDragging() || isFrame(press?.target)) return
  const { x, y, buttons, modifiers } = last
  await hoverOver(capturingElement() ?? targetAt(x, y), { type: 'move', x, y, buttons, modifiers })
}

export async function pointerLeft(): Promise<void> {
  const from = last
  last = undefined
  if (from) await hoverOver(null, { ...from, type: 'move' })
}

/** Escape gives a drag up. False if there is none. */
export async function cancelDrag(): Promise<boolean> {
  if (!last || !isDragging()) return false
  await endDrag(last, true)
  return true
}

export function yieldToRealPointer(): void {
  last = undefined
  forgetHover()
}
