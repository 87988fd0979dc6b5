import type { OwnedTab } from '../tabs/owned-tab.ts'

/** Whether a tab that is not among `own` shows the origin of this frame, and so shares its BroadcastChannels. */
export async function hasNeighbours(tab: OwnedTab, frame: number, own: number[]): Promise<boolean> {
  const origin = tab.portOf(frame)?.origin
  const tabs = await chrome.tabs.query({})
  return tabs.some(({ id = -1, url = '' }) => !own.includes(id) && (!origin || url.startsWith(`${origin}/`)))
}
