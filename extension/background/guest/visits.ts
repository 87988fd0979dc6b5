/** Takes a test's visits out of the person's history, if they have allowed that, and leaves their own. */
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks, findTab } from '../tabs/tabs.ts'
import { isGuest, listenAsGuest } from './own-tabs.ts'

interface Arrival {
  tabId: number
  url: string
  timeStamp: number
}

/** The history and the event each read the clock while Chrome handles one navigation. */
const SAME_MOMENT_MS = 1000

const arrivals = new WeakMap<OwnedTab, Arrival[]>()

function note(arrival: Arrival): void {
  arrivals.get(findTab(arrival.tabId)!)?.push(arrival)
}

/** The times of the visits that `ours` made to `url`: for each, the nearest. */
async function timesOf(url: string, ours: Arrival[]): Promise<number[]> {
  const times = (await chrome.history.getVisits({ url })).map(({ visitTime = 0 }) => visitTime)
  return ours.flatMap(({ timeStamp }) =>
    times
      .filter((time) => Math.abs(time - timeStamp) < SAME_MOMENT_MS)
      .toSorted((a, b) => Math.abs(a - timeStamp) - Math.abs(b - timeStamp))
      .slice(0, 1),
  )
}

/** `deleteUrl` would take the person's own visits along. The redirects that led to a visit share its time. */
async function forget(all: Arrival[]): Promise<void> {
  const found = await Promise.all([...Map.groupBy(all, ({ url }) => url)].map(([url, ours]) => timesOf(url, ours)))
  for (const time of new Set(found.flat()))
    await chrome.history.deleteRange({ startTime: time - 0.01, endTime: time + 0.01 })
}

const { onCommitted, onHistoryStateUpdated, onReferenceFragmentUpdated } = chrome.webNavigation
for (const event of [onCommitted, onHistoryStateUpdated, onReferenceFragmentUpdated]) listenAsGuest(event, note)

addTabHooks({
  adopted(tab) {
    // The API is there only once the permission is.
    if (isGuest(tab) && chrome.history) arrivals.set(tab, [])
  },
  released: (tab) => forget(arrivals.get(tab) ?? []),
})
