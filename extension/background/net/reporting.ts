/** Sends each tab's `webRequest` reports to its owner, in batches. */
import { OWN_REQUEST } from '../../../framework/shared/protocol/net/orders.ts'
import type { WireReport } from '../../../framework/shared/protocol/net/wire.ts'
import { MAILBOX } from '../../shared/blocking.ts'
import { onSyncRequest } from '../documents/sync-requests.ts'
import { noticeOpenerPolicy } from '../popups/opener-policy.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks, allTabs, findTab } from '../tabs/tabs.ts'
import { noticeLinkDownloads } from './download-links.ts'
import { emptyUrl, noticeDownloads } from './downloads.ts'
import { takeEarly, watchEarly } from './early-reports.ts'
import { forgetSharedWorkers, watchSharedWorkers } from './shared-workers.ts'
import { watchWire } from './wire-watch.ts'

const BATCH_MS = 10

const stops = new WeakMap<OwnedTab, () => void>()
const sources = new Map<string, 'early' | 'own'>()
const batches = new Map<OwnedTab, WireReport[]>()

/** Called before each reply too, so that a step's traffic is in the log by the time it returns. */
export function flushWire(): void {
  for (const [tab, reports] of batches) tab.emit('wire', { reports })
  batches.clear()
}

function emit(tab: OwnedTab, seen: WireReport): void {
  // Our own requests are no traffic of the page's. Node drops the rest of a request whose start it has not seen.
  if (seen.is === 'start' && [emptyUrl(tab), MAILBOX].some((ours) => seen.url.startsWith(ours))) return
  if (seen.is === 'start' && seen.url.endsWith(OWN_REQUEST)) return
  noticeOpenerPolicy(tab, seen)
  noticeLinkDownloads(tab, seen)
  const report = noticeDownloads(tab, seen)
  if (batches.size === 0) setTimeout(flushWire, BATCH_MS)
  if (!batches.get(tab)?.push(report)) batches.set(tab, [report])
}

/** Two listeners report a document while `watchEarly` is on. The one that reported its start reports the rest. */
function emitOnce(tab: OwnedTab, report: WireReport, source: 'early' | 'own'): void {
  if (report.is === 'start' && report.type === 'main_frame' && !sources.has(report.id)) sources.set(report.id, source)
  if ((sources.get(report.id) ?? 'own') === source) emit(tab, report)
  // A person may have taken over since the tab was opened.
  if (report.is === 'response') trackOpenedTabs()
  if (report.is === 'end' && sources.has(report.id)) setTimeout(() => sources.delete(report.id), 1000)
}

function trackOpenedTabs(): void {
  const hasPerson = ({ settings }: OwnedTab): boolean => settings.net !== undefined && settings.popups === false
  watchEarly(allTabs().some(hasPerson), (id, report) => {
    const tab = findTab(id)
    if (tab && stops.has(tab)) emitOnce(tab, report, 'early')
    return tab !== undefined
  })
}

onSyncRequest('net.sharedWorker', (isSeen: unknown, tab, { frameId: frame, origin }) => {
  if (isSeen && stops.has(tab) && tab.allows(origin)) watchSharedWorkers({ tab, frame, origin }, emit)
  else forgetSharedWorkers(tab, origin)
})

addTabHooks({
  adopted(tab) {
    if (!tab.settings.net) return
    stops.set(
      tab,
      watchWire({ tabId: tab.id }, (_tab, report) => emitOnce(tab, report, 'own')),
    )
    for (const report of takeEarly(tab.id)) emitOnce(tab, report, 'early')
    trackOpenedTabs()
  },
  released(tab) {
    stops.get(tab)?.()
    trackOpenedTabs()
  },
})
