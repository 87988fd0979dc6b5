import { expect, test } from 'ridealong'
import { freePort } from '../../scripts/free-port.ts'
import { failureOf, show } from './pages.ts'

const titled = (title: string, more = '') => show(`<title>${title}</title><h1>${title}</h1>${more}`)
const hits = async (baseURL: string | undefined, count: string) =>
  (await fetch(`${baseURL}pages/hits?count=${count}`)).json()

test('a page begins blank, at the size of the viewport', async ({ page }) => {
  expect(page.url()).toBe('about:blank')
  expect(await page.evaluate(() => [innerWidth, innerHeight, document.body.innerHTML])).toEqual([1280, 720, ''])
  await expect(page).toHaveURL('about:blank')
  await page.setViewportSize({ width: 400, height: 640 })
  expect(await page.evaluate(() => [innerWidth, innerHeight])).toEqual([400, 640])
})

test('goto follows a redirect and gives the last answer', async ({ page, baseURL }) => {
  const end = show('<title>Gone</title>x', { status: 410 })
  const response = await page.goto(show('', { redirect: end }))
  expect([response?.status(), response?.ok(), response?.url()]).toEqual([410, false, new URL(end, baseURL).href])
  expect(page.url()).toBe(response?.url())
  expect(await page.title()).toBe('Gone')
})

test('goto waits for the load event, unless told otherwise', async ({ page }) => {
  await page.goto(show(`<img src="${show('', { delay: 150 })}">`))
  expect(await page.evaluate(() => document.readyState)).toBe('complete')
  await page.goto(show('<img src="/pages/never">'), { waitUntil: 'domcontentloaded' })
  expect(await page.evaluate(() => document.readyState)).toBe('interactive')
  await page.goto(titled('Next'))
  expect(await page.title()).toBe('Next')
})

test('goto follows a page that redirects by script while it loads', async ({ page }) => {
  await page.goto(show(`<script>location.replace(${JSON.stringify(titled('There'))})</script><img src="/pages/never">`))
  expect(await page.title()).toBe('There')
})

test('back and forward reach pages that were opened with no gesture', async ({ page }) => {
  await page.goto(titled('A'))
  await page.goto(titled('B'))
  expect(await page.goForward()).toBeNull()
  await page.goBack()
  expect(await page.title()).toBe('A')
  await page.goForward()
  expect(await page.title()).toBe('B')
})

test('back works within a single-page app', async ({ page }) => {
  await page.goto(show(`<button onclick="history.pushState(null, '', '/pages/show/next')">Next</button>`))
  const first = page.url()
  await page.getByRole('button').click()
  expect(page.url()).toMatch(/\/next$/)
  await page.goBack()
  expect(page.url()).toBe(first)
})

test('going to the same fragment twice returns both times', async ({ page }) => {
  for (const fragment of ['#x', '#x', '#y']) {
    await page.goto(titled('App') + fragment)
    expect(new URL(page.url()).hash).toBe(fragment)
  }
})

test('reload gives a new document', async ({ page }) => {
  await page.goto(titled('A'))
  await page.evaluate('window.mark = 1')
  expect((await page.reload())?.status()).toBe(200)
  expect(await page.evaluate('window.mark')).toBeUndefined()
})

test.for([
  ['a link', (to: string) => `<a href="${to}">Go</a>`],
  ['a form', (to: string) => `<form method="post" action="${to}"><button>Go</button></form>`],
  ['a script', (to: string) => `<button onclick="location.href = '${to}'">Go</button>`],
] as const)(
  'a click on %s returns when the slow page behind it has come, and is made once',
  async ([, markup], { page, baseURL }) => {
    const count = crypto.randomUUID()
    await page.goto(show(markup(show('<title>Slow</title><button>Go</button>', { delay: 200, count }))))
    await page.getByText('Go').click()
    expect(page.url()).toContain(count)
    await expect(page).toHaveTitle('Slow')
    expect(await hits(baseURL, count)).toBe(1)
  },
)

