import type { PageFeature } from '../link.ts'
import { hookActivation } from './activation.ts'
import { askThrough } from './ask.ts'
import { hookClipboard } from './clipboard.ts'
import { hookCloseWatchers } from './close-watchers.ts'
import { hookDataTransfer } from './data-transfer.ts'
import { hookFocus } from './focus.ts'
import { actInOwnWorld } from './own-world.ts'
import { hookDragEffects, hookPointerCapture } from './pointer.ts'
import { hookStates } from './states.ts'
import { hookValidity } from './validity.ts'

/** The APIs that answer differently after real input than after dispatched events. */
export const input: PageFeature<unknown> = (_settings, link) => {
  const ask = askThrough(link)
  hookFocus(ask)
  hookPointerCapture(ask)
  hookDragEffects(ask)
  hookActivation(ask)
  hookStates(ask)
  hookClipboard(ask, link)
  hookDataTransfer(link)
  hookValidity(link)
  hookCloseWatchers(link)
  actInOwnWorld(link)
  // Only the system's own chooser can give a file this path.
  link.handle('input.relativePaths', (paths: string[], element) => {
    for (const [index, file] of [...((element as HTMLInputElement).files ?? [])].entries()) {
      Object.defineProperty(file, 'webkitRelativePath', { value: paths[index] })
    }
  })
}
