/** What specs do beside using one page: API calls, routes, a second user, and pages that a suite shares. */
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { configWith, createProject } from '../harness/project.ts'
import { BOARD_FRONT_END, startNoticeBoard } from './notice-board.ts'

const SPEC = `import { expect, request as clients, test } from 'ridealong'

const open = async (page) => {
  await page.goto('/boards/village')
  await expect(page.locator('#who')).toHaveText('Ada')
  return page
}
const pin = async (page, text) => {
  await page.getByLabel('Notice').fill(text)
  await page.getByRole('button', { name: 'Pin' }).click()
}

test('calls', async () => {
  const [api, text] = [await clients.newContext(), process.env.NOTICE ?? 'Sale ' + Date.now()]
  await api.delete('/api/all')
  await api.post('/api/notices', { data: { text } })
  expect(await (await api.get('/api/notices')).json()).toEqual([text])
})

test('routes', async ({ page, request }) => {
  await request.delete('/api/all')
  await page.request.post('/api/notices', { data: { text: 'Lost cat' } })
  await page.route('**/api/token?*', (route) => route.continue())
  await page.route('**/api/notices', async (route) => {
    if (route.request().method() === 'POST') return route.fulfill({ json: {} })
    await route.fulfill({ json: [...(await (await route.fetch()).json()), 'Found cat'] })
  })
  await pin(await open(page), 'Never sent')
  await expect((await open(page)).getByRole('listitem')).toHaveText(['Lost cat', 'Found cat'])
})

test('two users', async ({ page, browser }) => {
  const text = 'Choir ' + Date.now()
  const other = await open(await browser.newPage())
  await expect(other.getByRole('listitem')).toHaveCount(1)
  await pin(await open(page), text)
  await expect(other.getByText(text)).toBeVisible()
})

test('autosave', async ({ page }) => {
  await open(page)
  for (const text of process.env.HALTING ? ['Piano', 'Piano lessons'] : ['Piano lessons']) {
    await Promise.all([page.waitForResponse('**/api/draft'), page.getByLabel('Draft').fill(text)])
  }
  await expect((await open(page)).getByLabel('Draft')).toHaveValue('Piano lessons', { timeout: 1000 })
})

test('a page that gets further before it is left', async ({ page }) => {
  await open(page)
  if (process.env.HALTING) await page.evaluate(() => void fetch('/api/news').then(() => fetch('/api/unrecorded')))
  await (await open(page)).evaluate(() => fetch('/api/news'))
})

test.describe('a suite', () => {
  const text = 'Fair ' + Date.now()
  let shared
  test.beforeAll(async ({ browser, request }) => {
    await request.post('/api/notices', { data: { text } })
    shared = await open(await browser.newPage())
  })
  test('has a page', () => expect(shared.getByText(text)).toBeVisible())
  test('has data', async ({ page }) => expect((await open(page)).getByText(text)).toBeVisible())
})
`

let board: Awaited<ReturnType<typeof startNoticeBoard>>
let project: ReturnType<typeof createProject>

function archives() {
  const folder = join(project.folder, '__traffic__/board.spec.ts')
  return readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'))
}

beforeAll(async () => {
  board = await startNoticeBoard()
  const config = configWith(
    `{ timeout: 15_000, ...(process.env.BUILT ? { site: 'dist' } : { baseURL: '${board.url}' }) }`,
  )
  project = createProject({ 'board.spec.ts': SPEC, 'vitest.config.ts': config })
  const { code, output } = await project.vitest([], { RIDEALONG_REPLAY: 'record' })
  expect(code, output).toBe(0)
})

test('no archive holds a secret, in a frame or inside a token', () => {
  const all = archives().join()
  const claims = all.match(/eyJ[\w-]+/g)!.map((part) => Buffer.from(part, 'base64url').toString())
  expect(archives()).toHaveLength(6)
  for (const secret of board.state.secrets) expect(all + claims.join()).not.toContain(secret)
})

test('new times and ids change no archive, and a part of a suite does not replace the whole', async () => {
  const before = archives()
  const { code, output } = await project.vitest(['-t', 'calls|has a page'], { RIDEALONG_REPLAY: 'record' })
  expect(code, output).toBe(0)
  expect(output).toMatch(/kept \S+calls\S+, since at most times and ids have changed/)
  expect(output).toMatch(/kept \S+a-suite\S+, which also has "a suite > has data"/)
  expect(archives()).toEqual(before)
})

test('nothing but the front end comes from the server', async () => {
  const { calls } = board.state
  const { code, output } = await project.vitest([], { RIDEALONG_REPLAY: 'api', HALTING: '1' })
  expect(code, output).toBe(0)
  expect(output).toContain('7 passed')
  expect(board.state.calls).toBe(calls)
})

test('a call that has changed fails, and so does an autosave that loses text', async () => {
  cpSync(BOARD_FRONT_END, join(project.folder, 'dist'), { recursive: true })
  const script = project.read('dist/board.js')
  project.write('dist/board.js', script.replace("text: $('textarea').value", '$&.slice(0, 5)'))
  const env = { RIDEALONG_REPLAY: 'api', BUILT: '1', NOTICE: 'Closed' }
  const { output } = await project.vitest(['-t', 'calls|autosave'], env)
  expect(output).toContain('2 failed')
  expect(output).toMatch(/body\.text: recorded 'Sale \d+', now 'Closed'/)
  expect(output).toMatch(/"autosave" has left out a request that was recorded\n +PUT \S+draft with "Piano lessons"/)
})
