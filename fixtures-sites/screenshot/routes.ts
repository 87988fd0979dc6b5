import { setTimeout } from 'node:timers/promises'
import type { Routes } from '../http.ts'

const SQUARE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 0h40v40H0z" fill="#008000"/></svg>'

export default {
  'GET /slow.svg': async ({ response, url }) => {
    await setTimeout(Number(url.searchParams.get('ms')))
    response.writeHead(200, { 'content-type': 'image/svg+xml' }).end(SQUARE)
  },
} satisfies Routes
