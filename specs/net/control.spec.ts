import { expect, test } from 'ridealong'
import { at, failureOf, fetchIn, hits, open, post } from './site.ts'

test("a stub answers the page's first request, awaited or not, and the server hears nothing", async ({
  page,
  net,
  baseURL,
}) => {
  const key = crypto.randomUUID()
  void net.stub('/traffic/echo', { status: 418, headers: { 'X-Tea': 'green' }, json: { stubbed: true } })
  await open(
    page,
    `<script>window.answer = fetch('echo?key=${key}').then(async (r) => [r.status, r.headers.get('x-tea'), r.type, r.url, await r.json()])</script>`,
  )
  expect(await page.evaluate('answer')).toEqual([
    418,
    'green',
    'basic',
    `${baseURL}traffic/echo?key=${key}`,
    { stubbed: true },
  ])
  expect(await net.waitFor('**/echo')).toMatchObject({ stubbed: true, status: 418, response: { stubbed: true } })
  expect(await hits(baseURL, key)).toBe(0)
})

test("the last test's stub is gone; the latest stub wins, a function may pass, and `times` runs out", async ({
  page,
  net,
}) => {
  await open(page)
  expect(await fetchIn(page, 'echo')).toContain('"method"')
  const base = await net.stub('/traffic/echo', { body: 'base' })
  await net.stub({ method: 'POST', body: { size: 'large' } }, ({ body }) =>
    (body as any).count > 1 ? { body: 'bulk' } : undefined,
  )
  await net.stub('GET /traffic/echo', { fail: true }, { times: 1 })
  expect(await post(page, 'echo', { size: 'large', count: 2 })).toBe('bulk')
  expect(await post(page, 'echo', { size: 'large', count: 1 })).toBe('base')
  expect(await fetchIn(page, 'echo')).toBe('TypeError: Failed to fetch')
  expect(await fetchIn(page, 'echo')).toBe('base')
  await base.remove()
  expect(await fetchIn(page, 'echo')).toContain('"method"')
})

test('a stub can be slow, be aborted meanwhile, and redirect', async ({ page, net }) => {
  await open(page)
  await net.stub('**/slow', { delay: 100 })
  await net.stub('**/never', { delay: 60_000 })
  await net.stub('**/old', { status: 302, headers: { location: 'new' } })
  await net.stub('**/new', { body: 'moved' })
  await fetchIn(page, 'slow')
  expect((await net.waitFor('**/slow')).duration).toBeGreaterThan(90)
  expect(
    await page.evaluate(() => fetch('never', { signal: AbortSignal.timeout(10) }).catch((error) => error.name)),
  ).toBe('TimeoutError')
  expect(
    await page.evaluate(() => fetch('old').then(async (r) => [r.redirected, r.url.endsWith('/new'), await r.text()])),
  ).toEqual([true, true, 'moved'])
  expect(net.log(/old|new/).map(({ status }) => status)).toEqual([302, 200])
})

test('scripted event streams and sockets', async ({ page, net }) => {
  let goOn!: () => void
  const heard = new Promise<void>((resolve) => (goOn = resolve))
  await net.stub('**/live', {
    events: (async function* () {
      yield { event: 'price', data: { euros: 24 } }
      await heard
      yield 'two\nlines'
    })(),
  })
  await net.stub('**/answer', { events: ['a', { word: 'b' }] })
  await net.stub('wss://chat.invalid/**', {
    events: [{ hello: true }],
    socket: (socket) => socket.onMessage((data) => (data === 'bye' ? socket.close(4001) : socket.send({ echo: data }))),
  })
  await open(
    page,
    `<pre></pre><script>
    const note = (text) => document.querySelector('pre').append(text + '|')
    const source = new EventSource('live')
    source.addEventListener('price', ({ data }) => note(data))
    source.onmessage = ({ data }) => note(data)
  </script>`,
  )
  await expect(page.locator('pre')).toHaveText('{"euros":24}|')
  goOn()
  await expect(page.locator('pre')).toContainText('two lines|')
  expect(await post(page, 'answer', {})).toBe('data: a\n\ndata: {"word":"b"}\n\n')

  const frames = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const [socket, seen] = [new WebSocket('wss://chat.invalid/room', 'v1'), [] as unknown[]]
        socket.onmessage = ({ data }) => socket.send(seen.push(data) === 1 ? '[1]' : 'bye')
        socket.onclose = ({ code }) => resolve([...seen, code, socket.protocol])
      }),
  )
  expect(frames).toEqual(['{"hello":true}', '{"echo":[1]}', 4001, 'v1'])
  await expect(net).toHaveMessage({ url: 'wss://chat.invalid/room', direction: 'sent', data: 'bye' })
})

