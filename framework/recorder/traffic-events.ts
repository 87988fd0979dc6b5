/** The requests and downloads that go into a journal, be it a recording's or the live session's. */
import type { Exchange } from '../features/traffic/capture/exchange.ts'
import type { Network } from '../features/traffic/network.ts'
import type { RecordedEvent } from '../shared/protocol/recording.ts'

const MAX_FIELDS = 20

type TabEvent = RecordedEvent & { tab: number }

function requestEvent(exchange: Exchange): TabEvent {
  const { tab, method, url, status, start, duration, type, operation, body, polled } = exchange
  const isRecord = typeof body === 'object' && body !== null && !Array.isArray(body) && !(body instanceof Uint8Array)
  const short = Object.entries(isRecord ? body : {}).filter(
    ([, value]) => typeof value === 'string' && value.length <= 200,
  )
  return {
    type: 'request',
    // The page's clock and the browser's may differ by a moment, and a request never begins before its cause.
    t: Math.ceil(start) + 2,
    tab,
    method,
    url,
    status,
    took: duration && Math.round(duration),
    kind: type === 'document' ? 'document' : 'api',
    operation,
    polled,
    fields: short.length > 0 ? Object.fromEntries(short.slice(0, MAX_FIELDS)) : undefined,
  }
}

/** Writes what has ended `since` then, and what comes, until the function that it returns is called. */
export function subscribeToTraffic(
  { log, downloads }: Network,
  write: (event: TabEvent) => void,
  since = Infinity,
): () => void {
  const onEnd = (it: Exchange): void => {
    if ((it.isCall || it.type === 'document') && it.type !== 'beacon' && !it.isStream) write(requestEvent(it))
  }
  // An answer that is streamed may never end.
  const onResponse = (it: Exchange): void => {
    if (it.isStream && it.type === 'fetch') write(requestEvent(it))
  }
  const onDownload = ({ tab, name }: { tab: number; name: string }): void =>
    write({ type: 'download', t: Date.now(), tab, name })
  for (const exchange of log.requests) if (exchange.start >= since && exchange.state !== 'pending') onEnd(exchange)
  log.on('end', onEnd).on('response', onResponse)
  downloads.on('begin', onDownload)
  return () => {
    log.off('end', onEnd).off('response', onResponse)
    downloads.off('begin', onDownload)
  }
}
