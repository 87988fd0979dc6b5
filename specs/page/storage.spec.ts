import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'ridealong'
import { failureOf, show } from './pages.ts'

test.for([1, 2])('test %i finds nothing that an earlier one stored', async (_, { page }) => {
  await page.goto(show('x'))
  const found = await page.evaluate(async () => {
    const before = [
      document.cookie,
      localStorage.length,
      sessionStorage.length,
      await indexedDB.databases(),
      await caches.keys(),
    ]
    document.cookie = 'a=1; max-age=1000'
    localStorage.a = sessionStorage.a = 1
    await new Promise((resolve) => (indexedDB.open('a').onsuccess = resolve))
    await caches.open('a')
    addEventListener('pagehide', () => (localStorage.late = document.cookie = 'late=1'))
    return before
  })
  expect(found).toEqual(['', 0, 0, [], []])
})

test('cookies are added, read and cleared', async ({ page, context, baseURL }) => {
  await context.addCookies([
    { name: 'a', value: '1', url: baseURL },
    { name: 'b', value: '2', domain: '127.0.0.1', path: '/pages', sameSite: 'Strict' },
  ])
  await page.goto(show('x'))
  expect(await page.evaluate(() => document.cookie)).toBe('b=2; a=1')
  await context.clearCookies({ name: 'a' })
  expect(await context.cookies()).toEqual([
    {
      name: 'b',
      value: '2',
      domain: '127.0.0.1',
      path: '/pages',
      expires: -1,
      httpOnly: false,
      secure: false,
      sameSite: 'Strict',
    },
  ])
})

test("a saved state is there for a page's first script, and only once", async ({
  page,
  context,
  browser,
  onTestFinished,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'ridealong-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const path = join(folder, 'state.json')
  await page.goto(show('<script>localStorage.theme = `"dark"`; document.cookie = "id=7"</script>'))
  await context.storageState({ path })
  expect(statSync(path).mode & 0o077).toBe(0)
  await context.close()

  const other = await browser.newPage({ storageState: path })
  await other.goto(show('<script>document.title = localStorage.theme + document.cookie</script>'))
  await expect(other).toHaveTitle('"dark"id=7')
  await other.evaluate(() => localStorage.clear())
  await other.reload()
  await expect(other).toHaveTitle('undefinedid=7')
  await other.context().close()

  writeFileSync(path, '{ "cookies": [{ "name": 1 }] }')
  expect(await failureOf(browser.newContext({ storageState: path }))).toMatch(
    /^InvalidOption: .*wrong at cookies\.0\.name/,
  )
})
