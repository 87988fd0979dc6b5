import type { Exchange } from '../features/traffic/capture/exchange.ts'
import type { RecordedEvent } from '../shared/protocol/recording.ts'

const MAX_FIELDS = 20

export function requestEvent(exchange: Exchange): RecordedEvent {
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
