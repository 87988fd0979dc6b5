import { expect, test } from 'ridealong'
import { open } from './site.ts'

// `npm run soak net` raises these.
const REQUESTS = Number(process.env.REQUESTS ?? 500)
const MESSAGES = Number(process.env.MESSAGES ?? 10_000)
const timeout = 60_000 + 100 * REQUESTS

const upTo = (count: number) => Array.from({ length: count }, (_, n) => n).join()

test(
  `${REQUESTS} requests and ${MESSAGES} socket messages are all captured, in order`,
  { timeout },
  async ({ page, net }) => {
    await open(page)
    await page.evaluate(
      ({ requests, sent }) => {
        let next = 0
        const work = async () => {
          while (next < requests) await fetch(`say?text=${next++}`)
        }
        for (let worker = 0; worker < 100; worker++) void work()
        const socket = new WebSocket('socket')
        socket.onopen = () => {
          for (let n = 0; n < sent; n++) socket.send(String(n))
        }
      },
      { requests: REQUESTS, sent: MESSAGES / 2 },
    )
    await expect(net).toHaveMessage({ direction: 'received', data: MESSAGES / 2 - 1 }, { timeout })
    await expect(net).toHaveRequest('**/say', { times: REQUESTS, timeout, quiet: 100 })

    expect(
      net
        .log('**/say')
        .map(({ response }) => response)
        .join(),
    ).toBe(upTo(REQUESTS))
    for (const direction of ['sent', 'received'] as const) {
      expect(
        net
          .messages({ direction })
          .map(({ data }) => data)
          .join(),
      ).toBe(upTo(MESSAGES / 2))
    }
  },
)

test('a large stub reaches a fetch and an XHR whole, and is in the log', async ({ page, net }) => {
  const json = Array.from({ length: 20_000 }, (_, n) => `Thé ${n}`)
  await net.stub('**/large', { json })
  await open(page)
  const lengths = await page.evaluate(async () => {
    const xhr = new XMLHttpRequest()
    xhr.open('GET', 'large')
    await new Promise((loaded) => Object.assign(xhr, { onload: loaded }).send())
    return [xhr.responseText, await (await fetch('large')).text()].map((text) => text.length)
  })
  expect(lengths).toEqual([JSON.stringify(json).length, JSON.stringify(json).length])
  await expect(net).toHaveRequest({ url: '**/large', status: 200 }, { times: 2, quiet: 50 })
  expect(net.log('**/large').map(({ response }) => response)).toEqual([json, json])
})
