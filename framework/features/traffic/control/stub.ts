import { validateHeaderName, validateHeaderValue } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { RidealongError } from '../../../shared/errors.ts'
import { MAX_ANSWER_BYTES } from '../../../shared/protocol/net/orders.ts'
import { FOREVER } from '../../../shared/signal.ts'
import { type Answer, type Decision, type Outlet, tooLarge } from '../answers/answer.ts'
import { formatEvent, toFrame, toScriptedEvent } from '../answers/event-script.ts'
import { type Exchange, headerList, headerRecord, type TrafficRequest } from '../capture/exchange.ts'
import { parseLoosely } from '../content/content.ts'
import { assertFields } from '../match/request-match.ts'
import { show } from '../match/subset.ts'

/** The server's end of a stubbed WebSocket. */
export interface StubSocket {
  /** Anything but a string or bytes is sent as JSON. */
  send(data: unknown): void
  /** JSON comes as its value. */
  onMessage(listener: (data: unknown) => unknown): void
  /** Closes the socket. By default with the code 1000. */
  close(code?: number, reason?: string): void
}

/** What a stub answers with. */
export interface StubResponse {
  /** By default 200. */
  status?: number
  /** The response's headers. By default only its `content-type`. */
  headers?: Record<string, string>
  /** A value to send as JSON. */
  json?: unknown
  /** Text or bytes to send as they are. */
  body?: string | Uint8Array
  /** Server-sent events, or a socket's frames: each is `{ data, event, id, delay }`, or just the data. */
  events?: Iterable<unknown> | AsyncIterable<unknown>
  /** Whether the stream goes on after `events`. It does for a socket and an EventSource, which would reconnect. */
  keepOpen?: boolean
  /** Called with each WebSocket that the stub accepts. */
  socket?(socket: StubSocket): unknown
  /** Milliseconds before the answer. */
  delay?: number
  /** A network error in the place of an answer. */
  fail?: boolean
}

/** A function that gives nothing leaves the request to earlier stubs, and then to the network. */
export type StubAnswer =
  | StubResponse
  | ((request: TrafficRequest) => StubResponse | undefined | void | Promise<StubResponse | undefined | void>)

const FIELDS = ['status', 'headers', 'json', 'body', 'events', 'keepOpen', 'socket', 'delay', 'fail']

export function assertHeaders(headers: Record<string, string | null> = {}): void {
  for (const [name, value] of Object.entries(headers)) {
    try {
      validateHeaderName(name)
      for (const line of value === null ? [] : name.toLowerCase() === 'set-cookie' ? value.split('\n') : [value])
        validateHeaderValue(name, line)
    } catch {
      throw new RidealongError(
        'InvalidArgument',
        `the header ${show(name)} has a name or a value that HTTP does not allow`,
      )
    }
  }
}

export function assertStatus(status: number): void {
  if (Number.isInteger(status) && status >= 200 && status <= 599) return
  throw new RidealongError(
    'InvalidArgument',
    `a status is a number from 200 to 599, and not ${show(status)}`,
    'For a network error, use { fail: true }.',
  )
}

export function assertStubResponse(response: StubResponse): void {
  assertFields(response, FIELDS, "a stub's response")
  const { status = 200, headers, body, events, delay = 0 } = response as StubResponse
  const refuse = (fault: string, remedy?: string): never => {
    throw new RidealongError('InvalidArgument', `a stub's ${fault}`, remedy)
  }
  assertStatus(status)
  assertHeaders(headers)
  const contents = (['json', 'body', 'events'] as const).filter((key) => response[key] !== undefined)
  if (contents.length > 1) refuse(`response has both ${contents.join(' and ')}`, 'Give one of them.')
  if (body !== undefined && typeof body !== 'string' && !(body instanceof Uint8Array))
    refuse('body is a string or bytes', 'For a value, use `json`.')
  if (
    events !== undefined &&
    (typeof events !== 'object' || !(Symbol.iterator in events || Symbol.asyncIterator in events))
  )
    refuse('events are an array or an iterable')
  if (!(delay >= 0)) refuse(`delay is a number of milliseconds, and not ${show(delay)}`)
}

/** The answer of a response that does not stream. */
export function plainAnswer({ status = 200, headers = {}, json, body = '' }: StubResponse): Answer {
  const bytes = Buffer.from(json === undefined ? body : JSON.stringify(json))
  if (bytes.length > MAX_ANSWER_BYTES) throw tooLarge('this answer')
  const isHtml = typeof body === 'string' && /^\s*<[!a-z]/i.test(body) && !/^\s*<svg/.test(body)
  const type = json !== undefined ? 'application/json' : isHtml ? 'text/html; charset=utf-8' : undefined
  return { status, headers: withType(headers, type), body: bytes, mocked: true }
}

function withType(headers: Record<string, string>, type: string | undefined): Answer['headers'] {
  const given = headerRecord(Object.entries(headers).map(([name, value]) => [name, String(value)]))
  return headerList({ ...(type && { 'content-type': type }), ...given })
}

export async function decideByStub(
  stub: StubAnswer,
  exchange: Exchange,
  signal: AbortSignal,
  onError: (error: unknown) => void,
): Promise<Decision> {
  const response = typeof stub === 'function' ? await stub(exchange) : stub
  if (!response) return { next: {} }
  assertStubResponse(response)
  if (response.delay) await pause(response.delay, signal)
  const isSocket = exchange.type === 'websocket'
  if (response.fail || (isSocket && response.status !== undefined && response.status >= 300))
    return { fail: 'net::ERR_FAILED' }
  if (!response.events && !isSocket) return { answer: plainAnswer(response) }

  const stream = async (outlet: Outlet): Promise<void> => {
    const serving = isSocket ? Promise.resolve(response.socket?.(socketOf(outlet, onError))).catch(onError) : undefined
    for await (const item of response.events ?? []) {
      const event = toScriptedEvent(item)
      if (event.delay) await pause(event.delay, outlet.signal)
      if (outlet.signal.aborted) break
      outlet.write(isSocket ? toFrame(event.data) : formatEvent(event))
    }
    await serving
    if (!(response.keepOpen ?? (isSocket || exchange.type === 'eventsource'))) outlet.end()
  }
  // A browser drops a socket whose server agrees to none of the protocols on offer.
  const protocol = exchange.headers['sec-websocket-protocol']?.split(',')[0]
  const headers = isSocket
    ? withType({ ...(protocol && { 'sec-websocket-protocol': protocol }), ...response.headers }, undefined)
    : withType(response.headers ?? {}, 'text/event-stream')
  return { answer: { status: response.status ?? 200, headers, stream, mocked: true } }
}

function socketOf(outlet: Outlet, onError: (error: unknown) => void): StubSocket {
  return {
    send: (data) => outlet.write(toFrame(data)),
    close: (code = 1000, reason) => outlet.end(code, reason),
    onMessage: (listener) =>
      outlet.onMessage(
        (raw) =>
          void Promise.resolve(typeof raw === 'string' ? parseLoosely(raw) : raw)
            .then(listener)
            .catch(onError),
      ),
  }
}

/** Ends early, and without an error, on abort. */
function pause(ms: number, signal: AbortSignal): Promise<unknown> {
  return sleep(Math.min(ms, FOREVER), undefined, { signal }).catch(() => 'aborted')
}
