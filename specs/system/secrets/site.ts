/** A site that takes each route, and then repeats all the values where nothing says what they are. */
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { WebSocketServer } from 'ws'
import { atEnd } from '../harness/processes.ts'
import type { Route } from './routes.ts'

/** Runs in the page. */
async function takeRoutes() {
  const get = async (path: string) => JSON.parse(atob(await (await fetch(path)).text()))
  const { drawn, calls, question } = await get('/plan')
  if (question) await fetch('/sent', { method: 'POST', body: JSON.stringify([prompt(question)]) })
  document.querySelector('#drawn')!.innerHTML = drawn
  for (const [url, init] of calls) await (await fetch(url, init)).text()
  await new Promise((done) => new WebSocket(`ws://${location.host}`).addEventListener('close', done))
  const typed = [...document.querySelectorAll('form div')].map((field) =>
    [...field.querySelectorAll('input')].map(({ value }) => value).join(''),
  )
  await fetch('/sent', { method: 'POST', body: JSON.stringify(typed) })
  const values: string[] = await (await fetch('/all')).json()
  console.log(values.join(' , '))
  document
    .querySelector('ol')!
    .append(...values.map((it) => Object.assign(document.createElement('li'), { textContent: it })))
  document.querySelector('h1')!.textContent = 'Done'
}

function callOf({ path, header, json, form, answer, answerHeader }: Route, index: number) {
  if (![path, header, json, form, answer, answerHeader].some(Boolean)) return []
  const headers = Object.fromEntries(
    [header, form && ['content-type', 'application/x-www-form-urlencoded']].filter(Boolean) as never,
  )
  const body = form ? String(new URLSearchParams(form)) : JSON.stringify(json)
  return [[path ?? `/route/${index}`, { method: body ? 'POST' : 'GET', headers, body }]]
}

export async function startSite(routes: Route[], values: string[]) {
  const markup = (how: 'html' | 'drawn') =>
    routes.map((route) => (route[how] ? `<section>${route[how]}</section>` : '')).join('')
  const fields = routes.flatMap(({ field }, index) => (field ? `<div id="f${index}">${field}</div>` : []))
  const page = `<!doctype html><meta charset="utf-8"><title>Routes</title><h1>Ready</h1>
    <form>${fields.join('')}</form><button id="go">Go</button><h2>All of them</h2><ol></ol>${markup('html')}<div id="drawn"></div>
    <script>document.querySelector('#go').onclick = ${takeRoutes.toString()}</script>`
  const plan = {
    drawn: markup('drawn'),
    calls: routes.flatMap(callOf),
    question: routes.find((it) => it.prompt)!.prompt,
  }

  const server = createServer(({ url = '' }, response) => {
    const route = routes[Number(/^\/route\/(\d+)/.exec(url)?.[1])]
    if (route?.answerHeader) response.setHeader(...route.answerHeader)
    response.setHeader('content-type', url === '/' ? 'text/html' : url === '/plan' ? 'text/plain' : 'application/json')
    // Encoded, so that it is not by this answer that a label is known.
    if (url === '/plan')
      response.end(
        btoa(JSON.stringify(plan).replace(/[^ -~]/g, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`)),
      )
    else response.end(url === '/' ? page : JSON.stringify(url === '/all' ? values : (route?.answer ?? {})))
  })
  new WebSocketServer({ server }).on('connection', (socket) => {
    for (const { frame } of routes) if (frame) socket.send(frame)
    socket.close()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  atEnd(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
}
