import { Queue } from '../../../framework/shared/queue.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'

const syncs = new WeakMap<OwnedTab, { queue: Queue; waiting?: Promise<void> }>()

/**
 * Compares a tab's frames with the browser's. No event tells of a frame that is removed, of the parent of one that is
 * still empty, or of those that come back from the back-forward cache.
 *
 * Each new frame asks for this, and each answer lists all frames. So those that ask meanwhile share the next turn.
 */
export function syncFrames(tab: OwnedTab): Promise<void> {
  const sync = syncs.get(tab) ?? { queue: new Queue() }
  syncs.set(tab, sync)
  return (sync.waiting ??= sync.queue.run(() => {
    sync.waiting = undefined
    return compare(tab)
  }))
}

async function compare(tab: OwnedTab): Promise<void> {
  const before = new Map(tab.frames)
  const all = await chrome.webNavigation.getAllFrames({ tabId: tab.id }).catch(() => null)
  // An event that came meanwhile is newer than this answer.
  if (!all || tab.frames.get(TOP_FRAME)?.documentId !== before.get(TOP_FRAME)?.documentId) return
  const real = all
    .filter(({ documentLifecycle }) => documentLifecycle === 'active')
    .sort((a, b) => a.frameId - b.frameId)
  if (before.has(TOP_FRAME) && real[0]?.documentId !== before.get(TOP_FRAME)?.documentId) return

  for (const { frameId, parentFrameId: parent, documentId, url } of real) {
    const known = tab.frames.get(frameId)
    if (known?.parent !== parent) tab.setFrame(frameId, { documentId, url, state: 'load', ...known, parent })
  }
  const realIds = new Set(real.map(({ frameId }) => frameId))
  for (const [frame, state] of before) {
    // An empty document may have connected before the browser lists it. One that was loaded is always listed.
    const mayBeUnlisted = tab.ports.has(state.documentId) && !/^https?:/.test(state.url)
    const isGone = !realIds.has(frame) && !mayBeUnlisted
    if (isGone && tab.frames.get(frame) === state) tab.removeFrame(frame)
  }
}
