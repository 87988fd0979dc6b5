/** Large pages, large bodies and many frames, beside Playwright and a Chromium that nothing drives. */
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { findBrowser } from '../../framework/driver/launch/find.ts'
import { QUIET_FLAGS } from '../../framework/driver/launch/launch.ts'
import { atEnd, cleanUp, start, tempFolder } from '../system/harness/processes.ts'
import { median, rounded, timed } from './figures.ts'
import { compared, createRunners, openScreen } from './runners.ts'

const SIZES = [10_000, 20_000, 40_000, 100_000]
const MEGABYTES = 16
const FRAMES = 500

const specFor = (from: string) => `import { writeFileSync } from 'node:fs'
import { expect, test } from '${from}'
const times = {}
async function time(name, step) {
  const start = performance.now()
  await step()
  ;(times[name] ??= []).push(performance.now() - start)
}
test.beforeEach(() => test.setTimeout(600_000))
test.afterAll(() => writeFileSync('times.json', JSON.stringify(times)))

// Playwright takes minutes for the largest.
for (const size of ${JSON.stringify(from === 'ridealong' ? SIZES : SIZES.slice(0, -1))}) {
  test('role ' + size, async ({ page }) => {
    for (let i = 0; i < (${from === 'ridealong'} ? 3 : 1); i++) {
      await page.goto('/table?' + size, { timeout: 120_000 })
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))))
      const edit = page.getByRole('button', { name: 'Edit 7', exact: true })
      await time('role ' + size, async () => expect(await edit.count()).toBe(1))
    }
  })
}

const body = JSON.stringify(Array.from({ length: ${(MEGABYTES * 2 ** 20) / 32} }, (_, n) => ({ id: 1e6 + n, name: 'Sencha!' })))
async function timeBody(name, page) {
  await page.goto('/')
  const read = () => page.evaluate(async () => (await (await fetch('/large')).text()).length)
  for (let i = 0; i < 3; i++) await time(name, async () => expect(await read()).toBe(body.length))
}
test('route', async ({ page }) => {
  await page.route('**/large', (route) => route.fulfill({ body }))
  await timeBody('route', page)
})
if (${from === 'ridealong'}) {
  test('stub', async ({ page, net }) => {
    await net.stub('**/large', { body })
    await timeBody('stub', page)
  })
}
test('setContent', async ({ page }) => {
  for (let i = 0; i < 3; i++) await time('setContent', () => page.setContent('<!--' + body + '-->'))
})

test('frames', async ({ page }) => {
  await page.goto('/frames', { timeout: 300_000 })
  times.frames = [await page.evaluate(() => window.loadedAt)]
  expect(page.frames()).toHaveLength(${FRAMES + 1})
})`

const repeated = (count: number, part: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => part(n)).join('')

const PAGES: Record<string, (query: string) => string> = {
  '/table': (size) =>
    `<table>${repeated(Number(size) / 4, (n) => `<tr><td>Item ${n}</td><td><button>Edit ${n}</button></td></tr>`)}</table>`,
  '/frames': () =>
    `<script>onload = () => fetch('/loaded?' + (window.loadedAt = performance.now()))</script>` +
    repeated(FRAMES, (n) => `<iframe src="/frame?${n}"></iframe>`),
}

const server = createServer((request, response) => {
  const [path = '', query = ''] = request.url!.split('?')
  if (path === '/loaded') server.emit('loaded', Number(query))
  response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>${PAGES[path]?.(query) ?? '<p>Tea</p>'}`)
}).listen(0, '127.0.0.1')

/** The page's own figure, as under the two tools. */
async function plainLoad(url: string, screen: NodeJS.ProcessEnv | undefined) {
  const flags = [...QUIET_FLAGS, '--disable-gpu', `--user-data-dir=${tempFolder()}`, ...(screen ? [] : ['--headless'])]
  const browser = start(await findBrowser(), [...flags, url], { env: screen })
  const [time] = await once(server, 'loaded')
  browser.signalGroup('SIGKILL')
  return time as number
}

try {
  await once(server, 'listening')
  atEnd(() => server.close().closeAllConnections())
  const [url, screen] = [`http://127.0.0.1:${(server.address() as AddressInfo).port}`, await openScreen()]
  const runners = (await createRunners((from) => ({ 'scale.spec.js': specFor(from) }), { baseURL: url }, screen)).slice(
    0,
    2,
  )
  const times: Record<string, number[]>[] = []
  for (const runner of runners) {
    await timed(() => runner.start('scale').ended)
    times.push(JSON.parse(runner.project.read('times.json')))
  }
  const plain = await plainLoad(`${url}/frames`, screen)

  // Playwright has no stub, so ours is set against its route.
  const figures = (key: string) => times.map((of) => median(of[key] ?? (key === 'stub' ? of.route! : [Number.NaN])))
  const row = (label: string, key: string, per = 1) => [
    label,
    compared(
      runners,
      figures(key).map((time) => time / per),
    ),
  ]
  const rows = [
    ...SIZES.map((size) => row(`first role query by name, ${size} elements (ms)`, `role ${size}`)),
    ...['stub', 'route', 'setContent'].map((key) => row(`${key}, ${MEGABYTES} MB (ms a MB)`, key, MEGABYTES)),
    row(`${FRAMES} iframes load (ms)`, 'frames'),
  ]
  console.table(Object.fromEntries(rows))
  console.log(
    `Plain Chromium loads the iframes in ${rounded(plain)} ms. Ours ÷ that: ${rounded(figures('frames')[0]! / plain)}`,
  )
} finally {
  await cleanUp()
}
