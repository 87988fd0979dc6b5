/** A site with accounts, served from the test's own process, so that a test can change it and see what reached it. */
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { atEnd } from '../harness/processes.ts'

type Route = (asked: { url: URL; user?: string; request: IncomingMessage; response: ServerResponse }) => unknown

const SIGN_IN = `<title>Sign in</title><form method="post"><label>Name <input name="user" autofocus></label>
  <label>Password <input name="password" type="password"></label><button>Sign in</button></form>`

export async function startAccountSite() {
  const site = {
    /** The users whose session the server no longer honours. */
    lapsed: new Set<string>(),
    deleted: [] as string[],
    orders: [] as string[],
    /** Further pages, by path. What a route returns is sent as HTML. */
    routes: {} as Record<string, Route>,
    /** Holds the answer to `/wait` until the function that it returns is called. */
    hold() {
      let release!: () => void
      const released = new Promise<void>((resolve) => (release = resolve))
      site.routes['/wait'] = () => released
      return release
    },
  }
  const redirect = (response: ServerResponse, location: string, headers = {}) =>
    void response.writeHead(303, { location, ...headers })
  const enter = (response: ServerResponse, user: string, next: string | null) => {
    site.lapsed.delete(user)
    redirect(response, next ?? '/', { 'set-cookie': `user=${user}; Path=/; Max-Age=3600` })
  }
  Object.assign(site.routes, {
    '/': ({ user }) => `<title>Home</title><h1>Hello, ${user ?? 'visitor'}</h1><a href="/account">Account</a>`,
    '/show': ({ url }) => url.searchParams.get('html'),
    '/enter': ({ url, response }) => enter(response, url.searchParams.get('user')!, url.searchParams.get('next')),
    '/login': async ({ url, request, response }) =>
      request.method === 'GET'
        ? SIGN_IN
        : enter(response, new URLSearchParams(await text(request)).get('user')!, url.searchParams.get('next')),
    '/account': ({ user, request, response }) => {
      if (!user) return redirect(response, '/login?next=/account')
      if (request.method === 'GET') return `<h1>Account of ${user}</h1><form method="post"><button>Delete account`
      site.deleted.push(user)
      return '<h1>Deleted</h1>'
    },
    '/order': async ({ request }) => {
      if (request.method === 'GET') return '<form method="post"><label>Tea <input name="tea"></label><button>Order'
      site.orders.push(await text(request))
      return `<h1>Order ${site.orders.length}</h1>`
    },
  } satisfies Record<string, Route>)

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url!, `http://${request.headers.host}`)
    const named = /\buser=(\w+)/.exec(request.headers.cookie ?? '')?.[1]
    const user = named && !site.lapsed.has(named) ? named : undefined
    const route = site.routes[url.pathname]
    response.setHeader('content-type', 'text/html; charset=utf-8').statusCode = route ? 200 : 404
    response.end(await route?.({ url, user, request, response }))
  }
  const server = createServer((request, response) => void answer(request, response))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  atEnd(() => server.close().closeAllConnections())
  return { ...site, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}

export type AccountSite = Awaited<ReturnType<typeof startAccountSite>>

/** A storage state in which `user` is signed in there. */
export function stateOf(user: string) {
  return JSON.stringify({ cookies: [{ name: 'user', value: user, domain: '127.0.0.1', path: '/' }], origins: [] })
}
