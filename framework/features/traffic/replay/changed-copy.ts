import { MAX_BODY_BYTES, type RequestChanges } from '../../../shared/protocol/net/orders.ts'
import { bytesPayload } from '../../../shared/protocol/net/payload.ts'
import { Budget } from '../capture/budget.ts'
import { Exchange, headerRecord } from '../capture/exchange.ts'

/** The request that a route's `fetch` sends in the place of the page's. It is in no log. */
export function changedCopy(original: Exchange, changes: RequestChanges): Exchange {
  const { tab, frame, type, timed, initiator, requestBody } = original
  const { method = original.method, url = original.url } = changes
  const copy = new Exchange({ tab, frame, type, method, url, start: Date.now() }, new Budget(2 * MAX_BODY_BYTES))
  Object.assign(copy, { timed, initiator, headers: changes.headers ? headerRecord(changes.headers) : original.headers })
  copy.requestBody.contentType = copy.headers['content-type'] ?? requestBody.contentType
  copy.requestBody.set(method === 'GET' ? {} : (changes.body ?? bytesPayload(requestBody.bytes(), Infinity)))
  return copy
}
