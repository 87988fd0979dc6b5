/** What a page cannot find out by itself about a file that it downloads in Chrome's place. */
import { sandboxClueSchema } from '../../../framework/shared/protocol/commands/popup.ts'
import { LINK_DOWNLOAD } from '../../../framework/shared/protocol/net/download-reports.ts'
import type { WireReport } from '../../../framework/shared/protocol/net/wire.ts'
import { sandboxAllows } from '../documents/content-policies.ts'
import { onSyncRequest } from '../documents/sync-requests.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

/** The page may hear of a redirect before this worker does. */
const REPORT_MS = 3000

/** Each tab's requests for links with `download`, by id. */
const links = new WeakMap<OwnedTab, Map<string, { url: string; to?: string }>>()

export function noticeLinkDownloads(tab: OwnedTab, report: WireReport): void {
  if (report.is === 'start' && report.url.endsWith(LINK_DOWNLOAD))
    links.set(tab, (links.get(tab) ?? new Map<string, { url: string }>()).set(report.id, { url: report.url }))
  const link = links.get(tab)?.get(report.id)
  if (!link || report.is !== 'redirect') return
  link.to = report.to
  tab.changed.notify()
}

onSyncRequest('download.redirect', async (url: unknown, tab, port) => {
  if (URL.parse(String(url))?.origin !== port.origin) return undefined
  const find = (): string | undefined => [...(links.get(tab) ?? [])].find(([, it]) => it.url === url && it.to)?.[0]
  const id = (await tab.changed.until(find, Date.now() + REPORT_MS)) ?? ''
  const to = links.get(tab)?.get(id)?.to
  links.get(tab)?.delete(id)
  return to
})

onSyncRequest('download.allowed', (data: unknown, tab, port) => {
  const clue = sandboxClueSchema.safeParse(data).data
  return clue && sandboxAllows(tab, port, clue, 'allow-downloads')
})
