import type { popupCommands } from '../../../framework/shared/protocol/commands/popup.ts'
import type { WorkerHandlers } from '../hub/client.ts'
import { assertThrowaway } from '../profile/throwaway.ts'
import { tabOf } from '../tabs/tabs.ts'
import { startPopup } from './popups.ts'
import { holdPopup, resumePopup } from './real-popups.ts'

export const popupHandlers: WorkerHandlers<keyof typeof popupCommands> = {
  'popup.start': ({ tab, request }, client) => startPopup(tabOf(client, tab), request),
  'popup.resume': ({ tab }, client) => resumePopup(tabOf(client, tab)),
  'popup.hold': ({ target, opener }, client) => {
    assertThrowaway(client, 'hold new tabs')
    return holdPopup(target, opener)
  },
}
