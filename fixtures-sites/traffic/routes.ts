/** One route for each way in which a server can answer. A `key` parameter keeps one test's state from another's. */
import type { ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { Server as Engine } from 'engine.io'
import { Server as SocketIo } from 'socket.io'
import { WebSocketServer } from 'ws'
import { sendHtml, sendJson, type Exchange, type Routes, type Upgrade } from '../http.ts'

const PIXEL = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64')
const STREAM = { 'content-type': 'text/event-stream', 'cache-control': 'no-store' }

const hits = new Map<string, number>()
const signals = new Map<string, { fired: Promise<void>; fire(): void }>()

function signal(name: string): { fired: Promise<void>; fire(): void } {
  let fire = (): void => {}
  const known = signals.get(name) ?? { fired: new Promise<void>((resolve) => (fire = resolve)), fire: () => fire() }
  signals.set(name, known)
  return known
}

function parameter({ url }: Exchange, name: string): string {
  return url.searchParams.get(name) ?? ''
}

function count(exchange: Exchange): number {
  const key = parameter(exchange, 'key')
  return hits.set(key, (hits.get(key) ?? 0) + 1).get(key)!
}

function cors({ request, response, url }: Exchange): ServerResponse {
  if (!url.searchParams.has('cors')) return response
  return response
    .setHeader('access-control-allow-origin', request.headers.origin ?? '*')
    .setHeader('access-control-allow-headers', '*')
}

const engine = new Engine()
new SocketIo().bind(engine).on('connection', (socket) => {
  socket.on('order', (order: { item: string }, acknowledge: (answer: object) => void) => {
    acknowledge({ accepted: true })
    socket.emit('shipped', { item: order.item })
  })
})

const routes: Routes = {
  '* /echo*': async (exchange) => {
    const { method, headers, url } = exchange.request
    count(exchange)
    sendJson(cors(exchange), Number(parameter(exchange, 'status') || 200), {
      method,
      url,
      headers,
      body: await text(exchange.request),
    })
  },
  '* /count': (exchange) => sendJson(exchange.response, 200, count(exchange)),
  'GET /hits': (exchange) => sendJson(exchange.response, 200, hits.get(parameter(exchange, 'key')) ?? 0),
  '* /say': (exchange) => {
    const headers = { 'content-type': parameter(exchange, 'type') || 'text/plain', 'cache-control': 'no-store' }
    if (parameter(exchange, 'cookie')) exchange.response.setHeader('set-cookie', parameter(exchange, 'cookie'))
    cors(exchange)
      .writeHead(Number(parameter(exchange, 'status') || 200), headers)
      .end(parameter(exchange, 'text'))
  },
  '* /redirect': (exchange) =>
    void exchange.response
      .writeHead(Number(parameter(exchange, 'status') || 302), { location: parameter(exchange, 'to') })
      .end(),
  'GET /bytes': (exchange) => {
    const bytes = Buffer.alloc(Number(parameter(exchange, 'size')), Buffer.from([0, 0xff, 0x80]))
    exchange.response
      .writeHead(200, { 'content-type': 'application/octet-stream', 'content-length': bytes.length })
      .end(bytes)
  },
  /** About 2 KB of JSON, `after` milliseconds. */
  'GET /rows': async (exchange) => {
    if (Number(parameter(exchange, 'after'))) await sleep(Number(parameter(exchange, 'after')))
    sendJson(
      exchange.response,
      200,
      Array.from({ length: 40 }, (_, id) => ({ id, name: `Tea number ${id}`, inStock: true })),
    )
  },
  'GET /pixel.gif': (exchange) => {
    count(exchange)
    exchange.response.writeHead(200, { 'content-type': 'image/gif', 'cache-control': 'no-store' }).end(PIXEL)
  },
  '* /page': (exchange) => {
    count(exchange)
    if (parameter(exchange, 'csp')) exchange.response.setHeader('content-security-policy', parameter(exchange, 'csp'))
    sendHtml(exchange.response, `<!doctype html>${parameter(exchange, 'html')}`)
  },
  '* /drop': ({ response }) => void response.destroy(),

  /** Sends `first`, if given, and the rest when `/release` is called. With `break` the connection breaks then. */
  '* /held': async (exchange) => {
    const { response } = exchange
    const key = parameter(exchange, 'key')
    response.on('close', signal(`closed ${key}`).fire)
    response
      .setHeader('content-type', parameter(exchange, 'type') || 'application/x-ndjson')
      .setHeader('cache-control', 'no-store')
    if (parameter(exchange, 'first')) response.write(parameter(exchange, 'first'))
    await signal(key).fired
    if (exchange.url.searchParams.has('break')) response.destroy()
    else response.end(parameter(exchange, 'rest'))
  },
  '* /release': (exchange) => {
    signal(parameter(exchange, 'key')).fire()
    exchange.response.end()
  },
  /** Answers once the browser has closed the connection of `/held`. */
  'GET /closed': async (exchange) => {
    await signal(`closed ${parameter(exchange, 'key')}`).fired
    exchange.response.end('closed')
  },

  /** Sends `text` and stays open. With `end` it ends, and on reconnection tells the id that the browser has sent. */
  '* /events': (exchange) => {
    const lastId = exchange.request.headers['last-event-id']
    const response = cors(exchange).writeHead(200, STREAM)
    response.write(lastId ? `data: after ${String(lastId)}\n\n` : parameter(exchange, 'text'))
    if (exchange.url.searchParams.has('end') && !lastId) response.end()
  },
  '* /report': async (exchange) => {
    const disposition = parameter(exchange, 'disposition') || 'attachment; filename="report.csv"'
    const body = `request ${count(exchange)} ${await text(exchange.request)}`.trim()
    exchange.response.writeHead(200, { 'content-type': 'text/csv', 'content-disposition': disposition }).end(body)
  },
  '* /socket.io/': ({ request, response }) => engine.handleRequest(request, response),
}

const sockets = new WebSocketServer({ noServer: true })

/** `/socket` echoes, and closes when it hears "bye". */
export const upgrade: Upgrade = (request, stream, head) => {
  if (request.url?.includes('/socket.io/')) return engine.handleUpgrade(request, stream, head)
  if (!request.url?.startsWith('/traffic/socket')) return void stream.end('HTTP/1.1 403 Forbidden\r\n\r\n')
  sockets.handleUpgrade(request, stream, head, (socket) =>
    socket.on('message', (data: Buffer, binary) =>
      data.toString() === 'bye' ? socket.close(4000, 'as asked') : socket.send(data, { binary }),
    ),
  )
}

export default routes
