/** Shows a test's page at 100%, whatever zoom the person has for its site, and leaves that zoom as it is. */
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { findTab } from '../tabs/tabs.ts'
import { isGuest, listenAsGuest } from './own-tabs.ts'

const resets = new WeakMap<OwnedTab, Promise<void>>()

/** Chrome forgets a tab's own zoom with each document. */
async function resetZoom({ id }: OwnedTab): Promise<void> {
  if ((await chrome.tabs.getZoom(id)) === 1) return
  // Sent together: a navigation between the two would make the second change the site's own zoom.
  await Promise.all([chrome.tabs.setZoomSettings(id, { scope: 'per-tab' }), chrome.tabs.setZoom(id, 1)])
}

/** Set while a new page may not have its true size yet. It never rejects. */
export function unzooming(tab: OwnedTab): Promise<void> | undefined {
  return resets.get(tab)
}

listenAsGuest(chrome.webNavigation.onCommitted, ({ tabId, frameId }: { tabId: number; frameId: number }) => {
  const tab = findTab(tabId)
  if (!isGuest(tab) || frameId !== TOP_FRAME) return
  // Chrome refuses it for a blank page and for an error page.
  const reset: Promise<void> = Promise.allSettled([resetZoom(tab)]).then(() => {
    if (resets.get(tab) === reset) resets.delete(tab)
  })
  resets.set(tab, reset)
})
