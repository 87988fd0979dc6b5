/** Sends each tab's `webRequest` reports to its owner, in batches. */
import type { WireReport } from '../../../framework/protocol/net/wire.ts'
import { MAILBOX } from '../../shared/blocking.ts'
import { noticeOpenerPolicy } from '../opener-policy.ts'
import type { OwnedTab } from '../owned-tab.ts'
import { addTabHooks, allTabs, findTab } from '../tabs.ts'
import { emptyUrl, noticeDownloads } from './downloads.ts'
import { takeEarly, watchEarly } from './early-reports.ts'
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

function tell(tab: OwnedTab, seen: WireReport): void {
  // Our own requests are no traffic of the page's. Node drops the rest of a request whose start it has not seen.
  if (seen.is === 'start' && [emptyUrl(tab), MAILBOX].some((ours) => seen.url.startsWith(ours))) return
  noticeOpenerPolicy(tab, seen)
  const report = noticeDownloads(tab, seen)
  if (batches.size === 0) setTimeout(flushWire, BATCH_MS)
  if (!batches.get(tab)?.push(report)) batches.set(tab, [report])
}

/** Two listeners report a document while `watchEarly` is on. The one that reported its start reports the rest. */
function tellOnce(tab: OwnedTab, report: WireReport, source: 'early' | 'own'): void {
  if (report.is === 'start' && report.type === 'main_frame' && !sources.has(report.id)) sources.set(report.id, source)
  if ((sources.get(report.id) ?? 'own') === source) tell(tab, report)
  // A person may have taken over since the tab was opened.
  if (report.is === 'response') followOpenedTabs()
  if (report.is === 'end' && sources.has(report.id)) setTimeout(() => sources.delete(report.id), 1000)
}

function followOpenedTabs(): void {
  const hasPerson = ({ settings }: OwnedTab): boolean => settings.net !== undefined && settings.popups === false
  watchEarly(allTabs().some(hasPerson), (id, report) => {
    const tab = findTab(id)
    if (tab && stops.has(tab)) tellOnce(tab, report, 'early')
    return tab !== undefined
  })
}

addTabHooks({
  adopted(tab) {
    if (!tab.settings.net) return
    stops.set(
      tab,
      watchWire({ tabId: tab.id }, (_tab, report) => tellOnce(tab, report, 'own')),
    )
    for (const report of takeEarly(tab.id)) tellOnce(tab, report, 'early')
    followOpenedTabs()
  },
  released(tab) {
    stops.get(tab)?.()
    followOpenedTabs()
  },
})
