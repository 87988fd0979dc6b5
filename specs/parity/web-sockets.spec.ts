import { expect, type Page } from 'ridealong'
import { WebSocketServer } from 'ws'
import { test, type Site } from './own-site.ts'

/** A page whose socket writes down all that happens to it. */
async function openChat(page: Page, site: Site) {
  const script = `heard = []
    socket = new WebSocket('/chat', ['v2', 'v1'])
    socket.binaryType = 'arraybuffer'
    socket.onopen = () => heard.push('open ' + socket.protocol)
    socket.onmessage = ({ data }) => heard.push(typeof data === 'string' ? data : [...new Uint8Array(data)].join('-'))
    socket.onclose = ({ code, reason }) => heard.push(['close', code, reason].join(' '))`
  await page.goto(site.serve('/', `<script>${script}</script>`))
  await expect.poll(() => page.evaluate('heard[0]')).toBe('open v2')
  return () => page.evaluate('heard.slice(1)')
}

/** A server that echoes. Gives what it has heard. */
function serveEcho(site: Site) {
  const heard: string[] = []
  new WebSocketServer({ server: site.server }).on('connection', (socket) => {
    socket.on('message', (data: Buffer, binary) => {
      heard.push(String(data))
      if (String(data) === 'bye') socket.close(4001, 'asked to')
      else socket.send(binary ? data : `echo ${String(data)}`)
    })
    socket.on('close', (code, reason) => heard.push(`close ${code} ${String(reason)}`))
  })
  return heard
}

test('a route stands for the server', async ({ page, context, site }) => {
  const server = serveEcho(site)
  let asked: unknown
  await page.routeWebSocket('**/chat', (socket) => {
    asked = [socket.url(), socket.protocols()]
    socket.send('welcome')
    socket.onMessage((message) => {
      if (message === 'bye') return socket.close({ code: 4000, reason: 'done' })
      socket.send(typeof message === 'string' ? message.toUpperCase() : Buffer.from(message).reverse())
    })
  })
  await context.routeWebSocket('**/chat', (socket) => socket.send("the context's"))
  const heard = await openChat(page, site)
  await page.evaluate(`socket.send('tea'); socket.send(new Uint8Array([1, 2, 255])); socket.send('bye')`)
  await expect.poll(heard).toEqual(['welcome', 'TEA', '255-2-1', 'close 4000 done'])
  expect(asked).toEqual([`${site.origin.replace('http', 'ws')}/chat`, ['v2', 'v1']])
  expect(server).toEqual([])
})

test('a connected route passes on what it does not handle', async ({ context, page, site }) => {
  const server = serveEcho(site)
  await context.routeWebSocket(/chat/, (socket) => socket.connectToServer().send('early'))
  const heard = await openChat(page, site)
  await expect.poll(heard).toEqual(['echo early'])
  await page.evaluate(`socket.send(new Uint8Array([7, 8])); socket.send('bye')`)
  await expect.poll(heard).toEqual(['echo early', '7-8', 'close 4001 asked to'])
  expect(server.slice(0, 3)).toEqual(['early', '\x07\x08', 'bye'])
})

test("a route changes and drops frames both ways, and the page's close reaches the server", async ({ page, site }) => {
  const server = serveEcho(site)
  await page.routeWebSocket('**/chat', (socket) => {
    const real = socket.connectToServer()
    socket.onMessage((message) => message === 'secret' || real.send(`${String(message)}!`))
    real.onMessage((message) => socket.send(`(${String(message)})`))
  })
  const heard = await openChat(page, site)
  await page.evaluate(`socket.send('secret'); socket.send('tea')`)
  await expect.poll(heard).toEqual(['(echo tea!)'])
  await page.evaluate(`socket.close(3001, 'left')`)
  await expect.poll(heard).toEqual(['(echo tea!)', 'close 3001 left'])
  await expect.poll(() => server).toEqual(['tea!', 'close 3001 left'])
})

test('a route hears the page close its socket, and leaves other sockets alone', async ({ page, site }) => {
  serveEcho(site)
  const closes: unknown[] = []
  await page.routeWebSocket('**/chat', (socket) => socket.onClose((code, reason) => closes.push([code, reason])))
  await openChat(page, site)
  await page.evaluate(`socket.close(3002, 'enough')`)
  await expect.poll(() => closes).toEqual([[3002, 'enough']])
  const other = `new Promise((resolve) => Object.assign(new WebSocket('/other'), {
    onopen() { this.send('tea') }, onmessage: ({ data }) => resolve(data) }))`
  expect(await page.evaluate(other)).toBe('echo tea')
})
