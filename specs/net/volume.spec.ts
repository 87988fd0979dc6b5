import { expect, test } from 'ridealong'
import { open } from './site.ts'

/** The benchmark does the same with 10,000 requests and 50,000 messages. */
test(
  '500 requests and 10,000 socket messages are all captured, in order',
  { timeout: 120_000 },
  async ({ page, net }) => {
    await open(page)
    await page.evaluate(() => {
      for (let n = 0; n < 500; n++) void fetch(`say?text=${n}`)
      const socket = new WebSocket('socket')
      socket.onopen = () => {
        for (let n = 0; n < 5000; n++) socket.send(String(n))
      }
    })
    await expect(net).toHaveMessage({ direction: 'received', data: '4999' }, { timeout: 100_000 })
    await net.idle({ timeout: 100_000, quiet: 100 })

    const upTo = (count: number) => Array.from({ length: count }, (_, n) => n).join()
    expect(
      net
        .log('**/say')
        .map(({ response }) => response)
        .join(),
    ).toBe(upTo(500))
    for (const direction of ['sent', 'received'] as const) {
      expect(
        net
          .messages({ direction })
          .map(({ data }) => data)
          .join(),
      ).toBe(upTo(5000))
    }
  },
)
