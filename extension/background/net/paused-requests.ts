/** The requests that the `Fetch` domain holds back until their tab's owner has decided on them. */
import { RidealongError } from '../../../framework/shared/errors.ts'
import { FAILURES, type Resolution } from '../../../framework/shared/protocol/net/interception.ts'
import {
  type HeaderList,
  MAX_ANSWER_BYTES,
  type RequestChanges,
} from '../../../framework/shared/protocol/net/orders.ts'
import type { Fetched, Payload } from '../../../framework/shared/protocol/net/page-reports.ts'
import { bytesPayload, concat, payloadBytes, toBase64 } from '../../../framework/shared/protocol/net/payload.ts'
import { MAILBOX } from '../../shared/blocking.ts'
import type { DebuggerSession } from '../debugger/debugger.ts'
import { markerHeader } from '../tabs/marking.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks } from '../tabs/tabs.ts'
import { takeDownload } from './downloads.ts'
import { restoreCookiesLater } from './mocked-cookies.ts'
import { pausedBody } from './paused-body.ts'
import { cookiesSetFor } from './received-bodies.ts'
import { flushWire } from './reporting.ts'

type HeaderEntries = { name: string; value: string }[]

/** https://chromedevtools.github.io/devtools-protocol/tot/Fetch/#event-requestPaused */
export interface PausedEvent {
  requestId: string
  networkId?: string
  redirectedRequestId?: string
  resourceType: string
  request: {
    url: string
    method: string
    headers: Record<string, string>
    hasPostData?: boolean
    postDataEntries?: { bytes?: string }[]
  }
  responseErrorReason?: string
  responseStatusCode?: number
  responseStatusText?: string
  responseHeaders?: HeaderEntries
}

interface Paused {
  tab: OwnedTab
  session: DebuggerSession
  event: PausedEvent
  /** Set while it has been sent for its owner, who gets the answer in the page's place. */
  onAnswer?: (answer: PausedEvent | undefined) => void
}

const waiting = new Map<string, Paused>()

const keyOf = (tab: OwnedTab, id: string): string => `${tab.id} ${id}`
const toEntries = (headers: HeaderList): HeaderEntries => headers.map(([name, value]) => ({ name, value }))
const toList = (headers: HeaderEntries = []): HeaderList => headers.map(({ name, value }) => [name, value])

function bodyOf({ hasPostData, postDataEntries: parts = [] }: PausedEvent['request']): Payload | undefined {
  if (hasPostData && (parts.length === 0 || parts.some(({ bytes }) => bytes === undefined))) return undefined
  return bytesPayload(concat(parts.map(({ bytes }) => payloadBytes({ base64: bytes }))), MAX_ANSWER_BYTES)
}

export function onRequestPaused(tab: OwnedTab, session: DebuggerSession, event: PausedEvent): void {
  const { requestId: id, request } = event
  const paused = { tab, session, event }
  // What follows reads the reports of this request, which the browser has made before it paused.
  flushWire()
  if (event.responseStatusCode !== undefined || event.responseErrorReason) {
    const onAnswer = waiting.get(keyOf(tab, id))?.onAnswer
    return onAnswer ? onAnswer(event) : void Promise.allSettled([onDocumentAnswered(paused)])
  }
  const isOurs = [new URL('/', tab.client.blankUrl).href, MAILBOX].some((start) => request.url.startsWith(start))
  if (isOurs || !/^https?:/.test(request.url))
    return void Promise.allSettled([session.send('Fetch.continueRequest', { requestId: id })])
  waiting.set(keyOf(tab, id), paused)
  const { method, url, headers } = request
  const redirectedFrom = event.redirectedRequestId
  tab.emit('paused', { id, redirectedFrom, method, url, headers: Object.entries(headers), body: bodyOf(request) })
}

async function onDocumentAnswered(paused: Paused): Promise<void> {
  const { tab, session, event } = paused
  const answer = { status: event.responseStatusCode ?? 0, headers: toList(event.responseHeaders) }
  const taken = await takeDownload(tab, event.request.url, answer, (file) => pausedBody(session, event.requestId, file))
  if (taken) await fail(paused, 'net::ERR_ABORTED')
  else await session.send('Fetch.continueRequest', { requestId: event.requestId })
}

