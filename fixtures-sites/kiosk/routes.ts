import { readJson, sendJson, type Routes } from '../http.ts'

/** Fixed, so that tests can look for them where they must not be. */
export const TOKEN = 'Zq8vN3kTfW61xRb0Lm7YpHs2Dc9GjA4eUo5iKt1nVy6wBz3Q'
export const COOKIE = 'c00k1eJar7Hx4Pq9Tz2Lw8Mn'

const routes: Routes = {
  'POST /api/session': ({ response }) => {
    response.setHeader('set-cookie', `kiosk_session=${COOKIE}; Path=/kiosk; HttpOnly`)
    sendJson(response, 200, { token: TOKEN })
  },

  'POST /api/orders': async ({ request, response }) => {
    const { tea, note } = await readJson<{ tea: string; note: string }>(request)
    if (tea === 'Sencha') sendJson(response, 500, { error: 'Out of Sencha' })
    else sendJson(response, 201, { order: { number: 7, note } })
  },

  'GET /api/progress': ({ response }) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const stage of ['Brewing', 'Ready']) response.write(`event: stage\ndata: ${stage}\n\n`)
  },
}

export default routes
