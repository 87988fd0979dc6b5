import { formatDuration, RidealongError } from '../../../framework/shared/errors.ts'
import { hasReached, type LoadState, type Navigated } from '../../../framework/shared/protocol/commands/tab.ts'
import { FOREVER } from '../../../framework/shared/signal.ts'
import { GRACE_MS } from '../../shared/port-messages.ts'
import { holdDebugger } from '../debugger/debugger.ts'
import { DocumentPort } from '../documents/document-port.ts'
import { readyPort } from '../documents/documents.ts'
import { lastAborted } from '../documents/frame-tracking.ts'
import { TOP_FRAME, type FrameState, type OwnedTab } from '../tabs/owned-tab.ts'

export interface NavigationOptions {
  waitUntil: LoadState
  timeout: number
  /** Only another document ends it. The old one may change its own URL meanwhile, as from `beforeunload`. */
  leavesDocument?: boolean
}

const REMEDIES: [RegExp, string][] = [
  [/CONNECTION_REFUSED/, 'Nothing listens there. Start the server, or let the `site` option start it.'],
  [/NAME_NOT_RESOLVED|INTERNET_DISCONNECTED/, 'Check the spelling of the host, and the network or VPN.'],
  [/CERT|SSL/, 'The browser does not trust its certificate. Trust it in this browser, or use http.'],
  [/UNSAFE_PORT/, 'Browsers refuse this port. Serve the site on another.'],
  [/BLOCKED_BY_CLIENT/, 'A rule of this test, or another extension, blocked it.'],
  [/HTTP_RESPONSE_CODE_FAILURE/, 'The server answered with an error status and an empty page.'],
]

export function loadFailure(url: string, error: string): RidealongError {
  const remedy = REMEDIES.find(([pattern]) => pattern.test(error))?.[1] ?? 'Check the URL and its server.'
  return new RidealongError('NavigationFailed', `could not load ${url}: ${error}`, remedy)
}

/** A document reports its own URL before each answer, which may be after the browser has reported the move. */
async function waitForReportedUrl(tab: OwnedTab, frame: FrameState, title: string, deadline: number): Promise<void> {
  const port = readyPort(tab, frame)
  const request = { tab: tab.id, query: [], title, timeout: 0, reading: { read: 'document', part: 'title' } }
  if (port instanceof DocumentPort) await Promise.allSettled([port.call('element.read', request, deadline)])
}

/** A document gives its status when it connects, which may be after it has committed. A PDF never does. */
async function waitForStatus(tab: OwnedTab, frame: FrameState): Promise<void> {
  const isOver = (): boolean =>
    tab.frames.get(TOP_FRAME)?.documentId !== frame.documentId || tab.closedBecause !== undefined
  if (/^https?:/.test(frame.url))
    await tab.changed.until(
      () => isOver() || tab.ports.get(frame.documentId)?.hello || undefined,
      Date.now() + GRACE_MS,
    )
}

/** Starts a navigation of the top frame with `start`, and waits for it. `title` completes "could not …". */
export async function navigate(
  tab: OwnedTab,
  title: string,
  { waitUntil, timeout, leavesDocument }: NavigationOptions,
  start: () => Promise<unknown>,
): Promise<Navigated> {
  const deadline = Date.now() + timeout
  const before = {
    arrivals: tab.arrivals.get(TOP_FRAME),
    frame: tab.frames.get(TOP_FRAME),
    aborted: lastAborted.get(tab),
  }
  // A navigation that is under way is aborted by ours, and that is not the end of ours.
  const interrupts = tab.navigating.has(TOP_FRAME)
  const isNew = (frame: FrameState | undefined): boolean => frame?.documentId !== before.frame?.documentId
  await start()

  const frame = await tab.until(() => {
    const now = tab.frames.get(TOP_FRAME)
    if (!now || tab.arrivals.get(TOP_FRAME) === before.arrivals) return undefined
    // On a busy machine, the first document of a new window is reported after we have set off from it.
    const stillBlank = now.url === 'about:blank' && (before.frame?.url ?? now.url) === now.url
    if (stillBlank && lastAborted.get(tab) === before.aborted) return undefined
    if (isNew(now) && !stillBlank) {
      if (now.error) throw loadFailure(tab.shownUrl(now.url), now.error)
      tab.assertAllowed(now.url)
      return hasReached(now.state, waitUntil) ? now : undefined
    }
    if (tab.navigating.has(TOP_FRAME)) return undefined
    const aborted = lastAborted.get(tab)
    if (!aborted || aborted === before.aborted) return leavesDocument ? undefined : now
    if (interrupts && tab.arrivals.get(TOP_FRAME) === (before.arrivals ?? 0) + 1) return undefined
    throw new RidealongError(
      'NavigationFailed',
      `could not ${title}: net::ERR_ABORTED`,
      'The answer was a download or had no content, or something else stopped the navigation.',
    )
  }, deadline)

  if (!frame) {
    const cause = isNew(tab.frames.get(TOP_FRAME))
      ? `The page came, but its ${waitUntil} event did not. Pass a longer timeout, or { waitUntil: 'commit' }.`
      : 'The server has not answered.'
    throw new RidealongError('NavigationFailed', `could not ${title} within ${formatDuration(timeout)}`, cause)
  }
  await (isNew(frame) ? waitForStatus(tab, frame) : waitForReportedUrl(tab, frame, title, deadline))
  return {
    url: tab.shownUrl(tab.frames.get(TOP_FRAME)?.url ?? frame.url),
    status: isNew(frame) ? tab.ports.get(frame.documentId)?.hello?.status : undefined,
  }
}

