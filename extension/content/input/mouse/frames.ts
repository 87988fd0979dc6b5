import type { PointerInput } from '../../../../framework/shared/protocol/device-events.ts'

/** The same event in the coordinates of the frame's own viewport. */
export function intoFrame(frame: HTMLIFrameElement, input: PointerInput): PointerInput {
  const { left, top, width, height } = frame.getBoundingClientRect()
  const { paddingLeft, paddingTop } = getComputedStyle(frame)
  const x = ((input.x - left) * frame.offsetWidth) / width - frame.clientLeft - Number.parseFloat(paddingLeft)
  const y = ((input.y - top) * frame.offsetHeight) / height - frame.clientTop - Number.parseFloat(paddingTop)
  return { ...input, x, y }
}
