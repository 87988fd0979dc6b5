import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { WebSocketServer, type WebSocket } from 'ws'
import { toWireError } from '../../shared/errors.ts'
import type { Role } from '../../shared/protocol/handshake.ts'
import { MAX_MESSAGE_BYTES } from '../../shared/protocol/messages.ts'
import { BLANK_PATH, PAIRING_FORMAT, type Pairing } from '../../shared/protocol/pairing.ts'
import { ConnectedBrowsers, type BrowserSource } from './connected-browsers.ts'
import { admit, hasOwnHost, roleOf } from './gate.ts'
import { Router, type RouterHooks } from './router.ts'
import { wireOf } from './socket-wire.ts'

export interface HubOptions extends RouterHooks {
  /** 0 for any free port. */
  port: number
  secret: string
  source(connected: ConnectedBrowsers, pairing: Pairing): BrowserSource
}

export interface Hub {
  pairing: Pairing
  connected: ConnectedBrowsers
  close(): Promise<void>
}

function answerHttp(request: IncomingMessage, response: ServerResponse, port: number): void {
  if (!hasOwnHost(request, port)) response.writeHead(403).end()
  else if (request.url === BLANK_PATH) {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' }).end()
  } else response.writeHead(request.url === '/' || request.url === '/favicon.ico' ? 204 : 404).end()
}

/** Starts a hub on loopback. */
export async function startHub(options: HubOptions): Promise<Hub> {
  const server = createServer()
  await once(server.listen(options.port, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  const pairing: Pairing = { format: PAIRING_FORMAT, port, secret: options.secret }
  const connected = new ConnectedBrowsers()
  const router = new Router(connected, options.source(connected, pairing), options)
  // One message a turn, so that a reply is passed on before the event behind it is read.
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES, allowSynchronousEvents: false })

  async function welcome(socket: WebSocket, role: Role): Promise<void> {
    socket.on('error', () => socket.terminate())
    const wire = wireOf(socket)
    try {
      const identity = await admit(wire, pairing, role)
      const peer = identity && connected.add(identity, socket)
      wire.send({ profile: peer?.info.profile })
      if (peer) router.addBrowser(peer)
      else router.addClient(socket)
    } catch (error) {
      wire.send({ error: toWireError(error) })
      socket.close()
    }
  }

  server.on('request', (request, response) => answerHttp(request, response, port))
  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy())
    const role = hasOwnHost(request, port) ? roleOf(request) : undefined
    if (role) sockets.handleUpgrade(request, stream, head, (socket) => void welcome(socket, role))
    else stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n')
  })

  return {
    pairing,
    connected,
    async close() {
      for (const socket of sockets.clients) socket.terminate()
      server.close()
      server.closeAllConnections()
      await once(server, 'close')
    },
  }
}
