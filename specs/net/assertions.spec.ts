import { expect, test } from 'ridealong'
import * as z from 'zod/mini'
import { at, BRIEF, failureOf, fetchIn, open, post, SOON } from './site.ts'

test('bodies match as JSON, forms, multipart, schemas and GraphQL', async ({ page, net }) => {
  await open(page)
  await post(page, at('echo/json'), { items: [{ sku: 'teapot', count: 2 }], note: 'Ring twice' })
  await post(page, at('echo/graphql'), [
    { query: 'query Me { id }' },
    { query: 'mutation Add($n: Int) { add }', variables: { n: 3 } },
  ])
  await page.evaluate(async () => {
    await fetch('echo/form', { method: 'POST', body: new URLSearchParams('count=2&tag=a&tag=b') })
    const form = new FormData()
    form.set('title', 'Grüße')
    form.set('photo', new File(['pixels'], 'pot.png', { type: 'image/png' }))
    await fetch('echo/multipart', { method: 'POST', body: form })
  })
  await expect(net).toHaveRequest({ body: { items: [{ count: expect.any(Number) }], note: /twice/ } })
  await expect(net).toHaveRequest({ body: z.object({ items: z.array(z.object({ sku: z.string() })) }) })
  await expect(net).toHaveRequest({ body: expect.stringContaining('"sku"') })
  await expect(net).toHaveRequest({ body: { count: 2, tag: ['a', 'b'] } })
  await expect(net).toHaveRequest({
    body: { title: 'Grüße', photo: { name: 'pot.png', type: 'image/png', text: 'pixels' } },
  })
  await expect(net).toHaveRequest({ operation: 'Add', variables: { n: 3 } })

  expect(
    await failureOf(expect(net).toHaveRequest({ url: '**/json', body: { items: [{ count: 3 }] }, status: 201 }, BRIEF)),
  ).toMatchInlineSnapshot(`
    "expect(net).toHaveRequest() was not met within 150 ms
      Expected a request like: **/json { body: { items: [ { count: 3 } ] }, status: 201 }
      The nearest of 5:
        POST /traffic/echo/json 200
          status: expected 201, got 200
          body.items[0].count: expected 3, got 2"
  `)
  expect(await failureOf(expect(net).toHaveRequest('POST /traffic/echo/graphgl', BRIEF))).toMatchInlineSnapshot(`
    "expect(net).toHaveRequest() was not met within 150 ms
      Expected a request like: POST /traffic/echo/graphgl
      The nearest of 5:
        POST /traffic/echo/graphql Me,Add 200
          url: does not match /traffic/echo/graphgl
        POST /traffic/echo/json 200
          url: does not match /traffic/echo/graphgl
        POST /traffic/echo/form 200
          url: does not match /traffic/echo/graphgl"
  `)
  expect(
    await failureOf(expect(net).toHaveRequest({ url: '**/json', body: z.object({ note: z.number() }) }, BRIEF)),
  ).toContain('body.note: ')
  expect(await failureOf(expect(net).toHaveRequest({ staus: 200 } as never))).toContain('no field "staus"')
})

test('`.not` and `times` wait for the network to go quiet', async ({ page, net }) => {
  await open(page)
  const key = crypto.randomUUID()
  await post(page, at('echo/order'), {})
  await page.evaluate(
    (url) =>
      void fetch(url)
        .then(() => fetch('echo/order', { method: 'POST' }))
        .then(() => fetch('echo/track')),
    at('held', { key }),
  )

  expect(await failureOf(expect(net).not.toHaveRequest('**/track', BRIEF))).toContain('The network has not gone quiet')
  expect(await failureOf(net.idle(BRIEF))).toContain('GET /traffic/held')
  await expect(net).not.toHaveRequest('**/track', { ...SOON, ignore: '**/held' })

  const failures = [
    expect(net).not.toHaveRequest('**/track'),
    expect(net).toHaveRequest('POST **/order', { times: 1 }),
  ].map(failureOf)
  await fetchIn(page, at('release', { key }))
  const [absent, once] = await Promise.all(failures)
  expect(absent).toContain('Found 1:\n    GET /traffic/echo/track')
  expect(once).toContain('Expected 1 request like: POST **/order\n  Found 2:')
  await net.idle(SOON)
})

test('a page whose script is busy is not taken for quiet', async ({ page, net }) => {
  await open(page)
  await page.evaluate(() => {
    setTimeout(() => {
      for (const end = Date.now() + 200; Date.now() < end;);
      void fetch('echo/late')
    })
  })
  expect(await failureOf(expect(net).not.toHaveRequest('**/late', SOON))).toContain('Found 1')
})

test('on a page that polls, `.not` passes once it has watched for its whole time', async ({ page, net }) => {
  await open(page, `<script>(async () => { for (;;) await fetch('echo/poll') })()</script>`)
  await net.waitFor('**/poll')
  await expect(net).not.toHaveRequest('**/order', { timeout: 200 })
})

test('a slow request is no poll for having been made before', async ({ page, net }) => {
  await open(page)
  await fetchIn(page, 'rows')
  await net.idle({ quiet: 100 })
  await page.evaluate(() => void fetch('rows?after=5000'))
  expect(await failureOf(expect(net).not.toHaveRequest('**/order', { timeout: 700 }))).toContain('Still in flight')
})

