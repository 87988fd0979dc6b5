import { RidealongError } from '../../../framework/shared/errors.ts'
/** The browser's half of `input: 'os'`. The events themselves come from the native bridge, between begin and end. */
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import type { WindowPosition } from '../../../framework/shared/protocol/commands/input.ts'
import { withFramePath } from '../documents/frame-routing.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { guarded } from './guarded.ts'

const underWay = new WeakMap<OwnedTab, () => Promise<ActionResult>>()

export async function whereabouts(tab: OwnedTab): Promise<WindowPosition> {
  const { active, title = '', windowId, width: innerWidth = 0, height: innerHeight = 0 } = await chrome.tabs.get(tab.id)
  if (!active) {
    const remedy = 'Input from the system goes to the tab that is showing. Switch to this one first.'
    throw new RidealongError('NotFrontmost', 'the page is in a tab in the background', remedy)
  }
  const { left: x = 0, top: y = 0, width = 0, height = 0 } = await chrome.windows.get(windowId)
  // Chrome does not say where the viewport is. The border is as wide below it as beside it, and the rest is above.
  const border = (width - innerWidth) / 2
  const origin = { x: x + border, y: y + height - innerHeight - border }
  return { title, window: { x, y, width, height }, origin, zoom: await chrome.tabs.getZoom(tab.id) }
}

/** Resolves when the page is ready for the input. */
export function beginOsInput(tab: OwnedTab, { isPointer, title, timeout }: Params<'input.osBegin'>): Promise<void> {
  tab.hadRealInput = true
  return new Promise((ready, fail) => {
    const outcome = withFramePath(tab, { tab: tab.id, query: [], title, timeout }, ({ last }) =>
      guarded(tab, last, { isPointer, fromSystem: true }, () => {
        ready()
        return new Promise((sent) =>
          underWay.set(tab, () => {
            sent()
            return outcome
          }),
        )
      }),
    )
    outcome.catch(fail)
  })
}

export async function endOsInput(tab: OwnedTab): Promise<ActionResult> {
  const end = underWay.get(tab)
  underWay.delete(tab)
  return { secret: (await end?.())?.secret }
}
