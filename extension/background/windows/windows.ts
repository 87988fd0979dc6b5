/** Each page is a popup window of its own: unlike a background tab, one that is only unfocused runs at full speed. */
import { messageOf, RidealongError } from '../../../framework/shared/errors.ts'
import { HANDS_OFF } from '../../../framework/shared/protocol/tab-settings.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import { pause } from '../../../framework/shared/signal.ts'
import type { Size } from '../../../framework/shared/tree/node.ts'
import type { Client } from '../hub/client.ts'
import { OwnedTab, TOP_FRAME, type TabPlan } from '../tabs/owned-tab.ts'
import { adoptTab, allTabs, findTab, releaseTab } from '../tabs/tabs.ts'
import { pinIfAllowed } from './pinned-viewport.ts'

export interface Opened {
  tab: number
  window: number
}

const CASCADE_PX = 28
const CASCADE_LENGTH = 8
/** For a viewport that is far too large for the screen. */
const ANY_SCREEN: Size = { width: 800, height: 600 }
/** A page that hangs holds up its own closing. Chrome ends it in the end, and nothing here has to wait for that. */
const CLOSE_MS = 2000

/** What a window's frame adds to its viewport, as last measured. */
let chromeSize: Size = { width: 0, height: 0 }
const resizing = new Queue()
let place = 0
/** How many windows have been asked for and have not come yet. */
let opening = 0
/** The windows to close if this worker is ended or reloaded before it can. */
const opened = new Map<number, Opened>()

function remember(): Promise<void> {
  return chrome.storage.local.set({ opened: [...opened.values()] })
}

/** Notes a window that is ours to close, such as a popup that one of our pages has opened. */
export function rememberWindow(tab: OwnedTab): Promise<void> {
  opened.set(tab.id, { tab: tab.id, window: tab.windowId })
  return remember()
}

export function isOurWindow(tab: OwnedTab): boolean {
  return opened.has(tab.id)
}

export async function closeLeftoverWindows(): Promise<void> {
  const { opened: left = [] } = await chrome.storage.local.get<{ opened?: Opened[] }>('opened')
  if (left.length === 0) return
  // After a restart of the browser the ids may be anybody's, so both must fit, and the window must be a popup.
  const popups = await chrome.tabs.query({ windowType: 'popup' })
  const ours = popups.filter(({ id, windowId }) => left.some((entry) => entry.tab === id && entry.window === windowId))
  await Promise.all(ours.map(({ id }) => removeTab(id!)))
  await remember()
}

export async function removeTab(id: number): Promise<void> {
  await Promise.race([Promise.allSettled([chrome.tabs.remove(id)]), pause(CLOSE_MS)])
}

async function measure(tab: OwnedTab): Promise<{ inner: Size; outer: Size }> {
  const { width = 0, height = 0, tabs = [] } = await chrome.windows.get(tab.windowId, { populate: true })
  const { width: innerWidth = 0, height: innerHeight = 0 } = tabs.find(({ id }) => id === tab.id) ?? {}
  return { inner: { width: innerWidth, height: innerHeight }, outer: { width, height } }
}

/** Chrome sizes the outside of a window only, so this measures the inside and resizes by the difference. */
async function fit(tab: OwnedTab, viewport: Size): Promise<Size> {
  for (let attempt = 0; ; attempt++) {
    const { inner, outer } = await measure(tab)
    // A screen that is too small for the viewport gives what it has.
    if ((inner.width === viewport.width && inner.height === viewport.height) || attempt === 3) return inner
    chromeSize = { width: outer.width - inner.width, height: outer.height - inner.height }
    const size = { width: viewport.width + chromeSize.width, height: viewport.height + chromeSize.height }
    // Chrome refuses a window of which less than half would be on the screen.
    if (!(await chrome.windows.update(tab.windowId, size).catch(() => undefined))) return inner
  }
}

