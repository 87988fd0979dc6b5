import { describeResponse } from '../../../framework/shared/protocol/net/body-reading.ts'
import type { Order, RequestChanges } from '../../../framework/shared/protocol/net/orders.ts'
import type { Fetched } from '../../../framework/shared/protocol/net/page-reports.ts'
import { isBodyless, payloadBytes } from '../../../framework/shared/protocol/net/payload.ts'
import { shadow, wrapMethod } from './patch.ts'
import { hookResponseBodies, watchResponse } from './response-copy.ts'
import { ABORTED, type Call, FAILED, isNetworkUrl, type Tap, withoutFragment } from './tap.ts'

export const nativeFetch = fetch.bind(globalThis)
const NativeRequest = Request
const NativeResponse = Response
const heldRequests = new Map<string, Request>()

export function hookFetch(tap: Tap): void {
  hookResponseBodies()
  wrapMethod(globalThis, 'fetch', (self, args, original) => {
    if (self !== undefined && self !== null && self !== globalThis) return original(...args)
    let request: Request
    try {
      request = new NativeRequest(...args)
    } catch {
      // The browser rejects with the same fault, in its own words.
      return original(...args)
    }
    if (!isNetworkUrl(request.url) || request.signal.aborted) return original(request)
    const text = args[1] && Object.getOwnPropertyDescriptor(args[1], 'body')?.value
    return tappedFetch(tap, request, 'fetch', typeof text === 'string' ? text : undefined)
  })
}

/** `text` is the request's body where that is known to be a string, which saves reading a copy. */
export function tappedFetch(
  tap: Tap,
  request: Request,
  type: 'fetch' | 'eventsource',
  text?: string,
): Promise<Response> {
  const { method, url, signal } = request
  const held = tap.holds(url, type === 'eventsource')
  const body = text ?? (method !== 'GET' && request.body ? request.clone() : undefined)
  const manualRedirect = request.redirect !== 'follow' || undefined
  const call = tap.start(
    {
      type,
      method,
      url,
      headers: [...request.headers],
      held,
      manualRedirect,
      keepalive: request.keepalive || undefined,
      credentials: request.credentials === 'same-origin' ? undefined : request.credentials,
    },
    body,
  )
  // The page gets the derived promise, so that a rejection which it ignores is still reported as unhandled.
  return (held || tap.isPausing ? awaitOrders(call, request, held) : nativeFetch(request)).then(
    (response) => {
      watchResponse(call, response, signal)
      return response
    },
    (error: unknown) => {
      call.end(signal.aborted ? ABORTED : FAILED)
      throw error
    },
  )
}

/** A call that is not `held` is sent at once. While the browser has it paused, an order can still answer it. */
function awaitOrders(call: Call, request: Request, held: boolean): Promise<Response> {
  heldRequests.set(call.id, request)
  return new Promise<Response>((resolve, reject) => {
    let body: ReadableByteStreamController | undefined
    const fail = (error: unknown): void => {
      reject(error as Error)
      body?.error(error)
      body = undefined
    }
    request.signal.addEventListener('abort', () => fail(request.signal.reason))
    if (!held) nativeFetch(request).then(resolve, reject)
    call.onOrder((order) => {
      if (order.do === 'continue') {
        const sent = change(request, order).then(nativeFetch)
        sent.then((response) => resolve(order.redirected ? asRedirected(response) : response), reject)
      } else if (order.do === 'fail') fail(new TypeError(`Failed to fetch${order.reason ? `: ${order.reason}` : ''}`))
      else if (order.do === 'data') {
        const bytes = payloadBytes(order.data)
        if (bytes.length > 0) body?.enqueue(bytes)
      } else if (order.do === 'end') {
        body?.close()
        body?.byobRequest?.respond(0)
      } else {
        const empty = isBodyless(request.method, order.status)
        const start = (controller: ReadableByteStreamController): void => void (body = controller)
        const stream = empty ? null : new ReadableStream({ type: 'bytes', start, cancel: () => (body = undefined) })
        resolve(dress(new NativeResponse(stream, order), request, order))
      }
    })
  }).finally(() => heldRequests.delete(call.id))
}

/** A constructed response has no URL and the type `default`, where a fetched one has both. */
function dress(response: Response, request: Request, order: Extract<Order, { do: 'respond' }>): Response {
  const url = withoutFragment(order.redirectedTo ?? request.url)
  shadow(response, {
    url,
    redirected: order.redirectedTo !== undefined,
    type: new URL(url).origin === origin ? 'basic' : 'cors',
    clone: () => dress(NativeResponse.prototype.clone.call(response), request, order),
  })
  return response
}

/** The real answer at the end of a stubbed redirect. */
function asRedirected(response: Response): Response {
  shadow(response, { redirected: true, clone: () => asRedirected(NativeResponse.prototype.clone.call(response)) })
  return response
}

async function change(request: Request, { url, method, headers, body }: RequestChanges): Promise<Request> {
  if (!url && !method && !headers && !body) return request
  const { mode, credentials, cache, redirect, referrer, referrerPolicy, integrity, keepalive, signal } = request
  const bodyless = /^(?:GET|HEAD)$/.test(method ?? request.method)
  return new NativeRequest(url ?? request.url, {
    mode,
    credentials,
    cache,
    redirect,
    referrer,
    referrerPolicy,
    integrity,
    keepalive,
    signal,
    method: method ?? request.method,
    headers: headers ?? request.headers,
    body: bodyless ? null : body ? payloadBytes(body) : await request.arrayBuffer(),
  })
}

/** `route.fetch()`. The page sends it, so it has the page's cookies and no more than the page's rights. */
export async function fetchForNode({
  id,
  fallback,
  credentials,
  ...changes
}: RequestChanges & { id: string; fallback: string; credentials?: RequestCredentials }): Promise<Fetched> {
  const request = heldRequests.get(id)?.clone() ?? new NativeRequest(fallback, { credentials })
  return describeResponse(await nativeFetch(await change(request, changes)))
}
