import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { test as base } from 'ridealong'

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown

/** A server of one test's own, at two origins that are different sites. */
export class Site {
  readonly handlers = new Map<string, Handler>()
  readonly received: { path: string; method?: string; headers: IncomingMessage['headers']; body: string }[] = []
  readonly server = createServer(async (request, response) => {
    const path = request.url!.replace(/\?.*/, '')
    const body = await text(request).catch(String)
    this.received.push({ path, method: request.method, headers: request.headers, body })
    const handler = this.handlers.get(path) ?? (() => response.writeHead(404).end())
    handler(request, response)
  })

  get origin() {
    return `http://localhost:${(this.server.address() as AddressInfo).port}`
  }

  get otherOrigin() {
    return this.origin.replace('localhost', '127.0.0.1')
  }

  /** Gives the URL. */
  handle(path: string, handler: Handler) {
    this.handlers.set(path, handler)
    return this.origin + path
  }

  serve(path: string, body: string | Buffer, headers: Record<string, string | string[]> = {}, status = 200) {
    return this.handle(path, (_, response) =>
      response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body),
    )
  }

  redirect(path: string, location: string) {
    return this.serve(path, '', { location }, 302)
  }

  requestsFor(path: string) {
    return this.received.filter((request) => request.path === path)
  }
}

export const test = base.extend<{ site: Site }>({
  site: async ({}, use) => {
    const site = new Site()
    await once(site.server.listen(0, '127.0.0.1'), 'listening')
    await use(site)
    site.server.close()
    site.server.closeAllConnections()
  },
})
