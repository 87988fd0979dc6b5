/** Says what a request has told the server. */
import { sendHtml, type Routes } from '../http.ts'

const routes: Routes = {
  'GET /headers': ({ request, response }) =>
    sendHtml(response.setHeader('cache-control', 'no-store'), `<pre>${JSON.stringify(request.headers)}</pre>`),
  'GET /guarded': ({ request, response }) => {
    const given = Buffer.from(request.headers.authorization?.split(' ')[1] ?? '', 'base64').toString()
    response.setHeader('cache-control', 'no-store')
    if (given === 'ada:sésame-ouvre-toi') sendHtml(response, '<h1>Welcome</h1>')
    else sendHtml(response.setHeader('www-authenticate', 'Basic realm="Staff"'), '<h1>Who are you?</h1>', 401)
  },
  'GET /worker.js': ({ response }) =>
    void response
      .writeHead(200, { 'content-type': 'text/javascript' })
      .end(
        'oninstall = () => skipWaiting(); onactivate = (event) => event.waitUntil(clients.claim()); onfetch = (event) => event.respondWith(fetch(event.request))',
      ),
}

export default routes
