/** Keeps each owned tab's frames up to date. It listens only while there is such a tab. */
import type { LoadState } from '../../../framework/shared/protocol/commands/tab.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks, allTabs, findTab } from '../tabs/tabs.ts'
import { injectDriver } from './documents.ts'
import { syncFrames } from './frame-sync.ts'

interface Details {
  tabId: number
  frameId: number
  parentFrameId: number
  url: string
  documentId?: string
  documentLifecycle?: string
  error?: string
  transitionQualifiers?: string[]
}

export const ABORTED = 'net::ERR_ABORTED'

/** The last navigation of each tab's top frame that ended without a new document. */
export const lastAborted = new WeakMap<OwnedTab, { url: string }>()

/** The URL of a navigation that counts as ended, though the browser has yet to abort it. */
const endedEarly = new WeakMap<OwnedTab, string>()

/** For a navigation that will bring no document, and stays paused for as long as its answer is read. */
export function endNavigation(tab: OwnedTab, url: string): void {
  endedEarly.set(tab, url)
  tab.arrive(TOP_FRAME)
  lastAborted.set(tab, { url })
  tab.changed.notify()
}

function began(tab: OwnedTab, { frameId }: Details): void {
  tab.navigating.add(frameId)
}

function committed(
  tab: OwnedTab,
  { frameId, parentFrameId, documentId = '', url, transitionQualifiers }: Details,
): void {
  tab.arrive(frameId)
  const previous = tab.frames.get(frameId)?.documentId
  if (previous !== undefined && previous !== documentId) closeSoon(tab, previous)
  // Of a `blob:` URL, Chrome reports nothing after this.
  const state = url.startsWith('blob:') ? 'load' : 'commit'
  tab.setFrame(frameId, { parent: parentFrameId, documentId, url, state })
  if (frameId === TOP_FRAME && !url.startsWith('about:')) injectDriver(tab, documentId)
  if (frameId === TOP_FRAME && transitionQualifiers?.includes('forward_back')) void syncFrames(tab)
}

/**
 * A port closes by itself when its document goes, behind its last messages, which may say that an action was done.
 * This is for a document whose process hangs, and so never says.
 */
function closeSoon(tab: OwnedTab, documentId: string): void {
  const port = tab.ports.get(documentId)
  if (port) setTimeout(() => port.close(), 3000)
}

function reached(state: LoadState): (tab: OwnedTab, details: Details) => void {
  return (tab, { frameId, documentId }) => {
    const frame = tab.frames.get(frameId)
    if (!frame || frame.documentId !== documentId) return
    tab.setFrame(frameId, { ...frame, state })
    // No relay has connected, so the document came unmarked, and the driver has to bring one.
    if (!tab.ports.has(frame.documentId) && /^https?:/.test(frame.url)) injectDriver(tab, frame.documentId)
  }
}

function failed(tab: OwnedTab, { frameId, parentFrameId, documentId = '', url, error }: Details): void {
  const frame = tab.frames.get(frameId)
  if (frame?.documentId === documentId) {
    // Its loading was cut short: by `window.stop()`, by a broken connection, or by the next navigation.
    if (!tab.navigating.has(frameId)) tab.setFrame(frameId, { ...frame, state: 'load' })
    return
  }
  if (frameId === TOP_FRAME && error === ABORTED && endedEarly.get(tab) === url) return void endedEarly.delete(tab)
  tab.arrive(frameId)
  if (error !== ABORTED) tab.setFrame(frameId, { parent: parentFrameId, documentId, url, state: 'load', error })
  else if (frameId === TOP_FRAME) lastAborted.set(tab, { url })
}

function movedWithin(tab: OwnedTab, { frameId, url }: Details): void {
  // Otherwise it is the old document that has changed its own URL, while the navigation goes on.
  if (!tab.navigating.has(frameId)) tab.arrive(frameId)
  const frame = tab.frames.get(frameId)
  // A connected document reports its URL itself, in order with its answers.
  if (frame && !tab.ports.has(frame.documentId)) tab.setFrame(frameId, { ...frame, url })
}

const { webNavigation } = chrome
const listeners = (
  [
    [webNavigation.onBeforeNavigate, began],
    [webNavigation.onCommitted, committed],
    [webNavigation.onDOMContentLoaded, reached('domcontentloaded')],
    [webNavigation.onCompleted, reached('load')],
    [webNavigation.onErrorOccurred, failed],
    [webNavigation.onReferenceFragmentUpdated, movedWithin],
    [webNavigation.onHistoryStateUpdated, movedWithin],
  ] as const
).map(([event, handle]) => {
  const listener = (details: Details): void => {
    const tab = findTab(details.tabId)
    if (!tab || details.documentLifecycle === 'prerender') return
    handle(tab, details)
    tab.changed.notify()
  }
  return { event, listener }
})

addTabHooks({
  adopted() {
    for (const { event, listener } of listeners) if (!event.hasListener(listener)) event.addListener(listener)
  },
  released() {
    if (allTabs().length === 0) for (const { event, listener } of listeners) event.removeListener(listener)
  },
})