function send({ session, event }: Paused, changes: RequestChanges, interceptResponse?: true): Promise<unknown> {
  const { url, method, headers, body } = changes
  return session.send('Fetch.continueRequest', {
    requestId: event.requestId,
    url,
    method,
    headers: headers && toEntries(headers),
    postData: body && (body.base64 ?? toBase64(payloadBytes(body))),
    interceptResponse,
  })
}

function fail({ session, event: { requestId } }: Paused, reason: string): Promise<unknown> {
  const errorReason = Object.keys(FAILURES).find((name) => FAILURES[name] === reason) ?? 'Failed'
  return session.send('Fetch.failRequest', { requestId, errorReason })
}

async function fulfill(paused: Paused, answer: Extract<Resolution, { do: 'fulfill' }>): Promise<unknown> {
  const { tab, session, event } = paused
  const { url } = event.request
  const isDocument = event.resourceType === 'Document'
  if (isDocument && (await takeDownload(tab, url, answer, () => payloadBytes(answer))))
    return fail(paused, 'net::ERR_ABORTED')
  if (answer.madeUp) await restoreCookiesLater(tab, url, answer.headers)
  return session.send('Fetch.fulfillRequest', {
    requestId: event.requestId,
    responseCode: answer.status,
    responsePhrase: answer.statusText,
    // The browser's rules add no header to an answer that has not come from the network.
    responseHeaders: toEntries(isDocument ? [...answer.headers, markerHeader(tab.settings)] : answer.headers),
    body: answer.base64,
  })
}

/** The browser's word for a request that the page has given up, or whose frame has gone. */
function isGone(error: unknown): boolean {
  return /Invalid InterceptionId|Session with given id not found|Detached while handling/.test(String(error))
}

export async function resolvePaused(tab: OwnedTab, id: string, resolution: Resolution): Promise<void> {
  const paused = waiting.get(keyOf(tab, id))
  if (!paused) return
  waiting.delete(keyOf(tab, id))
  try {
    if (resolution.do === 'continue') await send(paused, resolution)
    else if (resolution.do === 'fail') await fail(paused, resolution.reason)
    else await fulfill(paused, resolution)
  } catch (error) {
    if (isGone(error)) return
    await Promise.allSettled([fail(paused, 'net::ERR_FAILED')])
    throw error
  }
}

/** Sends the page's own request, and pauses it again with its answer. It can then only be fulfilled or failed. */
export async function sendPaused(
  tab: OwnedTab,
  id: string,
  changes: RequestChanges,
  timeout: number,
): Promise<Fetched> {
  const paused = waiting.get(keyOf(tab, id))
  if (!paused) throw new RidealongError('InvalidArgument', 'the request has been handled already')
  const url = changes.url ?? paused.event.request.url
  const failure = (why: string): Error => new RidealongError('RequestFailed', `could not fetch ${url}`, why)
  const answered = new Promise<PausedEvent | undefined>((resolve) => (paused.onAnswer = resolve))
  const read = async (): Promise<Fetched> => {
    await send(paused, changes, true)
    const event = await answered
    if (!event) throw tab.closedError()
    const { responseStatusCode: status = 0, responseStatusText: statusText = '', responseErrorReason } = event
    if (responseErrorReason) throw failure(FAILURES[responseErrorReason] ?? responseErrorReason)
    const headers = toList(event.responseHeaders)
    // The browser keeps no body of a redirect.
    const isRedirect = status >= 300 && status < 400 && headers.some(([name]) => /^location$/i.test(name))
    const got = isRedirect
      ? { body: '', base64Encoded: false }
      : await paused.session.send<{ body: string; base64Encoded: boolean }>('Fetch.getResponseBody', { requestId: id })
    const isCut = got.body.length > (MAX_ANSWER_BYTES * 4) / 3
    const body = isCut ? { cut: true } : got.base64Encoded ? { base64: got.body } : { text: got.body }
    return { url, status, statusText, headers: [...headers, ...cookiesSetFor(tab, event.networkId)], body }
  }
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(failure(`Its answer was not complete within ${timeout} ms.`)), timeout)
  })
  try {
    return await Promise.race([read(), late])
  } catch (error) {
    throw isGone(error) ? new RidealongError('PageClosed', `the page has given up its request for ${url}`) : error
  } finally {
    clearTimeout(timer)
  }
}

addTabHooks({
  released(tab) {
    for (const [key, paused] of waiting) {
      if (paused.tab !== tab) continue
      waiting.delete(key)
      paused.onAnswer?.(undefined)
    }
  },
})
