/** Finds the bodies that the `Network` domain has kept. Its ids are not those of `webRequest`, so it goes by URL and time. */
import type { HeaderList } from '../../../framework/shared/protocol/net/orders.ts'
import type { Payload } from '../../../framework/shared/protocol/net/page-reports.ts'
import type { SecurityDetails } from '../../../framework/shared/protocol/net/wire.ts'
import type { DebuggerSession } from '../debugger/debugger.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

interface Load {
  url: string
  /** When the page asked for it, which is before `webRequest` hears of it. */
  time: number
  /** A frame's document, or a worker's script, begins in its parent's session and ends in its own. */
  session: DebuggerSession
  ended: boolean
  setCookie?: string
  /** Null if it has come without TLS. */
  security?: SecurityDetails | null
}

interface NetworkEvent {
  requestId: string
  wallTime: number
  request: { url: string }
  headers: Record<string, string>
  response: { securityDetails?: SecurityDetails }
}

const MAX_LOADS = 20_000
const CLOCK_SLACK_MS = 5
/** How long the page may take to read what the network has delivered. */
const READ_LAG_MS = 3000

const loadsOfTabs = new WeakMap<OwnedTab, Map<string, Load>>()

export function onNetworkEvent(tab: OwnedTab, session: DebuggerSession, method: string, params: unknown): void {
  const { requestId, wallTime, request, headers, response } = params as NetworkEvent
  const loads = loadsOfTabs.get(tab) ?? new Map<string, Load>()
  loadsOfTabs.set(tab, loads)
  const load = loads.get(requestId)
  if (method === 'Network.requestWillBeSent' && request.url.startsWith('http')) {
    // The page hears of a redirect after the browser has followed it, so the first hop's time stands.
    loads.set(requestId, { url: request.url, time: load?.time ?? wallTime * 1000, session, ended: false })
    if (loads.size > MAX_LOADS) loads.delete(loads.keys().next().value!)
  } else if (load && method === 'Network.responseReceivedExtraInfo') {
    load.setCookie = Object.entries(headers).find(([name]) => /^set-cookie$/i.test(name))?.[1]
  } else if (load && method === 'Network.responseReceived') {
    load.security = response.securityDetails ?? null
    tab.changed.notify()
  } else if (load && (method === 'Network.loadingFinished' || method === 'Network.loadingFailed')) {
    Object.assign(load, { session, ended: true })
    tab.changed.notify()
  }
}

/** The `Fetch` domain leaves these out of an answer's headers. */
export function cookiesSetFor(tab: OwnedTab, requestId = ''): HeaderList {
  const lines = loadsOfTabs.get(tab)?.get(requestId)?.setCookie?.split('\n') ?? []
  return lines.map((line) => ['set-cookie', line])
}

/** The request for `url` that `webRequest` saw at `start`. */
function loadOf(tab: OwnedTab, url: string, start: number): [string, Load] | undefined {
  return [...(loadsOfTabs.get(tab) ?? [])].findLast(([, it]) => it.url === url && it.time <= start + CLOCK_SLACK_MS)
}

export async function securityOf(tab: OwnedTab, url: string, start: number): Promise<SecurityDetails | null> {
  const security = await tab.until(() => loadOf(tab, url, start)?.[1].security, Date.now() + READ_LAG_MS)
  if (!security) return null
  const { issuer, protocol, subjectName, validFrom, validTo } = security
  return { issuer, protocol, subjectName, validFrom, validTo }
}

/** That request's, or `null` if the browser has not kept it. */
export async function receivedBody(tab: OwnedTab, url: string, start: number): Promise<Payload | null> {
  await tab.until(() => loadOf(tab, url, start)?.[1].ended || undefined, Date.now() + READ_LAG_MS)
  const [requestId, load] = loadOf(tab, url, start) ?? []
  if (!load) return null
  const [got] = await Promise.allSettled([
    load.session.send<{ body: string; base64Encoded: boolean }>('Network.getResponseBody', { requestId }),
  ])
  if (got.status === 'rejected') return null
  return got.value.base64Encoded ? { base64: got.value.body } : { text: got.value.body }
}