test('a click that leads to no content leaves the page as it is', async ({ page }) => {
  await page.goto(titled('Stay', `<a href="${show('', { status: 204 })}">Go</a>`))
  await page.getByRole('link').click()
  expect(await page.title()).toBe('Stay')
})

test('a step that is waiting survives navigations, also to another origin', async ({ page, baseURL }) => {
  const hop = (to: string) => show(`<script>setTimeout(() => (location.href = ${JSON.stringify(to)}), 50)</script>`)
  const last =
    baseURL!.replace('127.0.0.1', 'localhost') +
    show('<button onclick="this.append(this.value++)" value=1>At last </button>').slice(1)
  await page.goto(hop(hop(last)))
  await page.getByRole('button').click()
  await expect(page.getByRole('button')).toHaveText('At last 1')
})

test('waitForURL takes a glob, and returns when that page has loaded', async ({ page }) => {
  await page.goto(show(`<script>setTimeout(() => (location.href = '/pages/show/a/b'), 30)</script>`))
  await page.waitForURL('**/show/*/b')
  expect(await page.evaluate(() => document.readyState)).toBe('complete')
  expect(await failureOf(page.waitForURL('/elsewhere', { timeout: 20 }))).toMatch(
    /^Timeout: waited 20 ms for '\/elsewhere'\n.*show\/a\/b/,
  )
})

test('a URL that does not load fails with the cause, and the page can go on', async ({ page }) => {
  const url = `http://127.0.0.1:${await freePort()}/`
  expect(await failureOf(page.goto(url))).toMatch(
    /^NavigationFailed: could not load .*ERR_CONNECTION_REFUSED\n {2}Nothing listens there/,
  )
  expect(await failureOf(expect(page).toHaveURL(url, { timeout: 20 }))).toContain('That page did not load')
  expect(await failureOf(page.waitForURL(url))).toMatch(/^NavigationFailed/)
  expect(await failureOf(page.goto('/pages/never', { timeout: 100 }))).toMatch(
    /within 100 ms\n {2}The server has not answered/,
  )
  expect(await failureOf(page.goto('chrome://settings'))).toMatch(/^InvalidArgument/)
  await page.goto(titled('Fine'))
  expect(await page.title()).toBe('Fine')
})

test('a closed page says so', async ({ page }) => {
  const waiting = failureOf(page.getByText('never').click())
  await page.close()
  expect(page.isClosed()).toBe(true)
  expect(await waiting).toMatch(/^PageClosed/)
  expect(await failureOf(page.title())).toMatch(/^PageClosed/)
})

test.describe('with no baseURL', () => {
  test.override({ baseURL: undefined })

  test('a path is refused', async ({ page }) => {
    expect(await failureOf(page.goto('/cart'))).toMatch(/'\/cart' is not a whole URL\n.*baseURL/)
  })
})

test('a page that empties itself keeps its init scripts and its dialogs', async ({ page }) => {
  await page.addInitScript('window.init = 1')
  await page.goto('/pages/show')
  await page.evaluate(() => location.assign('about:blank'))
  await page.waitForURL('about:blank')
  page.on('dialog', (dialog) => dialog.accept('Tea'))
  await page.setContent('<button onclick="this.textContent = prompt() + init">Ask</button>')
  await page.getByRole('button').click()
  await expect(page.getByRole('button')).toHaveText('Tea1')
})

test('to a server, goto is a typed address and a link is not', async ({ page }) => {
  await page.goto('/pages/request')
  await expect(page.getByRole('status')).toHaveText('GET from none')
  await page.getByRole('link').click()
  await expect(page.getByRole('status')).toHaveText('GET from same-origin')
})

test('a form that posts to its own URL is waited for, and a reload sends it again', async ({ page, net }) => {
  await page.goto('/pages/request')
  await page.getByRole('button').click()
  expect(await page.getByRole('status').textContent()).toBe('POST from same-origin')
  await page.reload()
  await expect(net).toHaveRequest({ method: 'POST', url: '**/pages/request' }, { times: 2 })
})
