/** Pages that a spec describes in the URL, for tests of navigation. */
import { setTimeout as pause } from 'node:timers/promises'
import { sendHtml, sendJson, type Routes } from '../http.ts'

const hits = new Map<string, number>()

const routes: Routes = {
  /** `html` is the body; `delay`, `status` and `redirect` shape the answer, and each request counts for `count`. */
  '* /show*': async ({ response, url: { searchParams: query } }) => {
    const key = query.get('count')
    if (key) hits.set(key, (hits.get(key) ?? 0) + 1)
    await pause(Number(query.get('delay')))
    const location = query.get('redirect')
    if (location) response.writeHead(302, { location }).end()
    else sendHtml(response, `<!doctype html>${query.get('html') ?? ''}`, Number(query.get('status') ?? 200))
  },
  'GET /hits': ({ response, url }) => sendJson(response, 200, hits.get(url.searchParams.get('count') ?? '') ?? 0),
  'GET /never': () => undefined,
}

export default routes
