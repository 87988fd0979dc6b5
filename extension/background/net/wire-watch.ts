/** Reports each request of our tabs from `chrome.webRequest`. Listeners are per tab, so other tabs' traffic never comes here. */
import { type HeaderList, MAX_BODY_BYTES } from '../../../framework/shared/protocol/net/orders.ts'
import { bytesPayload, concat } from '../../../framework/shared/protocol/net/payload.ts'
import { UNCACHED } from '../../../framework/shared/protocol/net/uncached.ts'
import type { WireReport, WireResponse } from '../../../framework/shared/protocol/net/wire.ts'

type Start = Extract<WireReport, { is: 'start' }>
type Filter = Omit<chrome.webRequest.RequestFilter, 'urls'>

/** What a script fetches has its response reported by the hooks, which saves an event for each. */
const LOADED_TYPES: Filter['types'] = [
  'main_frame',
  'sub_frame',
  'stylesheet',
  'script',
  'media',
  'object',
  'websocket',
]

/** Listens until the function that it returns is called. */
export function watchWire(filter: Filter, emit: (tab: number, report: WireReport) => void): () => void {
  const { webRequest } = chrome
  const all = { ...filter, urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'] }
  const removals: (() => void)[] = []
  /** A preflight looks like any OPTIONS request until its headers show. */
  const options = new Map<string, Start>()

  function on<D extends { requestId: string; timeStamp: number; tabId: number }>(
    event: {
      addListener(listener: (details: D) => undefined, filter: chrome.webRequest.RequestFilter, extra?: never[]): void
      removeListener(listener: (details: D) => undefined): void
    },
    extra: string[] | undefined,
    describe: (details: D, stamp: { id: string; time: number }) => WireReport | undefined,
    types = filter.types,
  ): void {
    const listener = (details: D): undefined => {
      const report = describe(details, { id: details.requestId, time: details.timeStamp })
      if (report) emit(details.tabId, report)
    }
    if (extra) event.addListener(listener, { ...all, types }, extra as never[])
    else event.addListener(listener, { ...all, types })
    removals.push(() => event.removeListener(listener))
  }

  // Without `extraHeaders`, Chrome leaves out Cookie and Set-Cookie.
  const withResponse = ['responseHeaders', 'extraHeaders']
  on<chrome.webRequest.OnBeforeRequestDetails>(webRequest.onBeforeRequest, ['requestBody'], (details, stamp) => {
    const { frameId: frame, parentFrameId: parentFrame, type, method, url, initiator } = details
    // The browser asks for the icon on its own account, and only now and then.
    if (type === 'image' && url.endsWith('/favicon.ico')) return undefined
    const start: Start = { is: 'start', ...stamp, frame, parentFrame, type, method, url, initiator, ...bodyOf(details) }
    return method === 'OPTIONS' ? void options.set(stamp.id, start) : start
  })
  on<chrome.webRequest.OnSendHeadersDetails>(
    webRequest.onSendHeaders,
    ['requestHeaders', 'extraHeaders'],
    (details, stamp) => {
      const headers = listOf(details.requestHeaders)
      const start = options.get(stamp.id)
      options.delete(stamp.id)
      if (start && !headers.some(([name]) => /^access-control-request-method$/i.test(name))) emit(details.tabId, start)
      return { is: 'sent', ...stamp, headers }
    },
  )
  on<chrome.webRequest.OnBeforeRedirectDetails>(webRequest.onBeforeRedirect, withResponse, (details, stamp) => ({
    is: 'redirect',
    ...stamp,
    response: responseOf(details),
    to: details.redirectUrl,
  }))
  on<chrome.webRequest.OnResponseStartedDetails>(
    webRequest.onResponseStarted,
    withResponse,
    (details, stamp) => ({
      is: 'response',
      ...stamp,
      response: responseOf(details),
    }),
    filter.types ?? [...LOADED_TYPES!, 'ping'],
  )
  on<chrome.webRequest.OnCompletedDetails>(webRequest.onCompleted, withResponse, (details, stamp) => ({
    is: 'end',
    ...stamp,
    response: responseOf(details),
  }))
  on<chrome.webRequest.OnErrorOccurredDetails>(webRequest.onErrorOccurred, undefined, (details, stamp) => {
    options.delete(stamp.id)
    return { is: 'end', ...stamp, failure: details.error }
  })
  return () => removals.forEach((remove) => remove())
}

function listOf(headers: chrome.webRequest.HttpHeader[] = []): HeaderList {
  return headers.filter(({ value }) => value !== UNCACHED[1]).map(({ name, value = '' }) => [name, value])
}

function responseOf({
  statusCode,
  statusLine,
  responseHeaders,
  ip,
}: chrome.webRequest.OnResponseStartedDetails): WireResponse {
  return { status: statusCode, statusLine, headers: listOf(responseHeaders), ip }
}

function bodyOf({ requestBody }: chrome.webRequest.OnBeforeRequestDetails): Pick<Start, 'body' | 'form' | 'hidden'> {
  if (!requestBody) return {}
  const { formData, raw = [], error } = requestBody
  if (formData) {
    const text = (value: string | ArrayBuffer): string =>
      typeof value === 'string' ? value : new TextDecoder().decode(value)
    return {
      form: Object.entries(formData).flatMap(([name, values]) =>
        values.map((value): HeaderList[0] => [name, text(value)]),
      ),
    }
  }
  if (error || raw.some((part) => !part.bytes)) return { hidden: true }
  return { body: bytesPayload(concat(raw.map((part) => new Uint8Array(part.bytes ?? []))), MAX_BODY_BYTES) }
}
