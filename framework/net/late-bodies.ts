/** The browser shows an extension no body of a document or an asset, so one that is wanted is fetched again. */
import { messageOf } from '../protocol/errors.ts'
import { learnFromBody } from '../secrets/traffic.ts'
import { type Exchange, headerList } from './capture/exchange.ts'
import { BODY_NOT_SHOWN } from './capture/wire-request.ts'
import type { Network } from './network.ts'

const PARALLEL = 6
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

export async function fetchLateBodies(network: Network, exchanges: readonly Exchange[]): Promise<void> {
  const queue = exchanges.values()
  const work = async (): Promise<void> => {
    for (const exchange of queue) await fetchLateBody(network, exchange)
  }
  await Promise.all(Array.from({ length: PARALLEL }, work))
}