test('`.not` does not pass because of how a request or a match is spelt', async ({ page, net }) => {
  await open(page)
  await page.evaluate(async () => {
    await fetch('echo/form?status=503&path=a%2Fb+c', { method: 'POST', body: new URLSearchParams({ to: 'a@b.c' }) })
    const zipped = new Blob(['{"to":"a@b.c"}']).stream().pipeThrough(new CompressionStream('gzip'))
    await fetch('echo/zipped', { method: 'POST', body: await new Response(zipped).blob() })
  })
  for (const match of [
    { status: '5xx' },
    'post **/form',
    '**/form?status=503&path=a/b c',
    { url: '**/form', body: /a@b\.c/ },
    { url: '**/zipped', body: { to: 'a@b.c' } },
  ] as const)
    expect(await failureOf(expect(net).not.toHaveRequest(match, BRIEF))).toContain('Found 1:')
  await expect(net).not.toHaveRequest({ status: '4xx' }, SOON)
  expect(await failureOf(expect(net).not.toHaveRequest({ type: 'img' } as never))).toContain('The types are')
  expect(await failureOf(expect(net).not.toHaveRequest({ status: 'bad' } as never))).toContain("such as '5xx'")
})

test('a failure about an event or a message shows the nearest', async ({ page, net }) => {
  await open(
    page,
    `<script>
    new EventSource('${at('events', { text: 'event: stage\ndata: {"is":"packed"}\n\n' })}')
    new BroadcastChannel('cart').postMessage({ count: 1 })
  </script>`,
  )
  await expect(net).toHaveEvent({ event: 'stage' }, { times: 1, ...SOON })
  await expect(net).not.toHaveMessage({ channel: 'other' }, SOON)
  expect(await failureOf(expect(net).toHaveEvent({ data: { is: 'shipped' } }, BRIEF))).toContain(
    "data.is: expected 'shipped', got 'packed'",
  )
  expect(await failureOf(expect(net).toHaveMessage({ channel: 'cart', direction: 'received' }, BRIEF)))
    .toMatchInlineSnapshot(`
    "expect(net).toHaveMessage() was not met within 150 ms
      Expected a message like: { channel: 'cart', direction: 'received' }
      The nearest of 1:
        sent on channel cart: { count: 1 }
          direction: expected 'received', got 'sent'"
  `)
  expect(await failureOf(expect(net).not.toHaveMessage({ data: { count: 1 } }))).toContain('Found 1')
})

test('a traffic snapshot holds under other ids and another order, and not under other traffic', async ({
  page,
  net,
}) => {
  await open(page)
  const run = async (paths: string[]) => {
    net.clear()
    await page.evaluate((urls) => Promise.all(urls.map((url) => fetch(url))).then(() => {}), paths)
    await post(page, at('echo/orders', { status: 201 }), {})
  }
  const snapshot = `
    GET /traffic/echo/items/:id?page=2 200 x2
    GET /traffic/echo/users/:id 200
    POST /traffic/echo/orders 201
  `
  await run(['echo/items/17?page=2', `echo/users/${crypto.randomUUID()}`, 'echo/items/18?page=2'])
  await expect(net).toMatchTraffic(snapshot, SOON)
  await run([`echo/users/${crypto.randomUUID()}`, 'echo/items/950?page=2', 'echo/items/4?page=2'])
  await expect(net).toMatchTraffic(snapshot, { ...SOON, ordered: true })
  await expect(net).toMatchTraffic('POST /traffic/echo/orders 2xx', { ...SOON, match: { method: 'POST' } })

  await run(['echo/items/1?page=2', 'echo/items/1?page=3', 'echo/users/1?status=500'])
  expect(await failureOf(expect(net).toMatchTraffic(snapshot, BRIEF))).toMatchInlineSnapshot(`
    "expect(net).toMatchTraffic() was not met within 150 ms
      Lines with - did not happen, and lines with + were not expected:
        GET /traffic/echo/items/:id?page=2 200
      - GET /traffic/echo/items/:id?page=2 200
      - GET /traffic/echo/users/:id 200
        POST /traffic/echo/orders 201
      + GET /traffic/echo/items/:id?page=3 200
      + GET /traffic/echo/users/:id?status=500 500"
  `)
})

test('what cannot be known is not said to be absent', async ({ page, net }) => {
  await open(page)
  await page.evaluate(() => {
    const source = `new WebSocket('ws://${location.host}/traffic/socket').onopen = () => postMessage('open')`
    const worker = new Worker(URL.createObjectURL(new Blob([source])))
    return Promise.all([
      new Promise((resolve) => (worker.onmessage = () => resolve(0))),
      fetch('/traffic/hits?operationName=Item&variables={"id":1}').then(String),
    ])
  })
  await expect(net).toHaveRequest({ operation: 'Item', variables: { id: 1 } })
  await expect(net).toHaveRequest({ url: '/traffic/socket' })
  expect(await failureOf(expect(net).not.toHaveMessage({ data: 'error' }, { timeout: 1000 }))).toContain(
    'belongs to a worker',
  )
  expect(await failureOf(expect(net).not.toHaveRequest({ body: async () => true }, { timeout: 1000 }))).toContain(
    'has to answer at once',
  )
})
