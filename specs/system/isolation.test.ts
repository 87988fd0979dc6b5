/** A launched browser gives one test's window to the next. In one worker, each test here follows the one above it. */
import { expect, test } from 'vitest'
import { startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

const SPEC = `${IMPORTS}
/** What a page finds, before it leaves as much behind as it can. */
async function lookAndLitter() {
  const shared = new SharedWorker('/pages/cached.js')
  const found = {
    history: self === top && history.length, entries: navigation.entries().length, state: history.state, name,
    referrer: document.referrer, opener, size: [innerWidth, innerHeight], init: window.init,
    activated: navigator.userActivation.hasBeenActive,
    cookie: document.cookie, local: { ...localStorage }, session: { ...sessionStorage },
    databases: await indexedDB.databases(), caches: await caches.keys(), locks: await navigator.locks.query(),
    files: await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
    workers: (await navigator.serviceWorker.getRegistrations()).length,
    sharedWorker: await new Promise((done) => (shared.port.onmessage = ({ data }) => done(data))),
    stubbed: (await fetch('/pages/hits')).status,
  }
  const write = () => (name = localStorage.a = sessionStorage.a = document.cookie = 'a=1; max-age=1000')
  setInterval(write, 1)
  addEventListener('pagehide', write)
  if (self === top) history.pushState({ a: 1 }, '', '#a')
  void navigator.locks.request('a', () => new Promise(() => {}))
  await new Promise((done) => (indexedDB.open('a').onsuccess = done))
  await caches.open('a')
  await (await navigator.storage.getDirectory()).getFileHandle('a', { create: true })
  await navigator.serviceWorker.register('/pages/cached.js')
  return found
}

const ENDINGS = {
  'at rest': () => {},
  'with settings of its own': async (page, net) => {
    await page.addInitScript(() => setInterval(() => (localStorage.init = window.init = 1), 1))
    await net.stub('/pages/hits', { status: 418 })
    await page.setViewportSize({ width: 500, height: 400 })
    await page.getByRole('button').click()
  },
  'in the middle of a drag': async (page) => {
    await page.setContent('<p draggable="true">Drag</p>')
    const input = { input: 'debugger' }
    await page.getByText('Drag').hover(input)
    await page.mouse.down(input)
    await page.mouse.move(200, 200, { ...input, steps: 3 })
  },
  'with a real click': async (page) => {
    await page.setContent('<input type="checkbox">')
    await page.getByRole('checkbox').check({ input: 'debugger' })
  },
  'on another site': (page) => page.goto(page.url().replace('127.0.0.1', 'localhost')),
  'on a second page of the site': (page) => page.goto('/pages/show'),
  'refusing to leave': (page) => page.evaluate(() => {
    navigation.addEventListener('navigate', (event) => event.preventDefault())
    onbeforeunload = () => 'stay'
  }),
  'on its way to a server that never answers': (page) => page.evaluate(() => void setTimeout(() => (location = '/pages/never'))),
  'leaving again as it is left': (page) => page.evaluate(() => addEventListener('beforeunload', () => setTimeout(() => location.reload()))),
  'setting cookies faster than they are stored': (page) => page.evaluate(() => addEventListener('pagehide', () => {
    for (let n = 0; n < 1500; n++) document.cookie = 'b=' + n
  })),
  'in an endless loop': (page) => page.evaluate(() => void setTimeout(() => { for (;;); })),
  'with an endless loop in pagehide': (page) => page.evaluate(() => addEventListener('pagehide', () => { for (;;); })),
  'on an error page': (page) => expect(page.goto('http://127.0.0.1:1/')).rejects.toThrow(),
  'last': () => {},
}

let first, lastServed
test.for(Object.keys(ENDINGS))('finds nothing, and ends %s', async (ending, { page, net }) => {
  expect([page.url(), net.log(), await page.goBack()]).toEqual(['about:blank', [], null])
  const inner = new URL('/pages/show', process.env.SITE.replace('127.0.0.1', 'localhost'))
  await page.goto('/pages/show?html=' + encodeURIComponent(\`<script src="cached.js"></script><button></button><iframe src="\${inner}"></iframe>\`))
  const found = await Promise.all(page.frames().map((frame) => frame.evaluate(lookAndLitter)))
  expect(found).toEqual((first ??= found))
  expect(found).toMatchObject([{ name: '', session: {} }, { sharedWorker: 1 }])
  expect(await page.evaluate('served'), 'from the cache').not.toBe(lastServed)
  lastServed = await page.evaluate('served')
  await ENDINGS[ending](page, net)
})

test.for([1, 2])('no real pointer is over the page: %i', async (_, { page, context }) => {
  await page.goto('/pages/show?html=<p>Text</p>')
  // Chrome hovers only in a page that is active.
  await (await context.newCDPSession(page)).send('Emulation.setFocusEmulationEnabled', { enabled: true })
  const hovered = await page.evaluate(async () => {
    const seen = []
    addEventListener('pointerover', ({ clientX }) => seen.push(clientX))
    document.body.innerHTML = '<div style="position: fixed; inset: 0"></div>'
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)
    return seen
  })
  expect(hovered).toEqual([])
  await page.mouse.move(20, 20, { input: 'debugger' })
})

let kept
test.for([1, 2])('a page that asks just as its test ends does not hang, so its tab is kept: %i', async (_, { page, context }) => {
  await page.goto('/pages/show')
  const { frameTree } = await (await context.newCDPSession(page)).send('Page.getFrameTree')
  expect(frameTree.frame.id).toBe((kept ??= frameTree.frame.id))
  await page.evaluate(() => void setTimeout(() => {
    for (const end = Date.now() + 400; Date.now() < end; );
    alert('Too late')
  }, 20))
  await page.waitForTimeout(100)
})

let unvisited
test.for([1, 2])('a link looks unvisited: %i', async (_, { page }) => {
  await page.goto('/pages/show?html=<a href=show?visited>Link</a>')
  const picture = await page.getByRole('link').screenshot()
  expect(picture.equals((unvisited ??= picture))).toBe(true)
  await page.getByRole('link').click()
})`

test('a test finds the browser as the first one did, however the one before it has ended', async () => {
  const { url } = await startSites()
  const config = configWith(`{ baseURL: '${url}', timeout: 20_000 }`)
  const { output } = await createProject({ 'vitest.config.ts': config, 'a.spec.js': SPEC }).vitest([], { SITE: url })
  expect(output).toContain('Tests  20 passed (20)')
})
