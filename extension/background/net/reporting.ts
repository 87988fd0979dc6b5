import type { WireReport } from '../../../framework/protocol/net/wire.ts'
/** Sends each tab's `webRequest` reports to its owner, in batches. */
import { MAILBOX } from '../../shared/blocking.ts'
import { noticeOpenerPolicy } from '../opener-policy.ts'
import type { OwnedTab } from '../owned-tab.ts'
import { addTabHooks } from '../tabs.ts'
import { emptyUrl, noticeDownloads } from './downloads.ts'
import { watchWire } from './wire-watch.ts'

const BATCH_MS = 10

const stops = new WeakMap<OwnedTab, () => void>()
const batches = new Map<OwnedTab, WireReport[]>()

/** Called before each reply too, so that a step's traffic is in the log by the time it returns. */
export function flushWire(): void {
  for (const [tab, reports] of batches) tab.emit('wire', { reports })
  batches.clear()
}

function tell(tab: OwnedTab, seen: WireReport): void {
  // Our own requests are no traffic of the page's. Node drops the rest of a request whose start it has not seen.
  if (seen.is === 'start' && [emptyUrl(tab), MAILBOX].some((ours) => seen.url.startsWith(ours))) return
  noticeOpenerPolicy(tab, seen)
  const report = noticeDownloads(tab, seen)
  if (batches.size === 0) setTimeout(flushWire, BATCH_MS)
  if (!batches.get(tab)?.push(report)) batches.set(tab, [report])
}

addTabHooks({
  adopted(tab) {
    if (tab.settings.net)
      stops.set(
        tab,
        watchWire({ tabId: tab.id }, (_tab, report) => tell(tab, report)),
      )
  },
  released: (tab) => stops.get(tab)?.(),
})
