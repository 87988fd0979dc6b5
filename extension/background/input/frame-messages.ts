import { hasCode } from '../../../framework/shared/errors.ts'
import type { FrameMessage } from '../../../framework/shared/protocol/device-events.ts'
import type { Query } from '../../../framework/shared/query.ts'
import { throughNavigation } from '../commands/content-commands.ts'
import { withFramePath } from '../documents/frame-routing.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addToGesture } from './gesture.ts'

/** Input is for a frame that is there. Mere news of the pointer or of focus is not worth a wait. */
const PATIENCE_MS = { input: 5000, update: 0 }

function isInput(message: FrameMessage): boolean {
  if (message.type !== 'play') return !['pointerLeft', 'focusMoved', 'activated'].includes(message.type)
  // Tab may have taken focus into the frame, and its key has yet to come up.
  return message.event.type !== 'move' && message.event.type !== 'keyup'
}

/** Takes a message to the engine of the frame that `query` leads to from `frame`. */
export async function deliver(tab: OwnedTab, frame: number, query: Query, message: FrameMessage): Promise<void> {
  const timeout = isInput(message) ? PATIENCE_MS.input : PATIENCE_MS.update
  const target = { tab: tab.id, frame, query, title: 'send input to a frame', timeout, ifNoFrame: null }
  try {
    await withFramePath(tab, target, ({ last }) => {
      const heard = last.call('input.frameMessage', { message })
      addToGesture(
        tab,
        throughNavigation(tab, last, () => heard.catch(() => ({}))),
      )
      return heard
    })
  } catch (error) {
    // The pointer may pass over a frame that cannot be reached, or that the run may not act on.
    if (isInput(message) || hasCode(error, 'Internal')) throw error
  }
}
