/** Files the requests of a shared worker, which have no tab, under the first tab of each client that has connected to it. */
import type { WireReport } from '../../../framework/shared/protocol/net/wire.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks } from '../tabs/tabs.ts'
import { watchWire } from './wire-watch.ts'

interface Connection {
  tab: OwnedTab
  frame: number
  origin: string
}

let connections: Connection[] = []
let stop: (() => void) | undefined
/** Who has been told of the start of each request that is under way. */
const requests = new Map<string, Connection[]>()

function connectedTo(origin: string | undefined): Connection[] {
  const all = connections.filter((it) => it.origin === origin)
  return all.filter((it) => all.find(({ tab }) => tab.client === it.tab.client) === it)
}

export function watchSharedWorkers(connection: Connection, emit: (tab: OwnedTab, report: WireReport) => void): void {
  const { tab, origin } = connection
  if (!connections.some((it) => it.tab === tab && it.origin === origin)) connections.push(connection)
  const types = ['xmlhttprequest' as const, 'websocket' as const]
  stop ??= watchWire({ tabId: chrome.tabs.TAB_ID_NONE, types }, (from, report) => {
    // Chrome takes that filter for none, and reports the requests of every tab too.
    if (from !== chrome.tabs.TAB_ID_NONE) return
    if (report.is === 'start' && !requests.has(report.id)) requests.set(report.id, connectedTo(report.initiator))
    for (const { tab: owner, frame } of requests.get(report.id) ?? [])
      emit(owner, report.is === 'start' ? { ...report, frame, fromSharedWorker: true } : report)
    if (report.is === 'end') requests.delete(report.id)
  })
}

export function forgetSharedWorkers(tab: OwnedTab, origin?: string): void {
  connections = connections.filter((it) => it.tab !== tab || (origin ?? it.origin) !== it.origin)
  if (connections.length > 0) return
  stop?.()
  stop = undefined
  requests.clear()
}

addTabHooks({ released: (tab) => forgetSharedWorkers(tab) })
