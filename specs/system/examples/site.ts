/** The site that the docs call shop.example. Its paths start at the root, as theirs do. */
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { sendHtml, sendJson } from '../../../fixtures-sites/http.ts'
import { atEnd } from '../harness/processes.ts'

const POST = `<script>
  const post = (url, body) => fetch(url, { method: 'POST', body: JSON.stringify(body) })
  const order = () => post('/api/orders', { item: 'teapot' }).then(() => (placed.textContent = 'Order placed'))
</script>`
const ORDER = '<button onclick="order()">Order</button><p role="status" id="placed"></p>'

const STATE: Record<string, string> = {
  '/': `<header><a href="/cart" id="cart">Cart (0)</a></header>
    <main><h1>Products</h1><button onclick="cart.textContent = 'Cart (1)'">Add to cart</button></main>`,
  '/cart': `<main>${ORDER}</main>`,
  '/login': `<main><form onsubmit="post('/api/session', {}); return false">
    <input id="email" aria-label="Email"><input type="password" aria-label="Password"><button>Sign in</button>
    </form>${ORDER}</main>`,
  '/checkout': `<form action="/cart"><input id="email" name="email"><input type="checkbox" name="terms" id="terms">
    <button>Pay</button></form>`,
  '/tickets/new': `<main><input aria-label="Subject" id="subject">
    <select aria-label="Team"><option>Sales<option>Hardware</select>
    <button onclick="post('/api/tickets', { subject: subject.value }).then(() => {
      history.pushState(null, '', '/tickets/7')
      this.parentElement.innerHTML = '<h1>Ticket 7 created</h1>'
    })">Create</button></main>`,
  '/sales': `<canvas width="400" height="200"></canvas><script>
    const g = document.querySelector('canvas').getContext('2d')
    const draw = (color, text, x, height) => {
      g.fillStyle = color, g.fillRect(x, 150 - height, 80, height)
      g.fillStyle = 'black', g.fillText(text, x + 10, text === 'Start' ? 140 : 170)
    }
    ;['October', 'November', 'December'].forEach((month, i) => draw('#3366cc', month, i * 100, 30 + i * 30))
    draw('#00aa00', 'Start', 300, 30)
    onclick = ({ offsetX }) => offsetX > 200 && g.fillText('Teapots: 30', 210, 20)
  </script>`,
}

export async function startExampleSite() {
  const server = createServer(({ url = '', method, headers }, response) => {
    const page = STATE[url.split('?')[0]!]
    if (page) return sendHtml(response, `<!doctype html><title>Tea shop</title>${POST}${page}`)
    if (url === '/export') return void response.writeHead(200, { 'content-disposition': 'attachment' }).end('a,b')
    sendJson(response, method === 'POST' ? 201 : 200, { url, tenant: headers['x-tenant'] })
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  atEnd(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}
