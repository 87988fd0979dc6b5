import {
  type DeviceEvent,
  type FrameMessage,
  isPointerInput,
} from '../../../framework/shared/protocol/device-events.ts'
import { nextFrame, nextTask } from '../waiting/clock.ts'
import { activateAlone, activateAncestors } from './activation.ts'
import { isFrame, isRichText } from './controls.ts'
import { insertText } from './defaults/edit.ts'
import { scrollBy } from './defaults/scroll.ts'
import { tabFrom } from './defaults/tab.ts'
import { targetAt } from './flat-tree.ts'
import { focusedElement, focusSettled, loseFrameFocus, moveFocus, noteDevice, syncFocus } from './focus/focus.ts'
import { keyDown, keyUp } from './keyboard/keys.ts'
import { intoFrame } from './mouse/frames.ts'
import { cancelDrag, playPointer, pointerLeft } from './mouse/mouse.ts'
import { movingPointer } from './mouse/resting.ts'
import { stylesApplied } from './styles/marks.ts'
import { senderOf, sendToChild } from './surroundings.ts'

async function playOne(event: DeviceEvent): Promise<void> {
  syncFocus()
  if (isPointerInput(event)) await playPointer(event)
  else if (!(event.type === 'keydown' && event.key === 'Escape' && (await cancelDrag()))) await playKey(event)
  await focusSettled()
  await stylesApplied()
}

async function playKey(event: Exclude<DeviceEvent, { x: number }>): Promise<void> {
  // `contentWindow.focus()` gives an editable body the keys, and nobody hears of it.
  if (!focusedElement() && isRichText(document.body)) moveFocus(document.body)
  const focused = focusedElement()
  if (event.type !== 'keyup' && isFrame(focused)) activateAlone()
  if (isFrame(focused)) await sendToChild(focused, { type: 'play', event })
  else if (event.type === 'text') await insertText(event.text)
  else await (event.type === 'keydown' ? keyDown(event) : keyUp(event))
}

/** Chrome delivers these once a frame, and what handles a drag or a scroll counts on that frame. */
function isFrameAligned(event: DeviceEvent): boolean {
  return event.type === 'wheel' || (event.type === 'move' && event.buttons !== 0)
}

/** Plays device events into this document, and on into the frames that they reach. Points are in its viewport. */
export async function play(events: DeviceEvent[]): Promise<void> {
  await movingPointer(async () => {
    for (const event of events) {
      await playOne(event)
      // Real events come in tasks of their own, with the page's work in between.
      await (isFrameAligned(event) ? nextFrame() : nextTask())
    }
  })
}

async function probe(event: DeviceEvent): Promise<void> {
  const target = isPointerInput(event) ? targetAt(event.x, event.y) : focusedElement()
  if (!isFrame(target)) return
  await sendToChild(target, { type: 'probe', event: isPointerInput(event) ? intoFrame(target, event) : event })
}

export async function onFrameMessage(message: FrameMessage): Promise<void> {
  const child = senderOf(message)
  switch (message.type) {
    case 'play':
      return movingPointer(() => playOne(message.event))
    case 'probe':
      return probe(message.event)
    case 'activated':
      activateAlone()
      return activateAncestors()
    case 'pointerLeft':
      return pointerLeft()
    case 'scroll':
      return scrollBy(child ?? document.documentElement, message.deltaX, message.deltaY)
    case 'focusMoved':
      if (message.childIndex === undefined) loseFrameFocus()
      else if (!child || focusedElement() === child) syncFocus()
      else moveFocus(child)
      return focusSettled()
    case 'tabInto':
    case 'tabOutOf':
      noteDevice('keyboard')
      await tabFrom(child ?? null, message.backwards)
      return focusSettled()
  }
}
