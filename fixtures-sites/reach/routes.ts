/** Pages that the specs write themselves, for what needs a real response: headers, origins, redirects. */
import { text } from 'node:stream/consumers'
import { sendHtml, type Routes } from '../http.ts'

const SERVICE_WORKER = `
  oninstall = () => skipWaiting()
  onactivate = (event) => event.waitUntil(clients.claim())
  onfetch = (event) => {
    const html = new URL(event.request.url).searchParams.get('served')
    if (html) event.respondWith(new Response(html, { headers: { 'content-type': 'text/html' } }))
  }`

const routes: Routes = {
  'GET /page': ({ response, url }) => {
    const headers = JSON.parse(url.searchParams.get('headers') ?? '{}') as Record<string, string>
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value)
    sendHtml(response, `<!doctype html>${url.searchParams.get('html') ?? ''}`)
  },
  '* /echo': async ({ request, response }) => {
    const { method, headers } = request
    const seen = { method, referer: headers.referer, site: headers['sec-fetch-site'], body: await text(request) }
    sendHtml(response, `<pre>${JSON.stringify(seen).replaceAll('<', '&lt;')}</pre>`)
  },
  'GET /redirect': ({ response, url }) => void response.writeHead(302, { location: url.searchParams.get('to')! }).end(),
  'GET /nothing': ({ response }) => void response.writeHead(204).end(),
  'GET /dot.svg': ({ response }) =>
    void response
      .writeHead(200, { 'content-type': 'image/svg+xml' })
      .end('<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'),
  'GET /worker.js': ({ response }) =>
    void response.writeHead(200, { 'content-type': 'text/javascript' }).end(SERVICE_WORKER),
}

export default routes
