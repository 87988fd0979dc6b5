/** Serves a request that has come to the gateway: a document, an asset, or a worker's call. */
import type { IncomingMessage, ServerResponse } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { lookup } from 'mrmime'
import type { RequestChanges } from '../../../shared/protocol/net/orders.ts'
import type { Fetched } from '../../../shared/protocol/net/page-reports.ts'
import { bytesPayload } from '../../../shared/protocol/net/payload.ts'
import type { WireRule } from '../../../shared/protocol/net/wire.ts'
import type { Answer } from '../answers/answer.ts'
import { type Exchange, headerList } from '../capture/exchange.ts'
import type { TrafficLog } from '../capture/traffic-log.ts'
import { fetchedAnswer, OF_THE_WIRE } from '../control/forwarding.ts'
import type { FinalDecision, Rules } from '../control/rules.ts'
import { exactFilter } from '../match/url-pattern.ts'
import { corsHeaders, DETOUR } from './gateway.ts'

export interface DivertedServices {
  log: TrafficLog
  rules: Rules
  fail(error: unknown): void
  fetch(exchange: Exchange, request: RequestChanges & { url: string }): Promise<Fetched>
  /** Has the rules in force until the request has ended. */
  during(exchange: Exchange, rules: WireRule[]): Promise<void>
}

/** How long the browser's report of a request may lag behind the request itself. */
const REPORT_LAG_MS = 3000

const claimed = new WeakSet<Exchange>()

export async function serveDiverted(
  services: DivertedServices,
  url: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { log, rules } = services
  if (url.endsWith('/favicon.ico')) return void response.writeHead(204).end()
  const sent = await buffer(request)
  const claim = (): Exchange | undefined => {
    const found = [...log.open].find(
      (it) => it.url === url && it.method === request.method && !it.stubbed && !it.held && !claimed.has(it),
    )
    if (found) claimed.add(found)
    return found
  }
  // Only what one of our tabs has asked for is answered.
  const exchange = await log.changed.until(claim, Date.now() + REPORT_LAG_MS)
  if (!exchange) return void response.writeHead(404).end()
  if (sent.length > 0) {
    exchange.requestBody.set(bytesPayload(sent, Infinity))
    exchange.requestBody.contentType = request.headers['content-type'] ?? ''
  }

  const fetch = (changes: RequestChanges): Promise<Fetched> => {
    const headers = headerList(exchange.headers).filter(([name]) => !/^(?:origin|referer)$/.test(name))
    return services.fetch(exchange, {
      url: exchange.url,
      method: exchange.method,
      headers,
      body: sent.length > 0 ? bytesPayload(sent, Infinity) : undefined,
      ...changes,
    })
  }
  const verdict = await rules.decide({ exchange, fetch }).catch((error: unknown): FinalDecision => {
    services.fail(error)
    return { fail: 'net::ERR_FAILED' }
  })
  if ('fail' in verdict) {
    exchange.failure = verdict.fail
    return void response.destroy()
  }
  if ('answer' in verdict) {
    exchange.stubbed = true
    return answer(exchange, verdict.answer, request, response).catch(services.fail)
  }

  // A page that we served asks its own origin. Sent on to the real one, it could not read the answer.
  const fromMirror = request.headers['sec-fetch-site'] === 'same-origin' && exchange.type !== 'document'
  if (fromMirror || verdict.pass.method || verdict.pass.body)
    return answer(exchange, { ...fetchedAnswer(await fetch(verdict.pass)), fetched: true }, request, response)
  const filter = exactFilter(exchange.url)
  const changed = verdict.pass.headers?.filter(([name]) => !/^(?:cookie|host|origin|referer|sec-.*)$/i.test(name)) ?? []
  await services.during(exchange, [
    { action: 'pass', filter },
    ...undoDetour(exchange, request),
    ...(changed.length > 0 ? [{ action: 'headers', filter, headers: changed } as const] : []),
  ])
  response.writeHead(307, { ...DETOUR, ...corsHeaders(request), location: exchange.url }).end()
}

/**
 * What comes back from the gateway counts as a request to another origin, with the origin `null`. A module or a font of
 * the page's own origin would then fail CORS, and its server may refuse it.
 */
function undoDetour({ url, initiator, type }: Exchange, { headers }: IncomingMessage): WireRule[] {
  if (type === 'document' || initiator !== new URL(url).origin) return []
  const rule = { action: 'headers', filter: exactFilter(url) } as const
  const sameOrigin: [string, string] = ['sec-fetch-site', 'same-origin']
  if (!headers.origin) return [{ ...rule, headers: [sameOrigin] }]
  const responseHeaders = Object.entries({
    'access-control-allow-origin': 'null',
    'access-control-allow-credentials': 'true',
  })
  return [{ ...rule, headers: [sameOrigin, ['origin', initiator]], responseHeaders }]
}

async function answer(
  exchange: Exchange,
  { status, headers, body, stream, fetched }: Answer,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { origin, pathname } = new URL(exchange.url)
  for (const [name, value] of headers) if (!OF_THE_WIRE.test(name)) response.appendHeader(name, value)
  const guessed = lookup(pathname) ?? (exchange.type === 'document' ? 'text/html; charset=utf-8' : undefined)
  if (guessed && !response.hasHeader('content-type')) response.setHeader('content-type', guessed)
  const readable = !fetched || exchange.initiator === origin || response.hasHeader('access-control-allow-origin')
  response.writeHead(status, { ...(readable && corsHeaders(request)), 'cache-control': 'no-store' })
  if (!stream) {
    exchange.responseBody.set(bytesPayload(body ?? Buffer.alloc(0), Infinity))
    return void response.end(body)
  }
  const gone = new AbortController()
  response.on('close', () => gone.abort()).flushHeaders()
  await stream({
    signal: gone.signal,
    write: (data) => response.writableEnded || response.write(data),
    end: () => void response.end(),
    onMessage() {},
  })
}
