/** A help desk to record on. `POST /desk/control` breaks or redesigns it, for the specs that were recorded before. */
import { randomBytes, randomInt } from 'node:crypto'
import { text } from 'node:stream/consumers'
import { cookieOf, readJson, sendHtml, sendJson, type Routes } from '../http.ts'

export interface Variant {
  fault?: 'api fails' | 'no handler' | 'wrong text'
  /** Other classes, ids and wrappers. */
  redesigned?: boolean
}

const USER = { email: 'ada@example.com', password: 'lovelace-1815-engine' }

let variant: Variant = {}
const writes: string[] = []
const sessions = new Map<string, string>()
const flashes = new Map<string, string>()
const random = (): string => randomBytes(16).toString('hex')

const STYLE = `body { font: 15px system-ui; margin: 16px } label, p { display: block; margin: 8px 0 }
  td { padding: 4px 12px } tr [aria-label=Star] { display: none } tr:hover [aria-label=Star] { display: inline }
  [contenteditable] { min-height: 60px; border: 1px solid } [data-drawn] input { display: none }
  section { display: inline-block; vertical-align: top; width: 200px; min-height: 140px; border: 1px solid }
  li { padding: 10px; user-select: none } iframe { display: block; height: 110px }`

function page(body: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Desk</title><style>${STYLE}</style><body>${body}`
}

export default {
  'POST /control': async ({ request, response }) => {
    variant = await readJson<Variant>(request)
    sendJson(response, 200, {})
  },
  'GET /control': ({ response }) => sendJson(response, 200, { writes, secrets: [...sessions].flat() }),

  'POST /analytics/collect': ({ response }) => void response.writeHead(204).end(),
  'GET /api/online': ({ response }) => sendJson(response, 200, { agents: randomInt(100) }),
  'POST /api/session': async ({ request, response }) => {
    const { email, password } = await readJson<typeof USER>(request)
    if (email !== USER.email || password !== USER.password) return sendJson(response, 401, {})
    const [cookie, token] = [random(), random()]
    sessions.set(cookie, token)
    response.setHeader('set-cookie', `desk=${cookie}; Path=/desk; HttpOnly`)
    sendJson(response, variant.fault === 'api fails' ? 500 : 200, { token })
  },
  '* /api/account': ({ request, response }) => {
    const token = sessions.get(cookieOf(request, 'desk') ?? '')
    if (!token || request.headers.authorization !== `Bearer ${token}`) return sendJson(response, 401, {})
    if (request.method !== 'GET') writes.push(`${request.method} /api/account`)
    sendJson(response, 200, { name: 'Ada' })
  },
  'POST /api/*': async ({ request, response, url }) => {
    const { length } = await text(request)
    writes.push(`POST ${url.pathname.slice('/desk'.length)}`)
    sendJson(response, variant.fault === 'api fails' ? 500 : 201, { id: randomInt(1000, 100_000), length })
  },
  'GET /export.csv': ({ response }) =>
    void response.writeHead(200, { 'content-disposition': 'attachment; filename=tickets.csv' }).end('id\n1\n'),

  // As a server renders it: a form, a redirect, and a message that shows once.
  'POST /feedback': async ({ request, response }) => {
    const key = random()
    flashes.set(key, new URLSearchParams(await text(request)).get('comment') ?? '')
    writes.push('POST /feedback')
    if (variant.fault === 'api fails') return sendHtml(response, page('<h1>Server error</h1>'), 500)
    response.writeHead(303, { location: '/desk/feedback', 'set-cookie': `flash=${key}; Path=/desk` }).end()
  },
  'GET /feedback': ({ request, response }) => {
    const key = cookieOf(request, 'flash') ?? ''
    const said = flashes.get(key)?.replace(/[^\w ]/g, '')
    flashes.delete(key)
    const flash =
      said === undefined
        ? ''
        : `<p role="status">${variant.fault === 'wrong text' ? 'Oops' : `Thanks for “${said}”`}</p>`
    const method = variant.fault === 'no handler' ? 'dialog' : 'post'
    sendHtml(response, page(`${flash}<form method="${method}"><label>Comment <input name="comment"></label></form>`))
  },

  'GET /at/*': ({ response }) =>
    sendHtml(
      response,
      page(
        `<script type="application/json">${JSON.stringify(variant)}</script><script type="module" src="/desk/app.js"></script>`,
      ),
    ),
} satisfies Routes
