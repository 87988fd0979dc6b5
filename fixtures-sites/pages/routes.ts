/** Pages that a spec describes in the URL, for tests of navigation. */
import { setTimeout as pause } from 'node:timers/promises'
import { sendHtml, sendJson, type Routes } from '../http.ts'

const hits = new Map<string, number>()
let served = 0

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
  /** A script that may be cached, and says which request it answered. It serves as any kind of worker, too. */
  'GET /cached.js': ({ response }) => {
    const source = `self.served = ${++served}; let n = 0; onconnect = ({ ports }) => ports[0].postMessage(++n)`
    response.writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'max-age=3600' }).end(source)
  },
  '* /request': ({ request: { method, headers }, response }) => {
    const seen = `<output>${method} from ${String(headers['sec-fetch-site'])}</output>`
    sendHtml(response, `${seen}<a href="?again">Again</a><form method="post"><button>Send</button></form>`)
  },
  'GET /never': () => undefined,
}

export default routes
