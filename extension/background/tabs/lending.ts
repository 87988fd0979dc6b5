import { formatDuration, RidealongError } from '../../../framework/shared/errors.ts'
import { isAllowedOrigin } from '../../../framework/shared/origins.ts'
/** The one way in which a run gets a tab that it has not opened: the user hands it over in the popup. */
import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import { injectDriver } from '../documents/documents.ts'
import type { Client } from '../hub/client.ts'
import { closeTab } from '../windows/windows.ts'
import { OwnedTab } from './owned-tab.ts'
import { adoptTab, findTab, tabsChanged } from './tabs.ts'

interface Request extends Params<'tab.borrow'> {
  id: string
  client: Client
  lent?: Promise<OwnedTab>
}

const requests = new Set<Request>()

/** The request that the popup shows. */
export function openRequest(): Request | undefined {
  return [...requests].findLast(({ client, lent }) => !client.gone && !lent)
}

async function adopt({ client, settings, allowOrigins }: Request, id: number): Promise<OwnedTab> {
  const { windowId, url = '' } = await chrome.tabs.get(id)
  if (!/^(?:https?|file):/.test(url) || !isAllowedOrigin(url, allowOrigins)) {
    throw new RidealongError(
      'OriginNotAllowed',
      'the tab that was lent shows a page that this run may not act on',
      'Lend a tab that shows a web page, and one of `allowOrigins` if the project has set that.',
    )
  }
  const tab = new OwnedTab(id, windowId, client, { settings, allowOrigins })
  tab.lent = true
  await adoptTab(tab)
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: id })) ?? []
  for (const frame of frames.sort((a, b) => a.frameId - b.frameId)) {
    if (frame.documentLifecycle !== 'active') continue
    const { frameId, parentFrameId: parent, documentId } = frame
    tab.setFrame(frameId, { parent, documentId, url: frame.url, state: 'load' })
    injectDriver(tab, documentId)
  }
  if (client.gone) await closeTab(tab, 'its run has ended')
  return tab
}

/** For the popup. `request` is the one that it showed, so that a tab never goes to another. */
export function lend(request: string, tab: number): void {
  const wanted = openRequest()
  if (wanted?.id !== request || findTab(tab)) return
  wanted.lent = adopt(wanted, tab)
  tabsChanged.notify()
}

export function withdraw(client: Client): void {
  for (const request of requests) if (request.client === client) requests.delete(request)
  tabsChanged.notify()
}

export async function borrow(params: Params<'tab.borrow'>, client: Client): Promise<{ tab: number }> {
  const request: Request = { ...params, id: crypto.randomUUID(), client }
  requests.add(request)
  tabsChanged.notify()
  try {
    await tabsChanged.until(
      () => request.lent !== undefined || client.gone || !requests.has(request) || undefined,
      Date.now() + params.timeout,
    )
    if (request.lent) return { tab: (await request.lent).id }
    throw new RidealongError(
      'Timeout',
      `no tab was lent within ${formatDuration(params.timeout)}`,
      "Go to the tab, open the Ridealong extension's popup, and press “Lend this tab”.",
    )
  } finally {
    requests.delete(request)
    tabsChanged.notify()
  }
}