/** In turn, since two at once would each correct what the other has done. */
export function resize(tab: OwnedTab, viewport: Size): Promise<Size> {
  tab.viewport = viewport
  return resizing.run(() => fit(tab, viewport))
}

/** Gives the tab its viewport, through the debugger if its window cannot. Returns the size that it has then. */
export async function fitViewport(tab: OwnedTab, wanted: Size): Promise<Size> {
  const reached = await resize(tab, wanted)
  if ((reached.width === wanted.width && reached.height === wanted.height) || (await pinIfAllowed(tab))) return wanted
  if (tab.settings.popups !== false) tab.emit('viewportMissed', { wanted, reached })
  return reached
}

export function createWindow(viewport: Size): Promise<Opened> {
  // In turn, so that a new window does not lie exactly on one that is open, and hide it.
  place = allTabs().length + opening++ === 0 ? 0 : (place + 1) % CASCADE_LENGTH
  const offset = CASCADE_PX * place
  const create = ({ width, height }: Size): Promise<chrome.windows.Window | undefined> =>
    chrome.windows.create({
      url: 'about:blank',
      type: 'popup',
      focused: false,
      left: offset,
      top: offset,
      width,
      height,
    })
  return create({ width: viewport.width + chromeSize.width, height: viewport.height + chromeSize.height })
    .catch(() => create(ANY_SCREEN))
    .then((created) => ({ tab: created!.tabs![0]!.id!, window: created!.id! }))
    .finally(() => opening--)
    .catch((error: unknown) => {
      throw new RidealongError(
        'InvalidOption',
        `could not open a window: ${messageOf(error)}`,
        'Use a launched browser, with `headless: true`.',
      )
    })
}

/** Gives a client a blank page, in a new window or in `spare`. */
export async function openWindow(client: Client, viewport: Size, plan: TabPlan, spare?: Opened): Promise<OwnedTab> {
  const created = spare ?? (await createWindow(viewport))
  const tab = new OwnedTab(created.tab, created.window, client, plan)
  tab.startedBlank = tab.unused = true
  try {
    await Promise.all([rememberWindow(tab), adoptTab(tab), fitViewport(tab, viewport)])
    await firstPageShown(tab)
    if (client.gone) throw new RidealongError('TestEnded', 'the run ended while its window opened')
    return tab
  } catch (error) {
    await closeTab(tab, 'it could not be set up')
    throw error
  }
}

/** Makes sure that the arrival of `about:blank` is over, so that it is not taken for that of the first `goto`. */
async function firstPageShown(tab: OwnedTab): Promise<void> {
  const frame = await chrome.webNavigation.getFrame({ tabId: tab.id, frameId: TOP_FRAME })
  if (frame?.url && !tab.frames.has(TOP_FRAME)) {
    tab.setFrame(TOP_FRAME, { parent: -1, documentId: frame.documentId, url: frame.url, state: 'load' })
  }
  await tab.until(() => tab.frames.get(TOP_FRAME), Date.now() + 1000)
}

/** Closes a tab that we opened. One that was only lent is given back. */
export async function closeTab(tab: OwnedTab, reason: string): Promise<void> {
  // The hooks stay in a document until it goes, so they are told to let everything through.
  if (!opened.has(tab.id)) for (const port of tab.ports.values()) port.post({ settings: HANDS_OFF })
  await Promise.all([releaseTab(tab, reason), opened.has(tab.id) && removeTab(tab.id)])
}

export async function closeTabs(belongs: (tab: OwnedTab) => boolean, reason: string): Promise<void> {
  await Promise.all(
    allTabs()
      .filter(belongs)
      .map((tab) => closeTab(tab, reason)),
  )
}

chrome.tabs.onRemoved.addListener((id) => {
  if (opened.delete(id)) void remember()
  const tab = findTab(id)
  if (tab) void releaseTab(tab, 'its window was closed, by hand or by the page')
})
