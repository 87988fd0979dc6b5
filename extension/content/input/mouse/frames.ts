import type { PointerInput } from '../../../../framework/shared/protocol/device-events.ts'
import { frameMatrix } from '../../dom/frame-matrix.ts'

/** The same event in the coordinates of the frame's own viewport. */
export function intoFrame(frame: HTMLIFrameElement, input: PointerInput): PointerInput {
  const { x, y } = frameMatrix(frame).inverse().transformPoint({ x: input.x, y: input.y })
  return { ...input, x, y }
}
