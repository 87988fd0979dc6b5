import { learnFromBody, learnFromHtml } from '../../core/secrets/traffic.ts'
/** The browser shows an extension no body of a document or an asset, so one that is wanted is fetched again. */
import { messageOf } from '../../shared/errors.ts'
import { type Exchange, headerList } from './capture/exchange.ts'
import { BODY_NOT_SHOWN } from './capture/wire-request.ts'
import type { Network } from './network.ts'

const PARALLEL = 6
const LOAD_MS = 2000
const fetching = new WeakMap<Exchange, Promise<void>>()

/** Only a GET is repeated. If that does not give the same kind of answer, the body stays unseen and says why. */
export function fetchLateBody(network: Network, exchange: Exchange): Promise<void> {
  const { method, state, responseBody, isStream, type } = exchange
  const wanted =
    method === 'GET' && state === 'finished' && responseBody.gap === BODY_NOT_SHOWN && (!isStream || type === 'media')
  if (wanted && !fetching.has(exchange)) fetching.set(exchange, refetch(network, exchange))
  return fetching.get(exchange) ?? Promise.resolve()
}

async function refetch(network: Network, exchange: Exchange): Promise<void> {
  const { url, responseBody } = exchange
  const headers = headerList(exchange.headers).filter(([name]) => !/^(?:if-.*|range|cache-control|pragma)$/.test(name))
  const expected = exchange.status === 304 || exchange.status === 206 ? 200 : exchange.status
  try {
    const { status, body, headers: answered } = await network.fetch(exchange, { url, headers }, true)
    if (status !== expected) throw new Error(status === 0 ? 'it now redirects' : `it now has the status ${status}`)
    responseBody.set(body)
    responseBody.contentType ||= new Map(answered).get('content-type') ?? ''
    learnFromBody(responseBody)
  } catch (error) {
    responseBody.gap = `it could not be fetched again: ${messageOf(error)}`
  }
}

/** Like `fetchLateBody`, but the answer to a form, which must not be posted again, is read from its frame. */
export async function keepForArchive(network: Network, exchange: Exchange): Promise<void> {
  await fetchLateBody(network, exchange)
  const { frame, type, url, rendered, responseBody } = exchange
  if (type !== 'document' || responseBody.state !== 'unseen' || rendered !== undefined) return
  const tab = network.tabOf(exchange)
  const isLatest = (): boolean =>
    network.log.requests.findLast((it) => it.tab === tab.id && it.frame === frame && it.type === type) === exchange
  const isShown = (): true | undefined => {
    const shown = tab.frames.get(frame)
    return (shown?.url.replace(/#.*/, '') === url && shown.state !== 'commit') || undefined
  }
  if (
    !responseBody.contentType.includes('html') ||
    !isLatest() ||
    !(await tab.changed.until(isShown, Date.now() + LOAD_MS))
  )
    return
  const target = { frame, query: [], title: 'read the page', timeout: LOAD_MS }
  const [read] = await Promise.allSettled([
    tab.inFrame('element.read', target, { reading: { read: 'document', part: 'html' } }),
  ])
  if (read.status === 'rejected' || typeof read.value !== 'string' || !isLatest()) return
  learnFromHtml(read.value)
  exchange.rendered = read.value
}

export async function fetchLateBodies(network: Network, exchanges: readonly Exchange[]): Promise<void> {
  const queue = exchanges.values()
  const work = async (): Promise<void> => {
    for (const exchange of queue) await keepForArchive(network, exchange)
  }
  await Promise.all(Array.from({ length: PARALLEL }, work))
}
