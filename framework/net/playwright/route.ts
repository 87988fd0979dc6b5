import { readFile } from 'node:fs/promises'
import { lookup } from 'mrmime'
import { RidealongError } from '../../protocol/errors.ts'
import type { RequestChanges } from '../../protocol/net/orders.ts'
import { bytesPayload } from '../../protocol/net/payload.ts'
import { PAST_BODY_CAP } from '../capture/body.ts'
import { headerRecord } from '../capture/exchange.ts'
import type { Decision } from '../control/answer.ts'
import { fetchedAnswer } from '../control/diverted-request.ts'
import type { Held } from '../control/rules.ts'
import { assertHeaders, assertStatus, plainAnswer } from '../control/stub.ts'
import type { Request } from './request.ts'

export interface ContinueOptions {
  url?: string
  method?: string
  headers?: Record<string, string | undefined>
  /** Anything but a string or bytes is sent as JSON. */
  postData?: unknown
}

/** What `route.fetch()` gives: the part of Playwright's `APIResponse` that routes use. */
export interface FetchedResponse {
  url(): string
  status(): number
  statusText(): string
  ok(): boolean
  headers(): Record<string, string>
  body(): Promise<Buffer>
  text(): Promise<string>
  // oxlint-disable-next-line typescript/no-explicit-any -- as in Playwright, whose specs read fields off it
  json(): Promise<any>
}

export interface FulfillOptions {
  status?: number
  headers?: Record<string, string>
  contentType?: string
  body?: string | Uint8Array
  json?: unknown
  path?: string
  /** What the other fields leave out comes from this. */
  response?: Pick<FetchedResponse, 'status' | 'headers' | 'body'>
}

const FAILURES: Record<string, string> = {
  aborted: 'ABORTED',
  accessdenied: 'ACCESS_DENIED',
  addressunreachable: 'ADDRESS_UNREACHABLE',
  blockedbyclient: 'BLOCKED_BY_CLIENT',
  blockedbyresponse: 'BLOCKED_BY_RESPONSE',
  connectionaborted: 'CONNECTION_ABORTED',
  connectionclosed: 'CONNECTION_CLOSED',
  connectionfailed: 'CONNECTION_FAILED',
  connectionrefused: 'CONNECTION_REFUSED',
  connectionreset: 'CONNECTION_RESET',
  failed: 'FAILED',
  internetdisconnected: 'INTERNET_DISCONNECTED',
  namenotresolved: 'NAME_NOT_RESOLVED',
  timedout: 'TIMED_OUT',
}

function changesOf({ url, method, headers, postData }: ContinueOptions = {}): RequestChanges {
  if (url !== undefined && !URL.canParse(url))
    throw new RidealongError('InvalidArgument', `a route goes on to a whole URL, and ${url} is none`)
  const given = headers && Object.entries(headers).filter((entry): entry is [string, string] => entry[1] !== undefined)
  assertHeaders(Object.fromEntries(given ?? []))
  const raw = typeof postData === 'string' || postData instanceof Uint8Array ? postData : JSON.stringify(postData)
  const changes = {
    url,
    method: method?.toUpperCase(),
    headers: given,
    body: postData === undefined ? undefined : bytesPayload(Buffer.from(raw), Infinity),
  }
  return Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined))
}

/** Playwright's `Route`. The request waits until one of `fulfill`, `abort`, `continue` and `fallback` is called. */
export class Route {
  readonly #held: Held
  readonly #request: Request
  #decide: ((decision: Decision) => void) | undefined

  /** @internal */
  constructor(held: Held, request: Request, decide: (decision: Decision) => void) {
    this.#held = held
    this.#request = request
    this.#decide = decide
  }

  request(): Request {
    return this.#request
  }

  async fulfill({ status, headers, contentType, body, json, path, response }: FulfillOptions = {}): Promise<void> {
    const type = contentType ?? (json === undefined ? path && lookup(path) : 'application/json')
    const all = headerRecord(Object.entries(headers ?? response?.headers() ?? {}))
    delete all['content-length']
    if (type && (contentType || !all['content-type'])) all['content-type'] = type
    const content = json === undefined ? (body ?? (path ? await readFile(path) : await response?.body())) : undefined
    const stub = { status: status ?? response?.status() ?? 200, headers: all, json, body: content }
    assertStatus(stub.status)
    assertHeaders(all)
    this.#settle({ answer: { ...plainAnswer(stub), fetched: response !== undefined } })
  }

  async abort(errorCode = 'failed'): Promise<void> {
    const name = FAILURES[errorCode]
    if (!name)
      throw new RidealongError(
        'InvalidArgument',
        `there is no error code ${errorCode}`,
        `The codes are ${Object.keys(FAILURES).join(', ')}.`,
      )
    this.#settle({ fail: `net::ERR_${name}` })
  }

  async continue(options?: ContinueOptions): Promise<void> {
    this.#settle({ pass: changesOf(options) })
  }

  async fallback(options?: ContinueOptions): Promise<void> {
    this.#settle({ next: changesOf(options) })
  }

  /** Sends the request, and gives its answer to the handler and not to the page. */
  async fetch(options?: ContinueOptions): Promise<FetchedResponse> {
    const fetched = await this.#held.fetch(changesOf(options))
    if (fetched.body.cut)
      throw new RidealongError('BodyUnavailable', `the body of ${fetched.url} is not known`, PAST_BODY_CAP)
    const { status, statusText = '', headers, body = Buffer.alloc(0) } = fetchedAnswer(fetched)
    return {
      url: () => fetched.url,
      status: () => status,
      statusText: () => statusText,
      ok: () => status >= 200 && status < 300,
      headers: () => headerRecord(headers),
      body: async () => body,
      text: async () => body.toString(),
      json: async (): Promise<unknown> => JSON.parse(body.toString()),
    }
  }

  #settle(decision: Decision): void {
    if (!this.#decide)
      throw new RidealongError(
        'InvalidArgument',
        `the route of ${this.#request.url()} is handled already`,
        'Call just one of fulfill, abort, continue and fallback.',
      )
    this.#decide(decision)
    this.#decide = undefined
  }
}
