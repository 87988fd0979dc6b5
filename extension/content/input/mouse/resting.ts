/** When the page changes under a resting pointer, Chrome hovers over what is there with the next frame. */
import { nextFrame } from '../../waiting/clock.ts'
import { isPointerInside, refreshHover } from './mouse.ts'

let gestures = 0
let isDue = false

export function notePageChange(): void {
  if (isDue || !isPointerInside()) return
  isDue = true
  void nextFrame().then(() => {
    isDue = false
    return gestures > 0 ? undefined : refreshHover()
  })
}

/** Keeps those events out of the middle of a gesture, and brings hover up to date at its end. */
export async function movingPointer(gesture: () => Promise<void>): Promise<void> {
  gestures++
  try {
    await gesture()
    await refreshHover()
  } finally {
    gestures--
  }
}
