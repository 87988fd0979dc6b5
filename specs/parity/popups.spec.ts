import { expect, test, type Page } from 'ridealong'
import { elsewhere, PATIENT, served } from '../reach/pages.ts'

async function popupOf(page: Page, act: () => Promise<unknown>) {
  const [popup] = await Promise.all([page.waitForEvent('popup'), act()])
  return popup
}
const echoOf = async (page: Page) => JSON.parse(await page.locator('pre').innerText())
const click = (page: Page, name: string) => () => page.getByText(name, { exact: true }).click()

/** Shows that nothing has opened, without a wait: a window that is asked for afterwards is the first. */
async function expectNoPopup(page: Page) {
  const popup = await popupOf(page, () => page.evaluate(`void open('/reach/echo?last')`))
  await popup.waitForURL('**/echo?last')
  expect(page.context().pages()).toHaveLength(2)
}

// Only an attached browser has stand-ins. Playwright takes no notice of the option.
for (const popups of process.env.COVERED ? (['real', 'stand-in'] as const) : (['real'] as const)) {
  test.describe(`${popups} popups`, () => {
    test.use({ popups })

    test('a _blank link makes the request that Chrome would', async ({ page, baseURL }) => {
      await page.goto(
        served(
          `<a target=_blank href="${elsewhere(baseURL, '/reach/echo')}">Away</a><a target=_blank rel=noreferrer href=/reach/echo>Hidden</a>`,
        ),
      )
      const popup = await popupOf(page, click(page, 'Away'))
      expect(await echoOf(popup)).toMatchObject({ site: 'cross-site', referer: new URL('/', baseURL).href })
      expect(await popup.evaluate('[opener, name, innerWidth, innerHeight]')).toEqual([null, '', 1280, 720])
      expect(await popup.opener()).toBe(page)
      expect(await echoOf(await popupOf(page, click(page, 'Hidden')))).not.toHaveProperty('referer')
    })

    test('a sign-in window on another origin talks to its opener and closes itself', async ({ page, baseURL }) => {
      const provider = elsewhere(
        baseURL,
        served(`<button onclick="opener.postMessage({ at: new Date(0) }, '${baseURL}'); opener.postMessage('leak', 'http://other.test'); setTimeout(() => window.close(), 100)">Allow</button>
          <script>onmessage = (event) => (document.title = [name, event.data, event.source === opener]); opener.postMessage('ready', '*')</script>`),
      )
      await page.goto(
        served(`<button onclick="popup = window.open('${provider}', 'auth', 'width=500,height=400')">Sign in</button><script>
          heard = []
          onmessage = ({ data, origin, source }) => { heard.push([data, origin, source === popup]); source?.postMessage('hello', origin) }
        </script>`),
      )
      const popup = await popupOf(page, click(page, 'Sign in'))
      await expect(popup).toHaveTitle('auth,hello,true')
      expect(await popup.evaluate('[innerWidth, innerHeight]')).toEqual([500, 400])
      await expect(page.evaluate('popup.location.href')).rejects.toThrow('SecurityError')
      await popup.getByRole('button').click()
      await expect.poll(() => page.evaluate('popup.closed'), PATIENT).toBe(true)
      const { origin } = new URL(provider)
      expect(await page.evaluate('heard')).toEqual([
        ['ready', origin, true],
        [{ at: new Date(0) }, origin, true],
      ])
    })

    test('an opener steers a blank window, reads its URL once it is home, and is called back', async ({
      page,
      baseURL,
    }) => {
      await page.goto(
        served(`<script>sessionStorage.state = 's1'; app = { done: (state) => (document.title = state) }</script>`),
      )
      const popup = await popupOf(page, () => page.evaluate('void (popup = open())'))
      expect(popup.url()).toBe('about:blank')
      await popup.waitForLoadState()
      const home = new URL(served('<script>opener.app.done(sessionStorage.state)</script>'), baseURL).href
      await page.evaluate(
        `void (popup.location = '${elsewhere(baseURL, served(`<a href="${home}#code=7">Back</a>`))}')`,
      )
      await popup.getByRole('link').click()
      await expect(page).toHaveTitle('s1')
      await expect.poll(() => page.evaluate('popup.location.hash'), PATIENT).toBe('#code=7')
      await Promise.all([popup.waitForEvent('close'), page.evaluate('popup.close()')])
    })

    test('what a page writes into a blank window is shown, and runs', async ({ page, context }) => {
      context.on('dialog', (dialog) => dialog.accept('Paid'))
      await page.goto(served(''))
      const write = `{ const { document: paper } = open(); paper.write('<h1>Receipt</h1><button onclick="document.title = prompt()">Ask</button>'); paper.close() }`
      const popup = await popupOf(page, () => page.evaluate(write))
      await expect(popup.getByRole('heading')).toHaveText('Receipt')
      await popup.getByRole('button').click()
      await expect(popup).toHaveTitle('Paid')
    })

    test('a form posts into a new window, and its name is used again', async ({ page, context }) => {
      await page.goto(
        served(`<form action=/reach/echo method=post target=report enctype=multipart/form-data>
          <input name=action value=first><input type=file name=file><button name=go value=yes>Send</button></form>`),
      )
      await page
        .locator('[type=file]')
        .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('inside') })
      const popup = await popupOf(page, click(page, 'Send'))
      expect(await echoOf(popup)).toMatchObject({
        method: 'POST',
        site: 'same-origin',
        body: expect.stringMatching(/first.*a\.txt.*inside.*yes/s),
      })
      await page.locator('[name=action]').fill('second')
      await page.evaluate(() => document.forms[0]!.submit())
      await expect(popup.locator('pre')).toContainText('second')
      expect(context.pages()).toHaveLength(2)
    })

    test("the context's routes and init scripts hold from the first request, however the window is opened", async ({
      page,
      context,
    }) => {
      await context.addInitScript('window.early = "first"')
      await context.route('**/routed', (route) =>
        route.fulfill({ contentType: 'text/html', body: '<script>document.title = early</script>' }),
      )
      await page.goto(
        served(`<a href=/routed target=_blank>Link</a><button onclick="window.open('/routed')">Script</button>
          <button onclick="window.open().location = '/routed'">Steered</button><form action=/routed method=post target=_blank><button>Form</button></form>`),
      )
      for (const name of ['Link', 'Script', 'Form', 'Steered']) {
        const popup = await popupOf(page, click(page, name))
        await expect(popup, name).toHaveTitle('first')
        await popup.close()
      }
    })

    test('a sandbox allows windows and dialogs only if it says so', async ({ page, baseURL }) => {
      const inside = served(`<button onclick="this.textContent = confirm(); window.open('/reach/echo')">Try</button>`)
      const frame = (tokens: string) =>
        `<iframe sandbox="allow-scripts ${tokens}" src="${elsewhere(baseURL, inside)}"></iframe>`
      await page.goto(served(frame('allow-same-origin') + frame('allow-same-origin allow-popups allow-modals')))
      page.on('dialog', (dialog) => dialog.accept())
      const [strict, lax] = [0, 1].map((n) => page.locator('iframe').nth(n).contentFrame().getByRole('button'))
      await strict!.click()
      await expect(strict!).toHaveText('false')
      await popupOf(page, () => lax!.click())
      await expect(lax!).toHaveText('true')
      expect(page.context().pages()).toHaveLength(2)
    })

    test('a form that `form-action` forbids reaches no server', async ({ page, context, baseURL }) => {
      const form = (action: string, name: string) =>
        `<form target=_blank action="${action}"><button>${name}</button></form>`
      const asked: string[] = []
      context.on('response', (response) => asked.push(response.url()))
      const forms = form(elsewhere(baseURL, '/reach/echo'), 'Away') + form('/reach/echo', 'Home')
      await page.goto(served(forms, { 'content-security-policy': "form-action 'self'" }))
      await click(page, 'Away')()
      await click(page, 'Home')()
      const echoes = () =>
        context
          .pages()
          .map((each) => each.url())
          .filter((url) => url.endsWith('/echo?'))
      await expect.poll(echoes, PATIENT).toEqual([new URL('/reach/echo?', baseURL).href])
      // Chrome itself leaves an empty window behind.
      const shown = context.pages().map((each) => each.url())
      expect([...asked, ...shown].filter((url) => url.startsWith('http://localhost'))).toEqual([])
    })

    test('nothing opens without a click, or 6 s after one', async ({ page }) => {
      test.skip(process.env.PARITY_BROWSER !== undefined, "Playwright turns Chrome's popup blocker off")
      const late = `document.title = 'opened: ' + (window.open('/reach/echo', 'late') !== null); document.links[0].click()`
      await page.goto(
        served(
          `<a href=/reach/echo target=_blank></a><button onclick="document.title = ''; setTimeout(() => { ${late} }, 6000)">Later</button><script>${late}</script>`,
        ),
      )
      await expect(page).toHaveTitle('opened: false')
      await click(page, 'Later')()
      await expect(page).toHaveTitle('opened: false', PATIENT)
      await expectNoPopup(page)
    })

    if (popups === 'stand-in') return

    test("an opener reads its popup's globals, and a portal's button there works", async ({ page }) => {
      await page.goto('/portal/')
      const popup = await popupOf(page, click(page, 'Pop out'))
      await popup.getByRole('button', { name: 'Add' }).click()
      await expect(page.getByRole('heading')).toHaveText('Count: 1')
      await expect(popup.getByRole('button')).toHaveText('Add to 1')
      expect(await page.evaluate(() => (window.open('') as typeof window).Math.max(1, 2))).toBe(2)
    })

    test('a sign-in window relays through a frame of its opener, with a port', async ({ page, baseURL }) => {
      const relay = elsewhere(baseURL, served(`<script>finish = (token) => parent.postMessage(token, '*')</script>`))
      const provider = elsewhere(
        baseURL,
        served(
          `<script>onmessage = ({ ports }) => ports[0].postMessage(document.referrer); opener.frames[0].finish('t1')</script>`,
        ),
      )
      await page.goto(
        served(`<iframe src="${relay}"></iframe><button onclick="popup = window.open('${provider}')">Sign in</button><script>
          onmessage = ({ data }) => { const { port1, port2 } = new MessageChannel(); port1.onmessage = (reply) => (document.title = data + ' ' + reply.data); popup.postMessage('', '*', [port2]) }
        </script>`),
      )
      await click(page, 'Sign in')()
      await expect(page).toHaveTitle(`t1 ${new URL('/', baseURL).href}`, PATIENT)
    })
  })
}