test('documents, modules, images, workers and synchronous requests are stubbed too', async ({ page, net }) => {
  await net.stub('https://shop.invalid/', {
    body: `<h1></h1><img src="logo.svg"><script type="module" src="/js/main.js"></script>`,
  })
  await net.stub('**/js/main.js', {
    body: `import { name } from './name.js'
      const xhr = new XMLHttpRequest(); xhr.open('GET', 'https://api.invalid/n', false); xhr.send()
      const worker = new Worker(URL.createObjectURL(new Blob(["fetch('https://api.invalid/n').then((r) => r.text()).then(postMessage)"])))
      worker.onmessage = ({ data }) => (document.querySelector('h1').textContent = [name, xhr.responseText, data])`,
  })
  await net.stub('**/js/name.js', { body: `export const name = 'Tea'` })
  await net.stub('**/*.svg', { body: '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>' })
  await net.stub('https://api.invalid/n', { json: 1 })
  expect((await page.goto('https://shop.invalid/'))!.status()).toBe(200)
  await expect(page).toHaveURL('https://shop.invalid/')
  await expect(page.getByRole('heading')).toHaveText('Tea,1,1')
  await expect(page.locator('img')).toHaveJSProperty('naturalWidth', 7)
  await net.waitFor('**/logo.svg')
  expect(net.log({ type: 'document' })).toMatchObject([{ url: 'https://shop.invalid/', status: 200, stubbed: true }])
  expect(net.log('**/n')).toHaveLength(2)
})

test('an override changes query and headers, and the page sees neither a redirect nor the header', async ({
  page,
  net,
}) => {
  await net.override('/traffic/{echo,page}', {
    query: { flag: 'on', debug: null },
    headers: { 'X-Tenant': 'acme', 'accept-language': null },
  })
  await open(page, 'hi', { debug: 1 })
  const [redirected, seen, timing] = await page.evaluate(async () => {
    const response = await fetch('echo?debug=1&a=2', { method: 'POST', body: 'kept' })
    return [response.redirected, await response.json(), JSON.stringify(performance.getEntriesByType('navigation'))]
  })
  expect([redirected, seen.url, seen.body, seen.headers['x-tenant'], seen.headers['accept-language']]).toEqual([
    false,
    '/traffic/echo?a=2&flag=on',
    'kept',
    'acme',
    undefined,
  ])
  expect(timing).not.toContain('acme')
  expect(net.log({ type: 'document' })).toMatchObject([
    { query: { html: 'hi', flag: 'on' }, headers: { 'x-tenant': 'acme' } },
  ])
})

test('a block stops calls, assets, sockets and documents', async ({ page, net, baseURL }) => {
  const key = crypto.randomUUID()
  for (const url of ['**/*.gif', /\/echo\b/, '/traffic/socket']) await net.block(url)
  await open(page, `<img src="pixel.gif?key=${key}"><script>new WebSocket('socket')</script>`)
  expect(await fetchIn(page, at('echo', { key }))).toBe('TypeError: Failed to fetch')
  for (const url of ['**/*.gif', '**/echo', '**/socket'])
    expect((await net.waitFor(url)).failure).toBe('net::ERR_BLOCKED_BY_CLIENT')
  expect(await failureOf(page.goto(at('echo', { key })))).toContain('ERR_BLOCKED_BY_CLIENT')
  expect(await hits(baseURL, key)).toBe(0)
})

test('a URL that is too long for a rule of the browser is still blocked and stubbed', async ({ page, net }) => {
  const folder = `/traffic/echo/${'a-long-folder-name/'.repeat(12)}`
  await net.block(`${folder}blocked.gif`)
  await net.stub(`${folder}stubbed.js`, { body: `document.title = 'stubbed'` })
  await open(page, `<img src="${folder}blocked.gif"><script src="${folder}stubbed.js"></script>`)
  await expect(page).toHaveTitle('stubbed')
  await expect(net).toHaveRequest({ url: '**/blocked.gif', failed: true })
})

test('a rule that cannot work is refused, and leaves the others in force', async ({ page, net }) => {
  await net.stub('**/echo', { body: 'kept' })
  expect(await failureOf(net.block(/(?<!a)b/))).toContain('no lookaround')
  expect(await failureOf(net.stub('**', { status: 99 }))).toContain('from 200 to 599')
  expect(await failureOf(net.stub('**', { items: [] } as never))).toContain('no field "items"')
  expect(await failureOf(net.stub({ status: 200 }, {}))).toContain('before there is an answer')
  expect(await failureOf(net.override('**', { headers: { a: 'b\nc' } }))).toContain('HTTP does not allow')
  await open(page)
  expect(await fetchIn(page, 'echo')).toBe('kept')
})
