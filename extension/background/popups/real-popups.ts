/** Adopts the tabs that Chrome itself opens from ours, and holds each until its owner has set it up. */
import { popupNavigationSchema } from '../../../framework/shared/protocol/commands/popup.ts'
import { Signal } from '../../../framework/shared/signal.ts'
import type { Size } from '../../../framework/shared/tree/node.ts'
import { attachmentOf } from '../debugger/debugger.ts'
import { allowsForm } from '../documents/content-policies.ts'
import { syncFrames } from '../documents/frame-sync.ts'
import { lastAborted } from '../documents/frame-tracking.ts'
import { onSyncRequest } from '../documents/sync-requests.ts'
import { OwnedTab, TOP_FRAME } from '../tabs/owned-tab.ts'
import { addTabHooks, adoptTab, allTabs, findTab } from '../tabs/tabs.ts'
import { closeTab, fitViewport, isOurWindow, rememberWindow } from '../windows/windows.ts'
import { hasStandIns } from './popups.ts'

interface Popup {
  opener: OwnedTab
  /** Where it is going first. */
  url: string
  /** It may go on: it is set up, or never will be. */
  isReady: boolean
  /** Its opener has waited for it. */
  isClaimed?: true
}

/** How long Chrome may take to announce a tab that it has made. */
const ANNOUNCE_MS = 5000
const SET_UP_MS = 30_000
const FIRST_PAGE_MS = 60_000

/** By tab id, until that closes. */
const popups = new Map<number, Popup>()
const changed = new Signal()

function setReady(id: number): void {
  const [popup, tab] = [popups.get(id), findTab(id)]
  if (popup) popup.isReady = true
  if (tab) attachmentOf(tab).isHeld = false
  changed.notify()
}

/** A tab among others is throttled, so it gets a window of its own. Gives that, and the size that the page asked for. */
async function ownWindow(opener: OwnedTab, id: number): Promise<{ windowId: number; asked?: Size }> {
  const { windowId, width = 0, height = 0 } = await chrome.tabs.get(id)
  if (!isOurWindow(opener) || !opener.settings.popups) return { windowId }
  if ((await chrome.windows.get(windowId)).type !== 'normal')
    return { windowId, asked: width && height ? { width, height } : undefined }
  return { windowId: (await chrome.windows.create({ tabId: id, type: 'popup', focused: false }))!.id! }
}

async function adopt(opener: OwnedTab, id: number): Promise<void> {
  const { windowId, asked } = await ownWindow(opener, id)
  const { opened: _opened, init: _init, bindings: _bindings, ...settings } = opener.settings
  const { allowOrigins, allowDebugger } = opener
  const tab = new OwnedTab(id, windowId, opener.client, { settings, allowOrigins, allowDebugger })
  // What a lent tab opens is its user's, as that tab is.
  const isOurs = isOurWindow(opener)
  tab.lent = !isOurs
  const isHeld = (attachmentOf(tab).isHeld = settings.popups === 'native' || settings.popups === 'real')
  const viewport = isOurs && settings.popups ? (asked ?? opener.viewport) : undefined
  await Promise.all([
    isOurs && rememberWindow(tab),
    adoptTab(tab),
    syncFrames(tab),
    viewport && fitViewport(tab, viewport),
  ])
  if (opener.closedBecause !== undefined) await closeTab(tab, 'its opener has closed')
  else opener.emit('popup', { tab: id, viewport, isHeld })
  if (!isHeld) setReady(id)
}

function onCreated({ sourceTabId, tabId, url }: { sourceTabId: number; tabId: number; url: string }): void {
  const opener = findTab(sourceTabId)
  if (!opener || findTab(tabId) || popups.has(tabId)) return
  popups.set(tabId, { opener, url, isReady: false })
  changed.notify()
  // It may close again at once, as for a download.
  const adopting = adopt(opener, tabId).catch(() => setReady(tabId))
  opener.popupsAnnounced = Promise.all([opener.popupsAnnounced, adopting])
}

function untilReady(id: number): Promise<unknown> {
  return changed.until(() => popups.get(id)?.isReady !== false || undefined, Date.now() + SET_UP_MS)
}

/** In a launched browser, whose pipe holds each new page. */
export async function holdPopup(target: string, opener: string): Promise<void> {
  const targets = await chrome.debugger.getTargets()
  const [id, openerId] = [target, opener].map((wanted) => targets.find((each) => each.id === wanted)?.tabId)
  // An opener that is an iframe has no tab here.
  if (id === undefined || (openerId !== undefined && !findTab(openerId))) return
  await changed.until(() => popups.get(id), Date.now() + ANNOUNCE_MS)
  await untilReady(id)
}

export async function resumePopup(tab: OwnedTab): Promise<void> {
  setReady(tab.id)
  const isBlank = (url: string): boolean => url === '' || url.startsWith('about:')
  const hasCome = (): unknown => {
    const shown = tab.frames.get(TOP_FRAME)
    const isThere = shown && (!isBlank(shown.url) || isBlank(popups.get(tab.id)?.url ?? ''))
    return isThere || lastAborted.get(tab) || tab.closedBecause
  }
  await tab.changed.until(hasCome, Date.now() + FIRST_PAGE_MS)
}

// In an attached browser, the opener has made a blank window, and stands still until it may send that to `url`.
onSyncRequest('popup.ready', async (url: unknown, tab) => {
  const unclaimed = (): [number, Popup] | undefined =>
    [...popups].findLast(([, { opener, isClaimed }]) => opener === tab && !isClaimed)
  const [id, popup] = (await changed.until(unclaimed, Date.now() + ANNOUNCE_MS)) ?? []
  if (id === undefined || !popup) return
  Object.assign(popup, { isClaimed: true, url: String(url) })
  await untilReady(id)
})

// Chrome does not hold the opener's `form-action` against a navigation that we make in the form's place.
onSyncRequest('popup.allowsForm', (data: unknown, tab, port) => {
  const destination = popupNavigationSchema.safeParse(data).data
  return destination && allowsForm(tab, port, destination)
})

// Whether a name could stand for a window that is there already.
onSyncRequest(
  'popup.hasRelatives',
  (_none, tab) => hasStandIns(tab) || popups.has(tab.id) || [...popups.values()].some(({ opener }) => opener === tab),
)

const { onCreatedNavigationTarget: created } = chrome.webNavigation

chrome.tabs.onRemoved.addListener((id) => popups.delete(id) && changed.notify())

addTabHooks({
  adopted() {
    if (!created.hasListener(onCreated)) created.addListener(onCreated)
  },
  released({ id }) {
    if (popups.delete(id)) changed.notify()
    if (allTabs().length === 0) created.removeListener(onCreated)
  },
})
