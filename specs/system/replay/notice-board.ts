/** The API of the front end in `notice-board/`. Everybody sees a notice as soon as it is pinned. */
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import sirv from 'sirv'
import { WebSocketServer } from 'ws'
import { atEnd } from '../harness/processes.ts'

export const BOARD_FRONT_END = join(import.meta.dirname, 'notice-board')

function frameOf(message: object) {
  const json = Buffer.from(JSON.stringify(message))
  return Buffer.concat([Buffer.from([json.length]), json])
}

export async function startNoticeBoard() {
  const files = sirv(BOARD_FRONT_END, { dev: true, single: true })
  const state = { notices: [] as string[], draft: '', calls: 0, secrets: [] as string[] }
  const secret = () => state.secrets[state.secrets.push(randomBytes(24).toString('hex')) - 1]

  function answer(route: string, body: any) {
    if (route.startsWith('GET token')) {
      const claims = [
        { alg: 'HS256' },
        { name: 'Ada', nonce: route.split('=')[1], iat: Date.now() / 1000, relay: secret() },
      ]
      const parts = claims.map((it) => Buffer.from(JSON.stringify(it)).toString('base64url'))
      return { accessToken: [...parts, secret()].join('.') }
    }
    if (route === 'POST notices') {
      state.notices.push(body.text)
      for (const socket of sockets.clients) socket.send(frameOf({ notice: body.text }))
      return { id: crypto.randomUUID(), at: new Date() }
    }
    if (route === 'DELETE all') Object.assign(state, { notices: [], draft: '' })
    if (route === 'PUT draft') state.draft = body.text
    return route === 'GET notices' ? state.notices : { text: state.draft }
  }

  const server = createServer(async (request, response) => {
    if (!request.url!.startsWith('/api/')) return files(request, response)
    state.calls++
    const json = answer(`${request.method} ${request.url!.slice(5)}`, JSON.parse((await text(request)) || 'null'))
    response.setHeader('content-type', 'application/json').end(JSON.stringify(json))
  })
  const sockets = new WebSocketServer({ server }).on('connection', (socket) => {
    state.calls++
    socket.on('message', (data: Buffer) => {
      const { sessionId } = JSON.parse(data.toString())
      state.secrets.push(sessionId)
      socket.send(frameOf({ resumeToken: secret(), sessionId }))
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  atEnd(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, state }
}
