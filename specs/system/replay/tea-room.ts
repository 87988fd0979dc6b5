/** A small app whose front end, in `front-end/`, can be served without its API. */
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import sirv from 'sirv'
import { WebSocketServer } from 'ws'
import { atEnd } from '../harness/processes.ts'

export const FRONT_END = join(import.meta.dirname, 'front-end')

const PORTRAIT = '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24"/>'

const signInPage = (token: string) => `<!doctype html><title>Signing in</title><script>
  localStorage.token = '${token}'
  const opening = indexedDB.open('tea-room')
  opening.onupgradeneeded = () => opening.result.createObjectStore('settings').put(7, 'table')
  opening.onsuccess = () => (opening.result.close(), (document.title = 'Signed in'))
</script>`

export async function startTeaRoom() {
  const session = randomBytes(20).toString('hex')
  const claims = [{ alg: 'HS256' }, { name: 'Ada', exp: 1 }].map((it) =>
    Buffer.from(JSON.stringify(it)).toString('base64url'),
  )
  const token = [...claims, randomBytes(32).toString('base64url')].join('.')
  const files = sirv(FRONT_END, { dev: true })
  const state = { teas: ['Sencha'], blends: new Map<string, unknown>(), message: '', requests: 0 }

  function call({ method, headers }: IncomingMessage, path: string, body: any) {
    if (headers.authorization !== `Bearer ${token}`) return undefined
    if (path === 'teas' && method === 'GET')
      return state.teas.map((name) => ({ name, url: `http://${headers.host}/teas/${name}` }))
    if (path === 'teas') state.teas.push(body.name)
    if (path === 'closing') state.message = '<p role="alert">See you tomorrow</p>'
    if (path.startsWith('blends/') && body) state.blends.set(path, body)
    return (method === 'GET' && state.blends.get(path)) || {}
  }

  const server = createServer(async (request, response) => {
    state.requests++
    const path = request.url!.replace(/\?.*/, '')
    const send = (type: string, body: string) => response.setHeader('content-type', type).end(body)
    if (path === '/sign-in') {
      response.setHeader('set-cookie', `session=${session}; HttpOnly`)
      return send('text/html', signInPage(token))
    }
    if (!request.headers.cookie?.includes(session)) return response.writeHead(401).end()
    if (path === '/api/portrait') return send('image/svg+xml', PORTRAIT)
    if (path.startsWith('/api/')) {
      const answer = call(request, path.slice(5), JSON.parse((await text(request)) || 'null'))
      return answer ? send('application/json', JSON.stringify(answer)) : response.writeHead(401).end()
    }
    if (path.includes('.')) return files(request, response)
    send('text/html', readFileSync(join(FRONT_END, 'index.html'), 'utf8').replace('<!-- message -->', state.message))
    state.message = ''
  })
  const sockets = new WebSocketServer({ server }).on('connection', (socket) => {
    let cups = 0
    socket.on('message', (data: Buffer, isBinary) => {
      if (isBinary) return socket.send(Buffer.concat([Buffer.from([cups * 125]), data.subarray(1)]))
      const order = JSON.parse(data.toString())
      cups = order.cups
      socket.send(JSON.stringify({ id: order.id, state: 'hot' }))
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  function stop() {
    for (const socket of sockets.clients) socket.terminate()
    server.close().closeAllConnections()
  }
  atEnd(stop)
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
  return { url, state, stop, secrets: [session, ...token.split('.').slice(1)] }
}
