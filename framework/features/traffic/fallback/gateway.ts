import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { mirrorUrl, realUrl } from '../../../shared/protocol/net/mirror.ts'
import { allowing } from '../control/cors.ts'

export type GatewayHandler = (url: string, request: IncomingMessage, response: ServerResponse) => Promise<void>

/** Marks a redirect as ours, so that the log leaves it out. */
export const DETOUR = { 'ridealong-detour': '1', 'cache-control': 'no-store' }

const WIPE_PATH = '/.ridealong-wipe'

/** The loopback server that answers for documents and assets. Its host name has a random key, known to our tabs alone. */
export class Gateway {
  /** The real origins whose mirrors have been asked for a document. */
  readonly origins = new Set<string>()

  private constructor(
    private readonly server: Server,
    /** With its port. */
    readonly host: string,
  ) {}

  static async start(handle: GatewayHandler): Promise<Gateway> {
    const server = createServer({ maxHeaderSize: 256 * 1024 })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const host = `ridealong-${randomBytes(8).toString('hex')}.localhost:${(server.address() as AddressInfo).port}`
    const gateway = new Gateway(server, host)
    server.on('request', (request, response) => {
      const asked = request.headers.host ?? ''
      const url = realUrl(`http://${asked}${request.url}`)
      // The browser sends a failed request again if its connection had been used before.
      response.setHeader('connection', 'close')
      if (!`.${asked}`.endsWith(`.${host}`) || !/^https?:/.test(url) || !URL.canParse(url))
        return void response.writeHead(403).end()
      if (request.url === WIPE_PATH)
        return void response.writeHead(204, { 'clear-site-data': '"cookies", "storage"' }).end()
      if (/^(?:document|i?frame)$/.test(String(request.headers['sec-fetch-dest'])))
        gateway.origins.add(new URL(url).origin)
      const method = request.headers['access-control-request-method']
      if (request.method === 'OPTIONS' && method) {
        const headers = request.headers['access-control-request-headers'] ?? ''
        response
          .writeHead(204, {
            ...corsHeaders(request),
            'access-control-allow-methods': method,
            'access-control-allow-headers': headers,
          })
          .end()
      } else if (asked === host) {
        // A rule can only put the whole URL in the path. Relative URLs in the answer need it in the host.
        response.writeHead(307, { ...DETOUR, ...corsHeaders(request), location: mirrorUrl(url, host) }).end()
      } else handle(url, request, response).catch(() => response.destroy())
    })
    return gateway
  }

  /** To go to these removes what the pages that were served here have stored. */
  get wipeUrls(): string[] {
    return [...this.origins].map((origin) => mirrorUrl(origin + WIPE_PATH, this.host))
  }

  close(): void {
    this.server.close()
    this.server.closeAllConnections()
  }
}

/** The detour makes every request a cross-origin one. */
export function corsHeaders({ headers: { origin } }: IncomingMessage): Record<string, string> {
  return allowing(origin)
}
