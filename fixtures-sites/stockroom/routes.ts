import { text } from 'node:stream/consumers'
import type { Routes } from '../http.ts'

const deliveries: string[] = []

/** A web form whose entries the native fixture app shows, one to a row. */
const routes: Routes = {
  'POST /deliveries': async ({ request, response }) => {
    deliveries.push(new URLSearchParams(await text(request)).get('item') ?? '')
    response.writeHead(303, { location: '/stockroom/?booked' }).end()
  },
  'GET /deliveries': ({ response }) => {
    response.writeHead(200, { 'content-type': 'text/plain', 'cache-control': 'no-store' }).end(deliveries.join('\n'))
  },
}

export default routes
