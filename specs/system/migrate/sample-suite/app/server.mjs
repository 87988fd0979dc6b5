// A notebook with accounts, for the suite beside it.
import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

const sessions = new Map()
let notes = []

async function api(request, response, path) {
  const user = sessions.get(/session=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1])
  const route = `${request.method} ${path}`
  if (route === 'GET /api/health') return [200, { edition: process.env.EDITION }]
  if (route === 'POST /api/session') {
    const [{ name, password }, id] = [await json(request), randomUUID()]
    if (password !== `${name}-likes-tea`) return [401, {}]
    sessions.set(id, name)
    response.setHeader('set-cookie', `session=${id}; Path=/; HttpOnly`)
    return [200, { name }]
  }
  if (!user) return [401, {}]
  if (route === 'GET /api/me') return [200, { name: user }]
  const book = new URL(request.url, 'http://app').searchParams.get('book')
  if (route === 'POST /api/notes') notes.push({ book, ...(await json(request)) })
  if (route === 'DELETE /api/notes') notes = notes.filter((note) => book && note.book !== book)
  return [200, notes.filter((note) => !book || note.book === book).map(({ text }) => text)]
}

createServer(async (request, response) => {
  const path = request.url.split('?')[0]
  if (!path.startsWith('/api/'))
    return response.setHeader('content-type', 'text/html').end(readFileSync(new URL('index.html', import.meta.url)))
  const [status, body] = await api(request, response, path)
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
}).listen(process.env.PORT, '127.0.0.1')
