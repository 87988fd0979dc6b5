/** Adopts the tabs that the browser itself opens from ours: for a person at the page, or by a way that no hook covers. */
import { syncFrames } from '../documents/frame-sync.ts'
import { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks, adoptTab, allTabs, findTab } from '../tabs/tabs.ts'
import { closeTab, isOurWindow, rememberWindow } from '../windows/windows.ts'

async function adopt(opener: OwnedTab, id: number): Promise<void> {
  let { windowId } = await chrome.tabs.get(id)
  // What a lent tab opens is its user's, as that tab is.
  const isOurs = isOurWindow(opener)
  if (isOurs && opener.settings.popups && (await chrome.windows.get(windowId)).type === 'normal')
    windowId = (await chrome.windows.create({ tabId: id, type: 'popup', focused: false }))!.id!
  const { opened: _opened, init: _init, ...settings } = opener.settings
  const tab = new OwnedTab(id, windowId, opener.client, { settings, allowOrigins: opener.allowOrigins })
  tab.lent = !isOurs
  await Promise.all([isOurs && rememberWindow(tab), adoptTab(tab), syncFrames(tab)])
  if (opener.closedBecause !== undefined) return closeTab(tab, 'its opener has closed')
  opener.emit('popup', { tab: id })
}

function onCreated({ sourceTabId, tabId }: { sourceTabId: number; tabId: number }): void {
  const opener = findTab(sourceTabId)
  // It may close again at once, as for a download.
  if (opener && !findTab(tabId)) void Promise.allSettled([adopt(opener, tabId)])
}

const { onCreatedNavigationTarget: created } = chrome.webNavigation

addTabHooks({
  adopted() {
    if (!created.hasListener(onCreated)) created.addListener(onCreated)
  },
  released() {
    if (allTabs().length === 0) created.removeListener(onCreated)
  },
})
