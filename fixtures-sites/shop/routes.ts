import { WebSocketServer } from 'ws'
import { readJson, sendJson, type Routes, type Upgrade } from '../http.ts'
import { totalOf, type Account, type Order, type Product } from './model.ts'
import { signedIn, signIn, signOut } from './sessions.ts'

const PRODUCTS: Product[] = [
  { id: 'teapot', name: 'Teapot', price: 24 },
  { id: 'sencha', name: 'Sencha', price: 9 },
  { id: 'cups', name: 'Four cups', price: 16 },
]

let lastOrder = 1000

const accountOf = ({ name, cart }: Account): Account => ({ name, cart })

const routes: Routes = {
  'GET /api/products': ({ response }) => sendJson(response, 200, PRODUCTS),

  'POST /api/session': async (exchange) => {
    const { email, password } = await readJson<{ email: string; password: string }>(exchange.request)
    const session = signIn(exchange, email, password)
    sendJson(
      exchange.response,
      session ? 200 : 401,
      session ? accountOf(session) : { error: 'Wrong email or password' },
    )
  },
  'GET /api/session': signedIn(({ response }, session) => sendJson(response, 200, accountOf(session))),
  'DELETE /api/session': (exchange) => {
    signOut(exchange)
    sendJson(exchange.response, 200, {})
  },

  'POST /api/cart': signedIn(async ({ request, response }, session) => {
    const { id, change } = await readJson<{ id: string; change: number }>(request)
    const product = PRODUCTS.find((known) => known.id === id)
    if (!product) return sendJson(response, 404, { error: 'No such product' })
    if (!session.cart.some((line) => line.id === id)) session.cart.push({ ...product, quantity: 0 })
    session.cart = session.cart
      .map((line) => (line.id === id ? { ...line, quantity: line.quantity + change } : line))
      .filter((line) => line.quantity > 0)
    sendJson(response, 200, accountOf(session))
  }),

  'POST /api/orders': signedIn(async ({ request, response }, session) => {
    const { delivery, giftWrap } = await readJson<Pick<Order, 'delivery' | 'giftWrap'>>(request)
    if (session.cart.length === 0) return sendJson(response, 422, { error: 'The cart is empty' })
    const order = { id: ++lastOrder, lines: session.cart, delivery, giftWrap, total: totalOf(session.cart) }
    session.orders.push(order)
    session.cart = []
    sendJson(response, 201, order)
  }),
  'GET /api/orders': signedIn(({ response }, session) => sendJson(response, 200, session.orders)),

  'GET /api/tracking': signedIn(({ response, url }, session) => {
    const order = session.orders.find(({ id }) => id === Number(url.searchParams.get('order')))
    if (!order) return sendJson(response, 404, { error: 'No such order' })
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' })
    for (const stage of ['packed', 'shipped'])
      response.write(`event: stage\ndata: ${JSON.stringify({ order: order.id, stage })}\n\n`)
  }),

  'GET /api/orders.csv': signedIn(({ response }, session) => {
    const rows = session.orders.map(({ id, total, delivery }) => `${id},${total},${delivery}\n`)
    const headers = { 'content-type': 'text/csv', 'content-disposition': 'attachment; filename="orders.csv"' }
    response.writeHead(200, headers).end(`id,total,delivery\n${rows.join('')}`)
  }),
}

const desk = new WebSocketServer({ noServer: true })

/** The help desk, which has one answer. */
export const upgrade: Upgrade = (request, stream, head) =>
  desk.handleUpgrade(request, stream, head, (socket) => {
    socket.send(JSON.stringify({ from: 'desk', text: 'How can we help?' }))
    socket.on('message', () => socket.send(JSON.stringify({ from: 'desk', text: 'Steep it for two minutes.' })))
  })

export default routes
