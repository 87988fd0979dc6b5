import type { Frame } from '../../page/frame.ts'
import { RidealongError } from '../../protocol/errors.ts'
import type { Body } from '../capture/body.ts'
import { type Exchange, headerList } from '../capture/exchange.ts'
import { fetchLateBody } from '../late-bodies.ts'
import { describeExchange } from '../match/nearest.ts'
import type { Network } from '../network.ts'
import { watch } from '../waiting.ts'

type Pairs = { name: string; value: string }[]

/** How long the browser's own account of the headers may lag behind the page's. */
const HEADERS_LAG_MS = 500

const requests = new WeakMap<Exchange, Request>()

export function requestOf(network: Network, exchange: Exchange): Request {
  const request = requests.get(exchange) ?? new Request(network, exchange)
  requests.set(exchange, request)
  return request
}

function whole(body: Body, exchange: Exchange): Body {
  if (body.state === 'whole') return body
  throw new RidealongError(
    'BodyUnavailable',
    `the body of ${describeExchange(exchange)} is not known`,
    body.gap ?? 'It has not all arrived.',
  )
}

/** As in Playwright, the plain form has no cookies. */
function withoutCookies(headers: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !name.endsWith('cookie')))
}

function toPairs(headers: Record<string, string>): Pairs {
  return headerList(headers).map(([name, value]) => ({ name, value }))
}

/** Playwright's `Request`. */
export class Request {
  readonly #network: Network
  readonly #exchange: Exchange
  readonly #response: Response

  /** @internal */
  constructor(network: Network, exchange: Exchange) {
    this.#network = network
    this.#exchange = exchange
    this.#response = new Response(network, exchange, this)
  }

  /** @internal */
  get answer(): Response {
    return this.#response
  }

  url(): string {
    return this.#exchange.url
  }

  method(): string {
    return this.#exchange.method
  }

  resourceType(): string {
    return this.#exchange.type === 'beacon' ? 'ping' : this.#exchange.type
  }

  frame(): Frame {
    return this.#network.pages.get(this.#exchange.tab)!.frameOf(this.#exchange.frame)
  }

  isNavigationRequest(): boolean {
    return this.#exchange.type === 'document'
  }

  headers(): Record<string, string> {
    return withoutCookies(this.#exchange.headers)
  }

  async allHeaders(): Promise<Record<string, string>> {
    const exchange = this.#exchange
    await watch(
      this.#network,
      () => exchange.sawWire || exchange.held || exchange.stubbed || undefined,
      Date.now() + HEADERS_LAG_MS,
    )
    return { ...exchange.headers }
  }

  async headersArray(): Promise<Pairs> {
    return toPairs(await this.allHeaders())
  }

  async headerValue(name: string): Promise<string | null> {
    return (await this.allHeaders())[name.toLowerCase()] ?? null
  }

  postDataBuffer(): Buffer | null {
    const body = whole(this.#exchange.requestBody, this.#exchange)
    return body.size > 0 ? body.bytes() : null
  }

  postData(): string | null {
    return this.postDataBuffer()?.toString() ?? null
  }

  // oxlint-disable-next-line typescript/no-explicit-any -- as in Playwright, whose specs read fields off it
  postDataJSON(): any {
    return structuredClone(whole(this.#exchange.requestBody, this.#exchange).value()) ?? null
  }

  failure(): { errorText: string } | null {
    const { failure } = this.#exchange
    return failure === undefined ? null : { errorText: failure }
  }

  redirectedFrom(): Request | null {
    const { redirectedFrom } = this.#exchange
    return redirectedFrom ? requestOf(this.#network, redirectedFrom) : null
  }

  redirectedTo(): Request | null {
    const { redirectedTo } = this.#exchange
    return redirectedTo ? requestOf(this.#network, redirectedTo) : null
  }

  async response(): Promise<Response | null> {
    const exchange = this.#exchange
    await watch(
      this.#network,
      () => exchange.status !== undefined || exchange.state !== 'pending' || undefined,
      Infinity,
    )
    return exchange.status === undefined ? null : this.#response
  }
}

/** Playwright's `Response`. */
export class Response {
  readonly #network: Network
  readonly #exchange: Exchange
  readonly #request: Request

  /** @internal */
  constructor(network: Network, exchange: Exchange, request: Request) {
    this.#network = network
    this.#exchange = exchange
    this.#request = request
  }

  request(): Request {
    return this.#request
  }

  url(): string {
    return this.#exchange.url
  }

  frame(): Frame {
    return this.#request.frame()
  }

  status(): number {
    return this.#exchange.status ?? 0
  }

  statusText(): string {
    return this.#exchange.statusText
  }

  ok(): boolean {
    return this.status() >= 200 && this.status() < 300
  }

  headers(): Record<string, string> {
    return withoutCookies(this.#exchange.responseHeaders)
  }

  async allHeaders(): Promise<Record<string, string>> {
    const exchange = this.#exchange
    await watch(
      this.#network,
      () => exchange.sawWireResponse || exchange.stubbed || undefined,
      Date.now() + HEADERS_LAG_MS,
    )
    return { ...exchange.responseHeaders }
  }

  async headersArray(): Promise<Pairs> {
    return toPairs(await this.allHeaders())
  }

  async headerValue(name: string): Promise<string | null> {
    return (await this.allHeaders())[name.toLowerCase()] ?? null
  }

  async finished(): Promise<Error | null> {
    const exchange = this.#exchange
    await watch(this.#network, () => exchange.state !== 'pending' || undefined, Infinity)
    return exchange.failure === undefined ? null : new Error(exchange.failure)
  }

  /** That of a document or an asset is fetched again. */
  async body(): Promise<Buffer> {
    return (await this.#body()).bytes()
  }

  async text(): Promise<string> {
    return (await this.#body()).text()
  }

  // oxlint-disable-next-line typescript/no-explicit-any -- as in Playwright, whose specs read fields off it
  async json(): Promise<any> {
    return JSON.parse(await this.text())
  }

  #body(): Promise<Body> {
    return this.#network.scope.step('read a response', async () => {
      await this.finished()
      await fetchLateBody(this.#network, this.#exchange)
      return whole(this.#exchange.responseBody, this.#exchange)
    })
  }
}
