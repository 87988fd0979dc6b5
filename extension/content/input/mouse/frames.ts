import type { PointerInput } from '../../../../framework/protocol/device-events.ts'
import { tellChild } from '../surroundings.ts'

/** Hands the event to the frame's own engine, in the frame's coordinates. */
export function playInFrame(frame: HTMLIFrameElement, input: PointerInput): Promise<void> {
  const { left, top, width, height } = frame.getBoundingClientRect()
  const { paddingLeft, paddingTop } = getComputedStyle(frame)
  const x = ((input.x - left) * frame.offsetWidth) / width - frame.clientLeft - Number.parseFloat(paddingLeft)
  const y = ((input.y - top) * frame.offsetHeight) / height - frame.clientTop - Number.parseFloat(paddingTop)
  return tellChild(frame, { type: 'play', event: { ...input, x, y } })
}
