/**
 * Files that a navigation turns out to lead to. A launched browser saves them itself. In a person's browser, Chrome's
 * downloader may ask where to save, so the debugger reads the answer first. Without the debugger, a rule turns the
 * answer to a GET into an empty one, and the file is fetched again from here. What is left goes through the
 * downloader, and its file is then deleted.
 */
import { reportDownload } from '../../../framework/shared/protocol/net/download-reports.ts'
import type { HeaderList } from '../../../framework/shared/protocol/net/orders.ts'
import type { WireReport, WireResponse } from '../../../framework/shared/protocol/net/wire.ts'
import { endNavigation } from '../documents/frame-tracking.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { newRuleId } from '../tabs/rule-ids.ts'
import { addTabHooks, allTabs } from '../tabs/tabs.ts'

interface Head {
  status: number
  headers: HeaderList
}

interface Navigation {
  tab: OwnedTab
  url: string
  isTop: boolean
  headers: HeaderList
  /** When its answer began. */
  answeredAt?: number
  /** Set once the debugger reads its answer as a file. */
  file?: { head: Head; onEnd(failure: string | undefined): void }
}

export interface ArrivingFile {
  /** As the server has promised it, or 0. */
  length: number
  isCompressed: boolean
  /** Settles when its request ends, with the network's error if there was one. */
  failure: Promise<string | undefined>
}

/** The downloader does not say which tab a file is from, so it is known by its URL and by coming right after. */
const CLAIM_MS = 3000

/** Chrome shows most kinds of text, and guesses where it is told nothing. These it always saves. */
const SAVED_TYPE =
  /^(?:text\/(?:csv|calendar|vcard|rtf|tab-separated-values)|application\/(?:octet-stream|zip|gzip|x-tar|msword|vnd\.(?:ms-|openxml|oasis)))/i

const navigations = new Map<string, Navigation>()
const claimed = new Map<number, OwnedTab>()
/** Of a file that the debugger has read, the downloader may get the 204 that ends its request. */
const dropping = new Map<number, Promise<void>>()
let linger: ReturnType<typeof setTimeout> | undefined
const ruleIds = new WeakMap<OwnedTab, number>()

/** The hub answers this with a 204, which leaves a tab on the page that it shows. */
export function emptyUrl(tab: OwnedTab): string {
  return new URL('/', tab.client.blankUrl).href
}

/** Gives the report back, or in the place of our own redirect the end that the request had. */
export function noticeDownloads(tab: OwnedTab, report: WireReport): WireReport {
  if (report.is === 'start' && report.type.endsWith('_frame') && !tab.settings.net?.keepDownloads) {
    navigations.set(report.id, { tab, url: report.url, isTop: report.type === 'main_frame', headers: [] })
  }
  const navigation = navigations.get(report.id)
  if (!navigation) return report
  if (report.is === 'sent') navigation.headers = report.headers
  if (report.is === 'response') navigation.answeredAt = report.time
  if (report.is === 'end') forgetSoon(report.id)
  if (navigation.file) return asServed(report, navigation.file)
  if (report.is !== 'redirect' || report.to.replace(/#.*/, '') !== emptyUrl(tab)) return report
  navigations.delete(report.id)
  const headers = navigation.headers.filter(([name]) => !/^(?:if-|range$)/i.test(name))
  const open = (): Promise<Response> => fetch(navigation.url, { credentials: 'include', headers })
  void reportDownload({ id: `net.${report.id}`, url: navigation.url, name: '', repeated: true }, open, (part) =>
    tab.emit('download', part),
  )
  const kept = report.response.headers.filter(([name]) => !/^(?:location|non-authoritative-reason)$/i.test(name))
  return answered(report, { status: 200, headers: kept })
}

/** The status with which we end a file's request is not the server's. */
function asServed(report: WireReport, { head, onEnd }: NonNullable<Navigation['file']>): WireReport {
  if (report.is === 'response') return { ...report, response: responseOf(head) }
  if (report.is !== 'end') return report
  onEnd(report.failure)
  return report.failure === undefined ? answered(report, head) : report
}

function responseOf({ status, headers }: Head): WireResponse {
  return { status, statusLine: `HTTP/1.1 ${status} OK`, headers }
}

function answered({ id, time }: Pick<WireReport, 'id' | 'time'>, head: Head): WireReport {
  return { is: 'end', id, time, response: responseOf(head) }
}

/** From now on the debugger reads the tab's attachments, so they have to arrive. */
export async function keepAttachments(tab: OwnedTab): Promise<void> {
  const rule = ruleIds.get(tab)
  if (rule && ruleIds.delete(tab)) await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: [rule] })
}

/**
 * Reads the answer to a paused navigation if it is a file, and says whether it was. A frame's is left to the browser,
 * which knows whether that frame may download.
 */
