/** The samples in `states/` are as Playwright writes them. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'ridealong'
import { failureOf, show } from './pages.ts'

const pathOf = (name: string) => join(import.meta.dirname, `states/state-${name}.json`)

/** The sample, moved to the fixture server. */
function sample(name: string, baseURL: string | undefined) {
  const state = JSON.parse(readFileSync(pathOf(name), 'utf8'))
  state.origins[0].origin = new URL(baseURL!).origin
  return state
}

const firstRecord = (database: string, store: string) =>
  show(`<script>var found = new Promise((resolve) => indexedDB.open('${database}').onsuccess = ({ target }) =>
    target.result.transaction('${store}').objectStore('${store}').getAll().onsuccess = ({ target }) => resolve(target.result[0]))
  </script>`)

test('IndexedDB and partitioned cookies are restored, and saved again as they were', async ({ browser, baseURL }) => {
  const storageState = sample('encoded', baseURL)
  const page = await browser.newPage({ storageState })
  await page.goto(firstRecord('app', 'things'))
  expect(await page.evaluate('found')).toEqual({
    at: new Date(0),
    bytes: new Uint8Array([1, 2]),
    map: new Map([['k', { n: 1 }]]),
    set: new Set([1]),
    again: { n: 1 },
    none: undefined,
    big: 5n,
  })
  expect(await page.evaluate('document.cookie')).toBe('chip=1')
  expect(await page.context().storageState({ indexedDB: true })).toEqual(storageState)
  expect((await page.context().storageState()).origins).toEqual([])
})

test('plain and older encodings are read, and sessionStorage is restored', async ({ browser, baseURL }) => {
  const storageState = sample('indexeddb', baseURL)
  const valueEncoded = { o: [{ k: 'at', v: { a: [{ d: '1970-01-01T00:00:00.000Z' }], id: 2 } }], id: 1 }
  storageState.origins[0].indexedDB[0].stores[0].records.push({ key: 'older', valueEncoded })
  storageState.origins.push({ origin: baseURL, localStorage: [], sessionStorage: [{ name: 'tab', value: '7' }] })
  const page = await browser.newPage({ storageState })
  await page.goto(firstRecord('auth', 'users'))
  expect(await page.evaluate('Promise.all([found, sessionStorage.tab])')).toEqual(['ada', '7'])
  const { origins } = await page.context().storageState({ indexedDB: true, sessionStorage: true })
  expect(origins).toMatchObject([{ sessionStorage: [{ name: 'tab', value: '7' }] }])
  expect(origins[0]!.indexedDB![0]!.stores[0]!.records[1]).toEqual({
    key: 'older',
    valueEncoded: ['o', 'at', ['a', { d: '1970-01-01T00:00:00.000Z' }]],
  })
})

test('an origin that the page has left is saved, and the spec sees no more', async ({
  page,
  context,
  net,
  baseURL,
}) => {
  const [first, second] = [new URL(baseURL!).origin, new URL(baseURL!).origin.replace('127.0.0.1', 'localhost')]
  await page.goto(first + show('<script>localStorage.a = 1</script>'))
  await page.goto(second + show('<script>localStorage.b = 2</script>'))
  expect((await context.storageState()).origins).toEqual([
    { origin: first, localStorage: [{ name: 'a', value: '1' }] },
    { origin: second, localStorage: [{ name: 'b', value: '2' }] },
  ])
  expect(context.pages()).toEqual([page])
  await expect(net).not.toHaveRequest('**/.ridealong-storage')
})

test('what Playwright loads is loaded, and what cannot be restored is refused', async ({ browser }) => {
  for (const [name, kept] of Object.entries({ credentials: 'a', 'none-insecure': 'b' })) {
    const context = await browser.newContext({ storageState: pathOf(name) })
    expect(await context.cookies()).toMatchObject([{ name: kept }])
    await context.close()
  }
  const storageState = { cookies: [], credentials: [{ id: 'x' }] }
  expect(await failureOf(browser.newContext({ storageState }))).toMatch(
    /^InvalidOption: .*wrong at credentials\.0\.rpId/,
  )
})

test('a session cookie outlasts the last page of its context', async ({ page, context }) => {
  await page.goto(show('<script>document.cookie = "a=1"</script>'))
  await page.close()
  const next = await context.newPage()
  await next.goto(show('x'))
  expect(await next.evaluate('document.cookie')).toBe('a=1')
})
