/** What capture costs a page, whether it keeps up with a flood, and where its memory stops. */
import assert from 'node:assert/strict'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { Net } from '../../framework/fixtures/net/net.ts'
import { Browser } from '../../framework/fixtures/page/browser.ts'
import { STATE } from '../../framework/fixtures/page/context.ts'
import type { Page } from '../../framework/fixtures/page/page.ts'
import { openSession } from '../../framework/hosts/cli/live/open-session.ts'
import { cleanUp, startSites } from '../system/harness/processes.ts'
import { median } from './figures.ts'

const ROUNDS = Number(process.env.ROUNDS ?? 7)
const MIB = 1024 * 1024

setFlagsFromString('--expose-gc')
const collect = runInNewContext('gc') as () => void

const { url: baseURL } = await startSites()
const session = openSession({ baseURL, timeout: 300_000 }, 'launch')

const upTo = (count: number) => Array.from({ length: count }, (_, n) => n).join()

/** Six at a time, as a browser sends them to one HTTP/1.1 host. Gives the milliseconds that the page measured. */
function request(page: Page, count: number, url: string): Promise<number> {
  return page.evaluate(`(async () => {
    const start = performance.now()
    let next = 0
    const work = async () => { while (next < ${count}) await (await fetch(${JSON.stringify(url)} + next++)).arrayBuffer() }
    await Promise.all(Array.from({ length: 6 }, work))
    return performance.now() - start
  })()`)
}

try {
  const context = await new Browser(session).newContext()
  const pages = context[STATE]
  const net = new Net(pages.network)
  const { settings } = pages
  pages.settings = { ...settings, net: undefined }
  const bare = await context.newPage()
  pages.settings = settings
  const page = await context.newPage()
  for (const each of [bare, page]) await each.goto('/traffic/')

  console.log(`300 requests of 2 KB, six at a time; medians of ${ROUNDS} rounds, turn about`)
  for (const latency of [50, 20, 0]) {
    const times: [number[], number[]] = [[], []]
    for (let round = 0; round < ROUNDS; round++) {
      for (const index of round % 2 ? [0, 1] : [1, 0]) {
        times[index]!.push(await request([bare, page][index]!, 300, `rows?after=${latency}&n=`))
        await net.idle({ quiet: 100 })
      }
    }
    const [without, captured] = times.map(median) as [number, number]
    const added = `${((captured / without - 1) * 100).toFixed(1)}%, ${((captured - without) / 300).toFixed(2)} ms a request`
    console.log(
      `  server takes ${latency} ms: ${without.toFixed(0)} ms without capture, ${captured.toFixed(0)} ms with (${added})`,
    )
  }

  net.clear()
  const start = performance.now()
  await page.evaluate(
    `{ const socket = new WebSocket('socket'); socket.onopen = () => { for (let n = 0; n < 25000; n++) socket.send(n) } }`,
  )
  await request(page, 10_000, 'say?text=')
  await net.idle()
  assert.equal(
    net
      .log('**/say')
      .map(({ response }) => response)
      .join(),
    upTo(10_000),
  )
  for (const direction of ['sent', 'received'] as const)
    assert.equal(
      net
        .messages({ direction })
        .map(({ data }) => data)
        .join(),
      upTo(25_000),
    )
  console.log(
    `10,000 requests and 50,000 socket messages: all captured, in order, in ${((performance.now() - start) / 1000).toFixed(1)} s`,
  )

  net.clear()
  console.log('Memory of the test process, with 128 MiB as the cap on bodies')
  for (let received = 64; received <= 384; received += 64) {
    await request(page, 64, `bytes?size=${MIB}&n=`)
    await net.idle({ quiet: 100 })
    collect()
    collect()
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    console.log(`  after ${received} MiB of responses: ${((heapUsed + arrayBuffers) / MIB).toFixed(0)} MiB`)
  }
} finally {
  await session.scope.end()
  await cleanUp()
}