type GotoOptions = NavigationOptions & { referer?: string }

function startGoto(tab: OwnedTab, url: string, { referer, ...options }: GotoOptions): Promise<Navigated> {
  if (url !== 'about:blank' && !/^(?:https?|file):/.test(url)) {
    throw new RidealongError(
      'InvalidArgument',
      `cannot go to a ${url.split(':')[0]}: URL`,
      'An extension reaches only http, https and file URLs.',
    )
  }
  tab.assertAllowed(url)
  const real = url === 'about:blank' ? tab.client.blankUrl : url
  const from = tab.frames.get(TOP_FRAME)?.url ?? ''
  const leavesDocument = !real.includes('#') || real.split('#')[0] !== from.split('#')[0]
  // As with a typed address, the page that is being left cannot send the tab elsewhere in the meantime.
  const left = leavesDocument ? tab.portOf(TOP_FRAME) : undefined
  left?.post({ isBeingLeft: true })
  const start = (): Promise<unknown> =>
    referer ? navigateWithReferer(tab, real, referer) : chrome.tabs.update(tab.id, { url: real })
  const going = navigate(tab, `go to ${url}`, { ...options, leavesDocument }, start).finally(() =>
    left?.post({ isBeingLeft: false }),
  )
  if (isBlank(tab)) noteOpening(tab, going)
  return going
}

/** Only the debugger can give a navigation a referrer that the page sees too. */
async function navigateWithReferer(tab: OwnedTab, url: string, referrer: string): Promise<void> {
  const hold = await holdDebugger(tab, { purpose: 'the option `referer`', passive: true })
  // Its answer comes with the document. Whether that does is told by the browser's events.
  void Promise.allSettled([hold.send('Page.navigate', { url, referrer, referrerPolicy: 'unsafeUrl' })]).then(() =>
    hold.release(),
  )
}

/** The first navigation of each new tab, while it is under way. It never rejects. */
const openings = new WeakMap<OwnedTab, Promise<unknown>>()

/** Those of them that go to the hub's empty page. */
const swaps = new WeakMap<OwnedTab, Promise<unknown>>()

function isBlank(tab: OwnedTab): boolean {
  return tab.startedBlank && (tab.frames.get(TOP_FRAME)?.url ?? 'about:blank') === 'about:blank'
}

function noteOpening(tab: OwnedTab, going: Promise<unknown>): void {
  const opening = Promise.allSettled([going]).then(() => {
    if (openings.get(tab) === opening) openings.delete(tab)
    tab.changed.notify()
  })
  openings.set(tab, opening)
}

/**
 * A new tab shows the real `about:blank`, which no extension can reach into. This swaps it for the hub's empty page,
 * unless a `goto` is taking the tab elsewhere, which that would abort.
 */
export async function leaveAboutBlank(tab: OwnedTab): Promise<void> {
  if (openings.has(tab)) await tab.until(() => !openings.has(tab) || !isBlank(tab) || undefined, Date.now() + FOREVER)
  if (isBlank(tab) && !openings.has(tab)) {
    const swap = startGoto(tab, 'about:blank', { waitUntil: 'load', timeout: 30_000 })
    swaps.set(
      tab,
      swap.finally(() => swaps.delete(tab)),
    )
  }
  await swaps.get(tab)
}

export async function goto(tab: OwnedTab, url: string, options: GotoOptions): Promise<Navigated> {
  if (swaps.has(tab)) await Promise.allSettled([swaps.get(tab)])
  return startGoto(tab, url, options)
}
