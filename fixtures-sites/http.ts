import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import { text } from 'node:stream/consumers'

export interface Exchange {
  request: IncomingMessage
  response: ServerResponse
  url: URL
}

/**
 * What a site's `routes.ts` exports as its default. A key is a method and a path within the site, such as
 * `POST /api/orders`; `*` stands for any method, or ends a path that is a prefix.
 */
export type Routes = Record<string, (exchange: Exchange) => void | Promise<void>>

/** What a site's `routes.ts` may export as `upgrade`, for its WebSockets. */
export type Upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer) => void

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response
    .writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' })
    .end(JSON.stringify(body))
}

export function sendHtml(response: ServerResponse, html: string, status = 200): void {
  response.writeHead(status, { 'content-type': 'text/html; charset=utf-8' }).end(html)
}

export async function readJson<T>(request: IncomingMessage): Promise<T> {
  return JSON.parse(await text(request)) as T
}

export function cookieOf(request: IncomingMessage, name: string): string | undefined {
  return request.headers.cookie
    ?.split('; ')
    .find((pair) => pair.startsWith(`${name}=`))
    ?.slice(name.length + 1)
}
