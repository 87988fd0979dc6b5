import type { NetSettings, Orders } from '../../../framework/shared/protocol/net/orders.ts'
import type { PageReport } from '../../../framework/shared/protocol/net/page-reports.ts'
import { listen } from '../../shared/lasting-listeners.ts'
import type { PageFeature } from '../link.ts'
import { hookBeacon } from './beacon.ts'
import { hookBroadcastChannel } from './broadcast-channel.ts'
import { hookDownloads } from './downloads.ts'
import { hookEventSource } from './event-source.ts'
import { fetchForNode, hookFetch } from './fetch.ts'
import { readCached, shownText } from './kept-bodies.ts'
import { hookSharedWorker } from './shared-worker.ts'
import { Tap } from './tap.ts'
import { hookWebSocket } from './web-socket.ts'
import { hookWorkerLoads } from './worker-loads.ts'
import { hookXhr } from './xhr.ts'

export const net: PageFeature<NetSettings> = (initial, link) => {
  // Only `net` may be gathered with later reports on its way.
  const isAwaited = (report: PageReport): boolean =>
    report.is === 'relay' || (report.is === 'request' && Boolean(report.held || report.pausable))
  const tap = new Tap(
    (report) => link.emit(isAwaited(report) ? 'net.held' : 'net', report),
    () => link.flush(),
  )
  let settings = initial
  tap.configure(settings)
  for (const hook of [hookFetch, hookXhr, hookEventSource, hookWebSocket, hookBeacon, hookBroadcastChannel]) hook(tap)
  hookWorkerLoads(tap)
  hookSharedWorker(tap, link)
  hookDownloads(tap, link, () => !settings.keepDownloads)
  listen(window, 'pageshow', ({ persisted }) => persisted && tap.report({ is: 'document' }))
  link.handle('net.obey', (orders: Orders) => tap.obey(orders))
  link.handle('net.ping', () => true)
  link.handle('net.fetch', fetchForNode)
  link.handle('net.cached', readCached)
  link.handle('net.shownText', shownText)
  return { update: (next) => tap.configure((settings = next)) }
}
