import { randomBytes } from 'node:crypto'
import { cookieOf, sendJson, type Exchange } from '../http.ts'
import type { Account, Order } from './model.ts'

/** Each sign-in has a cart and orders of its own, so that tests can run side by side. */
export interface Session extends Account {
  orders: Order[]
}

const COOKIE = 'shop_session'
const USERS = [
  { email: 'ada@shop.test', password: 'correct-horse-battery', name: 'Ada' },
  { email: 'bo@shop.test', password: 'staple-lamp-orchard', name: 'Bo' },
]

const sessions = new Map<string, Session>()

export function signIn({ response }: Exchange, email: string, password: string): Session | undefined {
  const user = USERS.find((known) => known.email === email && known.password === password)
  if (!user) return undefined
  const [token, session] = [randomBytes(24).toString('hex'), { name: user.name, cart: [], orders: [] }]
  sessions.set(token, session)
  response.setHeader('set-cookie', `${COOKIE}=${token}; Path=/shop; HttpOnly; SameSite=Lax`)
  return session
}

export function signOut({ request, response }: Exchange): void {
  sessions.delete(cookieOf(request, COOKIE) ?? '')
  response.setHeader('set-cookie', `${COOKIE}=; Path=/shop; Max-Age=0`)
}

/** A route that answers 401 to anyone who is not signed in. */
export function signedIn(
  route: (exchange: Exchange, session: Session) => void | Promise<void>,
): (exchange: Exchange) => void | Promise<void> {
  return (exchange) => {
    const session = sessions.get(cookieOf(exchange.request, COOKIE) ?? '')
    return session ? route(exchange, session) : sendJson(exchange.response, 401, { error: 'Sign in first' })
  }
}
