/** Requests that the extension makes in a page's place. */
import type { Tab } from '../../../driver/tab/tab.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { isAllowedOrigin } from '../../../shared/origins.ts'
import type { FetchOrder, RequestChanges } from '../../../shared/protocol/net/orders.ts'
import type { Fetched, ReportOf } from '../../../shared/protocol/net/page-reports.ts'
import { bytesPayload } from '../../../shared/protocol/net/payload.ts'
import { type Answer, tooLarge } from '../answers/answer.ts'
import { toBuffer } from '../capture/body.ts'
import { type Exchange, headerList } from '../capture/exchange.ts'
import type { Rule } from './rules.ts'

/** The headers that describe how a body has travelled. */
export const OF_THE_WIRE: RegExp = /^(?:content-(?:encoding|length)|transfer-encoding|connection|keep-alive)$/i

export function fetchedAnswer({ url, status, statusText, headers, body }: Fetched): Answer {
  if (body.cut) throw tooLarge(url)
  return { status, statusText, headers: headers.filter(([name]) => !OF_THE_WIRE.test(name)), body: toBuffer(body) }
}

/** All that it takes to build the request anew. */
export function partsOf({ method, headers, requestBody }: Exchange): RequestChanges {
  const type = requestBody.contentType && { 'content-type': requestBody.contentType }
  return { method, headers: headerList({ ...type, ...headers }), body: bytesPayload(requestBody.bytes(), Infinity) }
}

/** The extension is subject to no CORS, so it goes nowhere that is blocked or outside `allowOrigins`. */
export function mayForward(tab: Tab, rules: Rule[], url: string): boolean {
  const isBlocked = ({ matcher, wire }: Rule): boolean =>
    matcher.url.test(url) && wire.some(({ action }) => action === 'block')
  return isAllowedOrigin(url, tab.options.allowOrigins) && !rules.some(isBlocked)
}

/** Sends `request`, which a route has made of the page's request for `asked`. */
export async function forward(
  tab: Tab,
  asked: string,
  { body, ...request }: FetchOrder,
  credentials: ReportOf<'request'>['credentials'],
  timeout: number = tab.navigationTimeoutOf(),
): Promise<Fetched> {
  // Cookies know no port, so a server beside the site's gets them as the site would have.
  const isBeside = new URL(request.url).hostname === new URL(asked).hostname
  const order = {
    ...request,
    body: /^(?:GET|HEAD)$/.test(request.method ?? '') ? undefined : body,
    withoutCookies: credentials === 'omit' || (credentials !== 'include' && !isBeside),
  }
  const fetched = await tab.send('net.fetch', { request: order, cached: false, timeout })
  if (isAllowedOrigin(fetched.url, tab.options.allowOrigins)) return fetched
  throw new RidealongError('OriginNotAllowed', `${request.url} redirects to ${fetched.url}, outside allowOrigins`)
}
