/** Changing the viewport of a page that is already there. */
import { RidealongError } from '../../../framework/shared/errors.ts'
import type { Screen } from '../../../framework/shared/protocol/commands/picture.ts'
import { pause } from '../../../framework/shared/signal.ts'
import type { Size } from '../../../framework/shared/tree/node.ts'
import { DocumentPort } from '../documents/document-port.ts'
import { readyPort } from '../documents/documents.ts'
import { FrameHop } from '../documents/frame-routing.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { isPinned, pinIfAllowed, pinViewport } from './pinned-viewport.ts'
import { fitViewport } from './windows.ts'

/** Nothing tells a hidden page of its new size. Counting looks, not time, spares one that is only busy. */
const LOOKS = 150
const LOOK_MS = 10
const DRIVER_MS = 2000

const isSame = (a: Partial<Size>, b: Size): boolean => a.width === b.width && a.height === b.height

/** As the page has it, if there is one that answers. */
async function screenOf(tab: OwnedTab): Promise<Screen | undefined> {
  const frame = tab.unused ? undefined : tab.frames.get(TOP_FRAME)
  // Just after a navigation, the driver is still on its way into the page.
  const port = frame && !frame.error && (await tab.until(() => readyPort(tab, frame), Date.now() + DRIVER_MS))
  if (!(port instanceof DocumentPort)) return undefined
  const target = { tab: tab.id, query: [], title: 'measure the page', timeout: 0 }
  return new FrameHop(port, target, Date.now()).call('picture.painted', { frames: 0 }).catch(() => undefined)
}

/** Such a tab gives its pinned size when it is measured. Its window only follows, as far as the screen allows. */
async function resizePinned(tab: OwnedTab, viewport: Size): Promise<Size> {
  const before = tab.viewport!
  const { width = 0, height = 0 } = await chrome.windows.get(tab.windowId)
  const size = { width: width + viewport.width - before.width, height: height + viewport.height - before.height }
  tab.viewport = viewport
  await Promise.allSettled([chrome.windows.update(tab.windowId, size)])
  await pinViewport(tab, '`viewport`')
  return viewport
}

/** Returns once the page has its new size. Chrome sends a page none until it has drawn the last, as a covered one never does. */
export async function setViewport(tab: OwnedTab, viewport: Size): Promise<Size> {
  const [window, page] = await Promise.all([chrome.tabs.get(tab.id), screenOf(tab)])
  const reached = await (isPinned(tab) ? resizePinned : fitViewport)(tab, viewport)
  // Under a browser zoom, a page's size is not its window's.
  if (!page || isSame(page, reached) || (page.painting && !isPinned(tab) && isSame(window, reached))) return reached
  for (let look = 1; look <= 2 * LOOKS; look++) {
    const now = await screenOf(tab)
    if (!now || isSame(now, reached)) return reached
    const isOver = !isSame(now, page) || look >= LOOKS
    if (isOver && now.painting && (!isPinned(tab) || look >= LOOKS)) return reached
    // A covered page may have used up its one change, also on the debugger's bar.
    if (isOver && !isPinned(tab) && !(await pinIfAllowed(tab))) {
      if (isSame(now, page)) break
      return reached
    }
    await pause(LOOK_MS)
  }
  throw new RidealongError(
    'WindowCovered',
    'could not set the viewport: its window is covered or minimised',
    'Chrome resizes such a page only once after it has loaded. The next one to load gets the new size.',
    'Set the size before goto(), leave a part of the window showing, or allow the debugger.',
  )
}