export async function takeDownload(
  tab: OwnedTab,
  url: string,
  head: Head,
  body: (file: ArrivingFile) => BodyInit,
): Promise<boolean> {
  const isIts = (it: Navigation): boolean => it.tab === tab && it.url.replace(/#.*/, '') === url
  const [id, navigation] = [...navigations].findLast(([, it]) => isIts(it)) ?? []
  if (!id || !navigation?.isTop || tab.client.throwaway || head.status < 200 || head.status > 203) return false
  const header = (wanted: string): string => head.headers.find(([name]) => name.toLowerCase() === wanted)?.[1] ?? ''
  const [type, disposition] = [header('content-type'), header('content-disposition')]
  if (!/^\s*attachment/i.test(disposition) && !SAVED_TYPE.test(type)) return false
  // A header may hold only Latin-1, and a file's name is often sent as plain UTF-8.
  const headers = { 'content-type': type, 'content-disposition': disposition.replace(/[^ -~]+/g, encodeURIComponent) }
  const isCompressed = header('content-encoding') !== ''
  const length = isCompressed ? 0 : Number(header('content-length'))
  const { promise: failure, resolve: onEnd } = Promise.withResolvers<string | undefined>()
  navigation.file = { head, onEnd }
  if (!length) chrome.downloads.onDeterminingFilename.addListener(naming)
  const open = async (): Promise<Response> => new Response(body({ length, isCompressed, failure }), { headers })
  // The navigation has to stay paused until all has been read. The step that has begun it need not wait.
  endNavigation(tab, navigation.url)
  await reportDownload({ id: `net.${id}`, url, name: '', length }, open, (part) => {
    // The request is over when its file is. The abort that the browser reports later is ours, and Node drops it.
    if (part.is === 'downloadEnd') tab.emit('wire', { reports: [answered({ id, time: Date.now() }, head)] })
    tab.emit('download', part)
  })
  return true
}

function forgetSoon(request: string): void {
  setTimeout(() => navigations.delete(request), CLAIM_MS)
}

/** Then it was a page, and a download of the same URL is the user's own. */
function isShown({ tab, url }: Navigation): boolean {
  return [...tab.frames.values()].some((frame) => frame.url === url && !frame.error)
}

function created({ id, finalUrl, startTime }: chrome.downloads.DownloadItem): void {
  const isIts = (it: Navigation): boolean =>
    it.url === finalUrl && Math.abs(Date.parse(startTime) - (it.answeredAt ?? -Infinity)) < CLAIM_MS && !isShown(it)
  const [request, navigation] = [...navigations].find(([, it]) => isIts(it)) ?? []
  if (!request || !navigation) return
  navigations.delete(request)
  claimed.set(id, navigation.tab)
  if (navigation.file) dropping.set(id, discard(navigation.tab, id))
  else void (navigation.tab.closedBecause === undefined ? settle(id) : discard(navigation.tab, id))
}

/** Chrome asks where to save only when this has answered, and by then such a download is cancelled. */
function naming({ id }: chrome.downloads.DownloadItem, suggest: () => void): boolean {
  void dropping.get(id)?.finally(() => suggest())
  return dropping.delete(id)
}

function changed({ id, state, filename }: chrome.downloads.DownloadDelta): void {
  if (state || filename) void settle(id)
}

async function settle(id: number): Promise<void> {
  const tab = claimed.get(id)
  const [item] = tab ? await chrome.downloads.search({ id }) : []
  if (!tab || !item) return
  const { finalUrl: url, mime: contentType, filename: path, error: failure } = item
  const pending = item.state === 'in_progress'
  // It is announced once it has its name.
  if (path || !pending) tab.emit('saved', { id, url, contentType, path, failure, pending })
}

export async function discard(tab: OwnedTab, id: number): Promise<void> {
  if (claimed.get(id) !== tab) return
  claimed.delete(id)
  // One of the two fails: a download is either under way or has a file.
  await Promise.allSettled([chrome.downloads.cancel(id), chrome.downloads.removeFile(id)])
  await chrome.downloads.erase({ id })
}

function stopListening(): void {
  chrome.downloads.onCreated.removeListener(created)
  chrome.downloads.onChanged.removeListener(changed)
  chrome.downloads.onDeterminingFilename.removeListener(naming)
}

addTabHooks({
  async adopted(tab) {
    if (!tab.settings.net || tab.settings.net.keepDownloads) return
    clearTimeout(linger)
    if (!chrome.downloads.onCreated.hasListener(created)) {
      chrome.downloads.onCreated.addListener(created)
      chrome.downloads.onChanged.addListener(changed)
    }
    if (tab.client.throwaway) return
    const id = newRuleId()
    ruleIds.set(tab, id)
    const responseHeaders = [{ header: 'content-disposition', values: ['attachment*'] }]
    const condition = {
      tabIds: [tab.id],
      resourceTypes: ['main_frame' as const],
      requestMethods: ['get' as const],
      responseHeaders,
    }
    await chrome.declarativeNetRequest.updateSessionRules({
      addRules: [{ id, priority: 400_000, condition, action: { type: 'redirect', redirect: { url: emptyUrl(tab) } } }],
    })
  },
  async released(tab) {
    // A download that the last step of a test began may be announced only now.
    for (const [id, navigation] of navigations) {
      if (navigation.tab !== tab) continue
      if (isShown(navigation)) navigations.delete(id)
      navigation.answeredAt ??= Date.now()
      forgetSoon(id)
    }
    clearTimeout(linger)
    if (allTabs().length === 0) linger = setTimeout(stopListening, CLAIM_MS)
    await keepAttachments(tab)
    await Promise.all([...claimed.keys()].map((id) => discard(tab, id)))
  },
})
