import { expect, test } from 'ridealong'
import { open } from './site.ts'

const run = (page, body: string) =>
  page.evaluate(`import('/traffic/libraries.js').then(async ({ axios, io }) => { ${body} })`)

test('axios, over XMLHttpRequest and over fetch', async ({ page, net }) => {
  await open(page)
  await net.stub('**/stock', { status: 409, json: { left: 0 } })
  for (const [adapter, type] of [
    ['xhr', 'xhr'],
    ['fetch', 'fetch'],
  ] as const) {
    const seen = await run(
      page,
      `
      const client = axios.create({ adapter: '${adapter}', baseURL: '/traffic/' })
      const { data } = await client.post('echo', { item: 'teapot' }, { params: { v: 2 } })
      const { response } = await client.postForm('stock', { item: 'cup' }).catch((error) => error)
      return [data.body, response.status, response.data]`,
    )
    expect(seen).toEqual(['{"item":"teapot"}', 409, { left: 0 }])
    await expect(net).toHaveRequest({
      type,
      url: '/traffic/echo',
      query: { v: 2 },
      body: { item: 'teapot' },
      response: { method: 'POST' },
    })
    await expect(net).toHaveRequest({ type, url: '/traffic/stock', body: { item: 'cup' }, status: 409 })
  }
})

test('socket.io, from polling through its upgrade to a socket', async ({ page, net }) => {
  await open(page)
  const answer = await run(
    page,
    `
    const socket = io({ path: '/traffic/socket.io/' })
    await new Promise((resolve) => socket.io.engine.once('upgrade', resolve))
    return socket.emitWithAck('order', { item: 'teapot' })`,
  )
  expect(answer).toEqual({ accepted: true })
  await expect(net).toHaveRequest({ type: 'xhr', query: { transport: 'polling' }, status: 200 })
  await expect(net).toHaveMessage({ direction: 'sent', data: ['order', { item: 'teapot' }] })
  await expect(net).toHaveMessage({
    url: '**/socket.io/',
    direction: 'received',
    data: ['shipped', { item: 'teapot' }],
  })
})
