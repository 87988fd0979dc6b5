import type { Navigated } from '../../../framework/shared/protocol/commands/tab.ts'
import { withFramePath } from '../documents/frame-routing.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { navigate, type NavigationOptions } from './navigation.ts'

/** Nothing tells beforehand whether an entry is there, but the browser starts for one at once. */
const START_MS = 1000

class NoEntry extends Error {}

async function go(tab: OwnedTab, delta: number, title: string, timeout: number): Promise<void> {
  const arrivals = [...tab.arrivals.values()].join()
  const top = tab.frames.get(TOP_FRAME)
  const direct = (): Promise<void> => (delta < 0 ? chrome.tabs.goBack(tab.id) : chrome.tabs.goForward(tab.id))
  const possible = top?.error
    ? (await Promise.allSettled([direct()]))[0].status === 'fulfilled'
    : await withFramePath(tab, { tab: tab.id, query: [], title, timeout }, ({ last }) =>
        last.call('frame.traverse', { delta }),
      )
  const started = (): true | undefined =>
    tab.navigating.size > 0 || [...tab.arrivals.values()].join() !== arrivals || undefined
  if (!possible || !(await tab.until(started, Date.now() + START_MS))) throw new NoEntry()
}

export async function traverse(
  tab: OwnedTab,
  delta: -1 | 0 | 1,
  options: NavigationOptions,
): Promise<Navigated | null> {
  // Asking its document would itself be a navigation, to the hub's empty page.
  if (tab.unused) return null
  if (delta === 0)
    return navigate(tab, 'reload', { ...options, leavesDocument: true }, () => chrome.tabs.reload(tab.id))
  const title = delta < 0 ? 'go back' : 'go forward'
  try {
    return await navigate(tab, title, options, () => go(tab, delta, title, options.timeout))
  } catch (error) {
    if (error instanceof NoEntry) return null
    throw error
  }
}
