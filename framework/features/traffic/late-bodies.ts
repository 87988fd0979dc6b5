/** The bodies of documents, assets and workers' requests, which are read only when something asks for them. */
import { learnFromBody, learnFromHtml } from '../../core/secrets/traffic.ts'
import { messageOf } from '../../shared/errors.ts'
import { type Fetched, fetchedSchema, type Payload } from '../../shared/protocol/net/page-reports.ts'
import { type Exchange, headerList, headerRecord } from './capture/exchange.ts'
import { BODY_NOT_SHOWN } from './capture/wire-request.ts'
import type { Network } from './network.ts'

type Source = (network: Network, exchange: Exchange) => Promise<Payload | null>

const PARALLEL = 6
const LOAD_MS = 2000
const NOT_KEPT =
  "The browser has not kept it. In a person's browser, bodies are kept once the debugger is attached: by a route, or by net.recordHar()."

const reading = new WeakMap<Exchange, Promise<void>>()
const refetching = new WeakMap<Exchange, Promise<void>>()

const fromDebugger: Source = async (network, exchange) => {
  const { url, start } = exchange
  return network.isIntercepted(exchange) ? network.tabOf(exchange).send('net.body', { url, start }) : null
}

const fromCache: Source = async (network, exchange) => {
  const { frame, url, method } = exchange
  if (method !== 'GET') return null
  const target = { frame, query: [], title: 'read the cache', timeout: LOAD_MS }
  const answer = await network.tabOf(exchange).inFrame('world.call', target, { name: 'net.cached', args: url })
  const cached = fetchedSchema.parse(answer)
  // A later request for the same URL has replaced the entry.
  const isLatest = network.log.requests.findLast((it) => it.url === url) === exchange
  return isLatest && agree(exchange, cached, ['date']) ? cached.body : null
}

/** The browser shows plain text and JSON as they came. */
const fromShownText: Source = async (network, exchange) => {
  if (
    !isLatestDocument(network, exchange) ||
    !/^(?:text\/plain|application\/json)/.test(exchange.responseBody.contentType)
  )
    return null
  const target = { frame: exchange.frame, query: [], title: 'read the page', timeout: LOAD_MS }
  const text = await network
    .tabOf(exchange)
    .inFrame('world.call', target, { name: 'net.shownText', args: exchange.url })
  return typeof text === 'string' ? { text } : null
}

/** A second request tells what the first one got only if the server vouches for it. */
const fromSameVersion: Source = async (network, exchange) => {
  const validators = ['etag', 'last-modified'].filter((name) => name in exchange.responseHeaders)
  if (exchange.method !== 'GET' || validators.length === 0) return null
  const fetched = await fetchAgain(network, exchange)
  return agree(exchange, fetched, validators) ? fetched.body : null
}

function agree({ responseHeaders }: Exchange, { headers }: Fetched, names: string[]): boolean {
  const others = headerRecord(headers)
  return names.every((name) => others[name] === responseHeaders[name])
}

function isLatestDocument({ log }: Network, exchange: Exchange): boolean {
  const { tab, frame } = exchange
  return log.requests.findLast((it) => it.tab === tab && it.frame === frame && it.type === 'document') === exchange
}

function keep({ responseBody }: Exchange, body: Payload): void {
  responseBody.set(body)
  learnFromBody(responseBody)
}

/** Fills in the body that the page got. If that is not to be had, it stays unseen and says why. */
export function fetchLateBody(network: Network, exchange: Exchange): Promise<void> {
  const { state, responseBody, isStream, type } = exchange
  const wanted = state === 'finished' && responseBody.gap === BODY_NOT_SHOWN && (!isStream || type === 'media')
  if (wanted && !reading.has(exchange)) reading.set(exchange, read(network, exchange))
  return reading.get(exchange) ?? Promise.resolve()
}

async function read(network: Network, exchange: Exchange): Promise<void> {
  // The page got a part of the file.
  const sources =
    exchange.status === 206 ? [fromSameVersion] : [fromDebugger, fromCache, fromShownText, fromSameVersion]
  for (const source of sources) {
    const [got] = await Promise.allSettled([source(network, exchange)])
    if (got.status === 'fulfilled' && got.value) return keep(exchange, got.value)
  }
  exchange.responseBody.gap = NOT_KEPT
}

async function fetchAgain(network: Network, exchange: Exchange): Promise<Fetched> {
  const headers = headerList(exchange.headers).filter(([name]) => !/^(?:if-.*|range|cache-control|pragma)$/.test(name))
  const expected = exchange.status === 304 || exchange.status === 206 ? 200 : exchange.status
  const fetched = await network.fetch(exchange, { url: exchange.url, headers }, true)
  if (fetched.status === expected) return fetched
  throw new Error(fetched.status === 0 ? 'it now redirects' : `it now has the status ${fetched.status}`)
}

async function refetch(network: Network, exchange: Exchange): Promise<void> {
  try {
    const { body, headers } = await fetchAgain(network, exchange)
    exchange.responseBody.contentType ||= new Map(headers).get('content-type') ?? ''
    keep(exchange, body)
  } catch (error) {
    exchange.responseBody.gap = `it could not be fetched again: ${messageOf(error)}`
  }
}

/**
 * An archive with a hole is of no use. So where `fetchLateBody` finds nothing, a GET is repeated, and the answer to a
 * form, which must not be posted again, is read from its frame.
 */
export async function keepForArchive(network: Network, exchange: Exchange): Promise<void> {
  await fetchLateBody(network, exchange)
  if (exchange.method === 'GET' && exchange.responseBody.gap === NOT_KEPT && !refetching.has(exchange))
    refetching.set(exchange, refetch(network, exchange))
  await refetching.get(exchange)
  const { frame, type, url, rendered, responseBody } = exchange
  if (type !== 'document' || responseBody.state !== 'unseen' || rendered !== undefined) return
  const tab = network.tabOf(exchange)
  const isLatest = (): boolean => isLatestDocument(network, exchange)
  const isShown = (): true | undefined => {
    const now = tab.frames.get(frame)
    return (now?.url.replace(/#.*/, '') === url && now.state !== 'commit') || undefined
  }
  if (
    !responseBody.contentType.includes('html') ||
    !isLatest() ||
    !(await tab.changed.until(isShown, Date.now() + LOAD_MS))
  )
    return
  const target = { frame, query: [], title: 'read the page', timeout: LOAD_MS }
  const [shown] = await Promise.allSettled([
    tab.inFrame('element.read', target, { reading: { read: 'document', part: 'html' } }),
  ])
  if (shown.status === 'rejected' || typeof shown.value !== 'string' || !isLatest()) return
  learnFromHtml(shown.value)
  exchange.rendered = shown.value
}

export async function fetchLateBodies(network: Network, exchanges: readonly Exchange[]): Promise<void> {
  const queue = exchanges.values()
  const work = async (): Promise<void> => {
    for (const exchange of queue) await keepForArchive(network, exchange)
  }
  await Promise.all(Array.from({ length: PARALLEL }, work))
}
