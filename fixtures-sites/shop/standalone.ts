/** The shop as a server of its own, for the tutorial: `node server.mjs [port]`, beside its `public` folder. */
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { fileURLToPath } from 'node:url'
import sirv from 'sirv'
import routes, { upgrade } from './routes.ts'

// With `dev`, a file is read at each request, so an edit shows at the next reload.
const files = sirv(fileURLToPath(new URL('public', import.meta.url)), { dev: true })

const server = createServer((request, response) => {
  const url = new URL(request.url ?? '/', 'http://localhost')
  const route = routes[`${request.method} ${url.pathname.replace(/^\/shop/, '')}`]
  if (route) return void Promise.resolve(route({ request, response, url })).catch(() => response.writeHead(400).end())
  if (url.pathname === '/') return void response.writeHead(302, { location: '/shop/' }).end()
  if (request.headers.accept?.includes('text/html')) request.url = '/shop/index.html'
  files(request, response, () => void response.writeHead(url.pathname === '/favicon.ico' ? 204 : 404).end())
})

server.on('upgrade', upgrade).listen(Number(process.argv[2] ?? 3000), '127.0.0.1', () => {
  console.log(`The shop is at http://localhost:${(server.address() as AddressInfo).port}/shop/`)
})
