/**
 * Chrome's "is debugging this browser" bar slides into every window, and takes its height from the viewport until some
 * seconds after the last detach. Nothing announces it, so our windows are measured for as long as it may come or go.
 */
import { pause } from '../../../framework/shared/signal.ts'
import { onDocumentMessage } from '../documents/documents.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { allTabs } from '../tabs/tabs.ts'
import { pinIfAllowed } from '../windows/pinned-viewport.ts'
import { resize } from '../windows/windows.ts'
import { attachListeners } from './attachment.ts'
import { hasDebugger } from './debugger.ts'

/** Chrome starts to take the bar away after 5 s. On a busy machine it is gone much later. */
const SHOWN_MS = 6000
const LINGER_MS = 30_000
const LOOK_MS = 100
/** A page that hangs, or waits for its dialog's answer, does not answer the debugger. */
const PINNING_MS = 1000

/** As last seen, so that a window which the screen keeps too small is not tried again and again. */
const heights = new WeakMap<OwnedTab, number | undefined>()
const covered = new WeakSet<OwnedTab>()
/** Chrome may have refused the debugger. Or a picture has borrowed it, and its return would give the page a `focus`. */
const leftAlone = new WeakSet<OwnedTab>()
let lastAttached = 0

const isWithin = (ms: number): boolean => Date.now() < lastAttached + ms

/** The debugger holds the viewport of its own tab, and a person may size a window as they like. */
const isOursToKeep = (tab: OwnedTab): boolean =>
  tab.viewport !== undefined && !hasDebugger(tab) && tab.settings.popups !== false

/** A covered page takes only the first of the sizes that the sliding bar gives it, so resizing its window is no help. */
async function pinIfCovered(tab: OwnedTab): Promise<void> {
  if (!covered.has(tab) || leftAlone.has(tab) || !isOursToKeep(tab)) return
  leftAlone.add(tab)
  tab.isPinning = true
  await Promise.race([Promise.allSettled([pinIfAllowed(tab)]), pause(PINNING_MS)])
  tab.isPinning = false
  tab.changed.notify()
}

async function refit(tab: OwnedTab): Promise<void> {
  const { height } = await chrome.tabs.get(tab.id)
  if (!isOursToKeep(tab) || height === heights.get(tab)) return
  if (height !== tab.viewport!.height) void pinIfCovered(tab)
  heights.set(tab, (await resize(tab, tab.viewport!)).height)
}

async function keepViewports(): Promise<void> {
  while (isWithin(LINGER_MS)) {
    await pause(LOOK_MS)
    if (allTabs().some(hasDebugger)) lastAttached = Date.now()
    // A tab may close meanwhile.
    await Promise.allSettled(allTabs().map(refit))
  }
}

attachListeners.add(({ tab: attached }) => {
  // A launched browser shows no bar.
  if (attached.client.throwaway) return
  leftAlone.add(attached)
  const isKeeping = isWithin(LINGER_MS)
  lastAttached = Date.now()
  if (!isKeeping) void keepViewports()
  for (const tab of allTabs()) void pinIfCovered(tab)
})

onDocumentMessage('covered', (isCovered: boolean, tab, port) => {
  if (port.frameId !== TOP_FRAME) return
  if (isCovered) covered.add(tab)
  else covered.delete(tab)
  if (isWithin(SHOWN_MS)) void pinIfCovered(tab)
})
