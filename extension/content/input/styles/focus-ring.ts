import { MARK_PREFIX } from '../../../shared/state-marks.ts'
import { askWorker } from '../surroundings.ts'

const RING = `[${MARK_PREFIX}focus-visible]:not(html, body) { outline: auto 1px -webkit-focus-ring-color }`

let isInserted = false

/** Chrome's own rule cannot be rewritten. As a user style, its stand-in gives way to the page's rules all the same. */
export function drawFocusRings(): void {
  if (!isInserted) void askWorker('insertStyles', { css: RING, origin: 'USER' })
  isInserted = true
}
