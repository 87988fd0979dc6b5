/** Changing the viewport of a page that is already there. */
import type { Screen } from '../../framework/protocol/commands/picture.ts'
import { RidealongError } from '../../framework/protocol/errors.ts'
import { pause } from '../../framework/protocol/signal.ts'
import type { Size } from '../../framework/tree/node.ts'
import { DocumentPort } from './document-port.ts'
import { readyPort } from './documents.ts'
import { Stop } from './frame-routing.ts'
import { unpinned } from './input/trusted.ts'
import { TOP_FRAME, type OwnedTab } from './owned-tab.ts'
import { resize } from './windows.ts'

/** Nothing tells a hidden page of its new size. Counting looks, not time, spares one that is only busy. */
const LOOKS = 150
const LOOK_MS = 10

const isSame = (a: Partial<Size>, b: Size): boolean => a.width === b.width && a.height === b.height

/** As the page has it, if there is one that answers. */
async function screenOf(tab: OwnedTab): Promise<Screen | undefined> {
  const frame = tab.unused ? undefined : tab.frames.get(TOP_FRAME)
  const port = frame && !frame.error && readyPort(tab, frame)
  if (!(port instanceof DocumentPort)) return undefined
  const target = { tab: tab.id, query: [], title: 'measure the page', timeout: 0 }
  return new Stop(port, target, Date.now()).call('picture.painted', { frames: 0 }).catch(() => undefined)
}

/** Returns once the page has its new size. Chrome sends a page none until it has drawn the last, as a covered one never does. */
export async function setViewport(tab: OwnedTab, viewport: Size): Promise<Size> {
  const [window, page] = await Promise.all([chrome.tabs.get(tab.id), screenOf(tab)])
  const reached = await unpinned(tab, () => resize(tab, viewport))
  // Under a browser zoom, a page's size is not its window's.
  if (!page || isSame(page, reached) || (page.painting && isSame(window, reached))) return reached
  for (let look = 1; ; look++) {
    const now = await screenOf(tab)
    if (!now || !isSame(now, page) || (look === LOOKS && now.painting)) return reached
    if (look === LOOKS) break
    await pause(LOOK_MS)
  }
  throw new RidealongError(
    'WindowCovered',
    'could not set the viewport: its window is covered or minimised',
    'Chrome resizes such a page only once after it has loaded. The next one to load gets the new size.',
    'Set the size before goto(), or leave a part of the window showing.',
  )
}
