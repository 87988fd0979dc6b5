import type { Screen } from '../../../framework/shared/protocol/commands/picture.ts'
import { after, nextFrame } from '../waiting/clock.ts'
import { restage } from './stage.ts'

/** A sleeping display, or a window system that tells Chrome nothing, stops frames without making the page hidden. */
const LOOK_MS = 100
const LOOKS = 15

/** Whether a real frame comes. Counting looks, not time, keeps a page that is only busy from seeming covered. */
function realFrame(): Promise<boolean> {
  return new Promise((resolve) => {
    let cancel: (() => void) | undefined
    const request = requestAnimationFrame(() => {
      cancel?.()
      resolve(true)
    })
    const look = (left: number): void => {
      if (!document.hidden && left > 0) return void (cancel = after(LOOK_MS, () => look(left - 1)))
      cancelAnimationFrame(request)
      resolve(false)
    }
    look(LOOKS)
  })
}

export async function painted(frames: number): Promise<Screen> {
  let painting = !document.hidden
  if (frames > 0) restage()
  for (let frame = 0; frame < frames && painting; frame++) {
    // An iframe that is out of sight gets no frames, and needs none.
    if (window === top) painting = await realFrame()
    else await nextFrame()
  }
  return { painting, width: innerWidth, height: innerHeight, ratio: devicePixelRatio }
}
