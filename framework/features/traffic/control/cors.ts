/** What an answer that no server gave needs, to be read from another origin. https://fetch.spec.whatwg.org/#http-cors-protocol */
import type { PausedRequest } from '../../../shared/protocol/net/interception.ts'
import type { HeaderList } from '../../../shared/protocol/net/orders.ts'
import type { Answer } from '../answers/answer.ts'
import { headerRecord } from '../capture/exchange.ts'

export function allowing(origin: string | undefined): Record<string, string> {
  return origin ? { 'access-control-allow-origin': origin, 'access-control-allow-credentials': 'true' } : {}
}

export function isPreflight({ method, headers }: PausedRequest): boolean {
  return method === 'OPTIONS' && 'access-control-request-method' in headerRecord(headers)
}

/** Allows all that is asked for. The browser must not remember that: the person's own tabs share its memory. */
export function preflightHeaders(asked: Record<string, string>): HeaderList {
  return Object.entries({
    ...allowing(asked.origin),
    'access-control-allow-methods': asked['access-control-request-method'] ?? '',
    'access-control-allow-headers': asked['access-control-request-headers'] ?? '',
    'access-control-max-age': '0',
  })
}

/** A server's own word stands, and so does a spec's. An archive names the origin of the day when it was recorded. */
export function corsHeaders(request: PausedRequest, { headers, fetched, mocked }: Answer): Record<string, string> {
  const { origin } = headerRecord(request.headers)
  const isDecided = fetched || (mocked && 'access-control-allow-origin' in headerRecord(headers))
  return isDecided || origin === new URL(request.url).origin ? {} : allowing(origin)
}
