/**
 * Chrome's "is debugging this browser" bar slides into every window, and takes its height from the viewport until some
 * seconds after the last detach. Nothing announces it, so our windows are measured for as long as it may come or go.
 */
import { pause } from '../../../framework/shared/signal.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { allTabs } from '../tabs/tabs.ts'
import { resize } from '../windows/windows.ts'
import { attachListeners } from './attachment.ts'
import { hasDebugger } from './debugger.ts'

/** Chrome starts to take the bar away after 5 s. On a busy machine it is gone much later. */
const LINGER_MS = 30_000
const LOOK_MS = 100

/** As last seen, so that a window which the screen keeps too small is not tried again and again. */
const heights = new WeakMap<OwnedTab, number | undefined>()
let until = 0

async function refit(tab: OwnedTab): Promise<void> {
  const { height } = await chrome.tabs.get(tab.id)
  // The debugger holds the viewport of its own tab, and a person may size a window as they like.
  const hasPerson = tab.settings.popups === false
  if (!tab.viewport || hasDebugger(tab) || hasPerson || height === heights.get(tab)) return
  heights.set(tab, (await resize(tab, tab.viewport)).height)
}

async function keepViewports(): Promise<void> {
  while (Date.now() < until) {
    await pause(LOOK_MS)
    if (allTabs().some(hasDebugger)) until = Date.now() + LINGER_MS
    // A tab may close meanwhile.
    await Promise.allSettled(allTabs().map(refit))
  }
}

attachListeners.add(({ tab: { client } }) => {
  // A launched browser shows no bar.
  if (client.throwaway) return
  const isKeeping = Date.now() < until
  until = Date.now() + LINGER_MS
  if (!isKeeping) void keepViewports()
})
