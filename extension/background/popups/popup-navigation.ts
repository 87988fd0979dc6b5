/**
 * Navigates one window for a document in another. The request has to come from that document's origin, or the page
 * could borrow another site's cookies and trust. So it starts from a *pad*: an empty `blob:` page of that origin.
 */
import type { PopupNavigation } from '../../../framework/shared/protocol/commands/popup.ts'
import type { DocumentPort } from '../documents/document-port.ts'
import { goto, navigate } from '../navigation/navigation.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { newRuleId } from '../tabs/rule-ids.ts'

const PAD = { waitUntil: 'load', timeout: 5000 } as const
const DESTINATION = { waitUntil: 'commit', timeout: 60_000 } as const

/** What a new window starts with. */
export interface InitialState {
  name: string
  session: [string, string][]
}

/** Runs in the content script's world. */
function unpack({ name, session }: InitialState): void {
  const page = globalThis as unknown as { name: string; sessionStorage: { setItem(key: string, value: string): void } }
  page.name = name
  for (const [key, value] of session) page.sessionStorage.setItem(key, value)
}

export function isReachable(url: string, origin: string): boolean {
  return /^https?:/.test(url) || url === 'about:blank' || url.startsWith(`blob:${origin}/`)
}

/** Shows the pad of `origin`, as `about:blank`. If its maker has gone, the hub's empty page stands in, as a stranger. */
export async function showPad(tab: OwnedTab, pad: string, origin: string, initialState?: InitialState): Promise<void> {
  tab.pad = pad.startsWith(`blob:${origin}/`) && origin !== 'null' ? pad : undefined
  const shown =
    tab.pad &&
    (await navigate(tab, 'open a window', PAD, () => chrome.tabs.update(tab.id, { url: pad })).catch(() => undefined))
  if (!shown) await goto(tab, 'about:blank', PAD)
  if (!initialState || (!initialState.name && initialState.session.length === 0)) return
  const args: [InitialState] = [shown ? initialState : { ...initialState, session: [] }]
  await chrome.scripting.executeScript({ target: { tabId: tab.id }, func: unpack, args })
}

/** A pad sends no `Referer`, so a rule adds what Chrome's default policy would send. */
function referrerRule(
  tab: OwnedTab,
  { url, referrer }: PopupNavigation,
  origin: string,
): chrome.declarativeNetRequest.Rule[] {
  const isDowngrade = origin.startsWith('https:') && !url.startsWith('https:')
  if (!referrer?.startsWith(`${origin}/`) || !url.startsWith('http') || isDowngrade) return []
  const isOwn = url.startsWith(`${origin}/`)
  const value = isOwn ? referrer.split('#')[0]! : `${origin}/`
  return [
    {
      id: newRuleId(),
      priority: 1_000_000,
      condition: { tabIds: [tab.id], resourceTypes: ['main_frame'], urlFilter: `|${new URL(url).origin}/` },
      action: { type: 'modifyHeaders', requestHeaders: [{ header: 'Referer', operation: 'set', value }] },
    },
  ]
}

/** Takes the tab's top frame where a document of `origin` wants it, and returns when that has come. */
export async function navigatePopup(tab: OwnedTab, destination: PopupNavigation, origin: string): Promise<void> {
  const topPort = (): DocumentPort | undefined => tab.portOf(TOP_FRAME)
  const isBlank = (): boolean => tab.shownUrl(tab.frames.get(TOP_FRAME)?.url ?? '') === 'about:blank'
  if (topPort()?.origin !== origin && !isBlank()) await showPad(tab, destination.pad, origin)
  const port = await tab.until(topPort, Date.now() + PAD.timeout)
  const addRules = referrerRule(tab, destination, origin)
  await chrome.declarativeNetRequest.updateSessionRules({ addRules })
  try {
    await navigate(tab, 'open a window', DESTINATION, () => Promise.resolve(port?.post({ depart: destination })))
  } finally {
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: addRules.map(({ id }) => id) })
  }
}
