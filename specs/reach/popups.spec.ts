import { readFile } from 'node:fs/promises'
import { expect, test, type Page } from 'ridealong'
import { describe } from 'vitest'
import { elsewhere, served, STRICT } from './pages.ts'

async function popupOf(page: Page, act: () => Promise<unknown>) {
  const [popup] = await Promise.all([page.waitForEvent('popup'), act()])
  return popup
}
const echoOf = async (page: Page) => JSON.parse(await page.locator('pre').innerText())

test('a _blank link opens a page, with the request that Chrome would make', async ({ page, context, baseURL }) => {
  await page.goto(served(`<a target=_blank href="${elsewhere(baseURL, '/reach/echo')}">Away</a>`, STRICT))
  const announced = context.waitForEvent('page')
  const popup = await popupOf(page, () => page.getByRole('link').click())
  expect(popup.url()).toBe(elsewhere(baseURL, '/reach/echo'))
  expect(await echoOf(popup)).toMatchObject({ site: 'cross-site', referer: baseURL })
  expect(await popup.evaluate('opener')).toBeNull()
  expect([await announced, await popup.opener(), context.pages().length]).toEqual([popup, page, 2])
})

test('what a page writes into a blank window is shown there', async ({ page }) => {
  await page.goto(served(''))
  const write = `const { document: paper } = open(); paper.write('<h1>Receipt</h1><script>print(); document.title = origin</script>'); paper.close()`
  const popup = await popupOf(page, () => page.evaluate(write))
  await expect(popup.getByRole('heading')).toHaveText('Receipt')
  await expect(popup).toHaveTitle(new URL(page.url()).origin)
})

const LINK = '<a href=/reach/echo target=_blank>Go</a>'
const PLAIN = '<a href=/reach/echo>Go</a>'
const ways: [string, string, (page: Page) => Promise<unknown>][] = [
  ['a modifier', PLAIN, (page) => page.getByText('Go').click({ modifiers: ['ControlOrMeta'] })],
  ['the middle button', PLAIN, (page) => page.getByText('Go').click({ button: 'middle' })],
  ['Enter', `<base target=_blank>${PLAIN}`, (page) => page.getByText('Go').press('Enter')],
  ['a click that is stopped', `<p onclick="event.stopPropagation()">${LINK}`, (page) => page.getByText('Go').click()],
  [
    'a link in a closed shadow root',
    `<p id=host></p><script>host.attachShadow({ mode: 'closed' }).innerHTML = '${LINK}'</script>`,
    (page) => page.getByText('Go').click(),
  ],
  [
    'a link that is in no document',
    '',
    (page) =>
      page.evaluate(`Object.assign(document.createElement('a'), { href: '/reach/echo', target: '_blank' }).click()`),
  ],
]

test.for(ways)('%s opens one new page, and leaves the first', async ([, html, act], { page, context }) => {
  await page.goto(served(html))
  const before = page.url()
  const popup = await popupOf(page, () => act(page))
  expect(await echoOf(popup)).toMatchObject({ referer: before })
  expect(await popup.evaluate(`matchMedia('(display-mode: browser)').matches`)).toBe(false)
  expect([page.url(), context.pages().length]).toEqual([before, 2])
})

test('a cancelled link, and one that names an iframe, open nothing', async ({ page, context }) => {
  await page.goto(
    served(`<a href=/a target=_blank onclick="event.stopPropagation(); event.preventDefault()">One</a>
      <a href=/b target=_blank onclick="return false">Two</a><a href=/reach/echo target=inner>Three</a><iframe name=inner></iframe>`),
  )
  for (const name of ['One', 'Two', 'Three']) await page.getByRole('link', { name }).click()
  await expect(page.frameLocator('iframe').locator('pre')).toBeVisible()
  const popup = await popupOf(page, () => page.evaluate(`void open('/reach/echo')`))
  expect(context.pages()).toEqual([page, popup])
})

test("a popup has its context's init scripts and dialog listeners from its first script on", async ({
  page,
  context,
}) => {
  await context.addInitScript('window.early = 1')
  context.on('dialog', (dialog) => dialog.accept('2'))
  await page.goto(served(''))
  const popup = await popupOf(page, () =>
    page.evaluate((url) => void open(url), served('<script>document.title = early + prompt()</script>')),
  )
  await expect(popup).toHaveTitle('12')
})

test('a tab that the browser itself opens, past the hooks, is adopted', async ({ page }) => {
  await page.goto(served('<p id=host><template shadowrootmode=closed>' + LINK + '</template></p>'))
  const popup = await popupOf(page, () => page.getByText('Go').click({ input: 'debugger' }))
  expect(await echoOf(popup)).toMatchObject({ method: 'GET' })
})

test('a file that a new window is opened for is a download of its opener', async ({ page }) => {
  await page.goto(served('<a href=/traffic/report target=_blank>Export</a>'))
  const openBlob = `const url = URL.createObjectURL(new Blob(['a,b'], { type: 'text/csv' })); open(url); URL.revokeObjectURL(url)`
  for (const [act, text] of [
    [() => page.getByRole('link').click(), 'request'],
    [() => page.evaluate(openBlob), 'a,b'],
  ] as const) {
    const [download] = await Promise.all([page.waitForEvent('download'), act()])
    expect(await readFile(await download.path(), 'utf8')).toContain(text)
  }
})

test('a blob is shown though its URL is revoked at once, and a stub answers a first request', async ({
  page,
  context,
}) => {
  await page.goto(served(''))
  const openBlob = `const url = URL.createObjectURL(new Blob(['<h1>Blob'], { type: 'text/html' })); open(url); URL.revokeObjectURL(url)`
  await expect((await popupOf(page, () => page.evaluate(openBlob))).getByRole('heading')).toHaveText('Blob')
  await context.route('**/reach/echo', (route) => route.fulfill({ contentType: 'text/html', body: '<h1>Stub' }))
  await expect((await popupOf(page, () => page.evaluate(`void open('/reach/echo')`))).getByRole('heading')).toHaveText(
    'Stub',
  )
})

test.for([
  ['same-origin', 'unsafe-none', true],
  ['unsafe-none', 'same-origin', true],
  ['same-origin-allow-popups', 'unsafe-none', false],
] as const)('opener policies of %s and %s cut the line: %s', async ([own, other, isCut], { page, baseURL }) => {
  const policy = (value: string) => ({ 'cross-origin-opener-policy': value })
  await page.goto(served('', policy(own)))
  const url = elsewhere(baseURL, served('', policy(other)))
  const popup = await popupOf(page, () => page.evaluate(`void (popup = open('${url}'))`))
  expect([await popup.evaluate('opener === null'), await page.evaluate('popup.closed')]).toEqual([isCut, isCut])
})

describe('allowOrigins', () => {
  test.override({ allowOrigins: ['127.0.0.1:*'] })

  test('holds in a popup, after its redirect too', async ({ page, baseURL }) => {
    await page.goto(served(`<a target=_blank href="/reach/redirect?to=${elsewhere(baseURL, '/reach/echo')}">Go</a>`))
    const popup = await popupOf(page, () => page.getByText('Go').click())
    await expect(popup.locator('pre').click()).rejects.toMatchObject({ code: 'OriginNotAllowed' })
  })
})
