import { expect, test } from 'ridealong'
import { describe } from 'vitest'
import { elsewhere, PATIENT, served, STRICT } from './pages.ts'

const REPORT = '<script nonce=n>document.title = window.order</script>'

test("init scripts run in order before the page's own, under a strict policy, and in their page only", async ({
  page,
  context,
}) => {
  const errors: string[] = []
  page.on('pageerror', (error) => errors.push(error.message))
  await page.addInitScript((label) => void (window as any).order.push(label), 'page')
  await context.addInitScript({ content: 'window.order = ["context"]; throw new Error("first") // end' })
  await page.goto(served(REPORT, STRICT))
  await expect(page).toHaveTitle('context,page')
  await expect.poll(() => errors, PATIENT).toEqual(['first'])
  const other = await context.newPage()
  await other.goto(served(REPORT))
  await expect(other).toHaveTitle('context')
})

test('a bad init script is refused when it is added', async ({ page }) => {
  await expect(page.addInitScript('let = = 1')).rejects.toThrow('not valid JavaScript')
  await expect(page.addInitScript({ path: 'no/such.js' })).rejects.toThrow('could not read no/such.js')
})

test('exposed functions answer in the present document, in later ones and in frames', async ({
  page,
  context,
  baseURL,
}) => {
  await page.goto(served(''))
  await page.exposeFunction('later', (date: Date) => new Date(date.getTime() + 1))
  await page.exposeFunction('fail', () => Promise.reject(new Error('no')))
  await context.exposeBinding('who', ({ frame }) => frame.name())
  expect(await page.evaluate('later(new Date(1))')).toEqual(new Date(2))
  await expect(page.evaluate('fail()')).rejects.toThrow('Error: no')
  await expect(page.exposeFunction('who', () => 1)).rejects.toThrow('exposed already')
  await page.goto(served(`<iframe name=inner src="${elsewhere(baseURL, served(''))}"></iframe>`, STRICT))
  expect(await page.frame('inner')!.evaluate('who()')).toBe('inner')
})

describe('with allowOrigins', () => {
  test.override({ allowOrigins: ['127.0.0.1:*'] })

  test('a frame of another origin cannot call an exposed function', async ({ page, baseURL }) => {
    await page.exposeFunction('secret', () => 'told')
    const heard = page.waitForEvent('console')
    await page.goto(
      served(
        `<iframe src="${elsewhere(baseURL, served('<script>secret().then(console.log, (e) => console.log(e.message))</script>'))}"></iframe>`,
      ),
    )
    expect((await heard).text()).toContain('is not in allowOrigins')
  })
})

test('script and style tags take effect, or say why not', async ({ page }) => {
  await page.goto(served('<p>Text</p>'))
  await page.addStyleTag({ content: 'p { color: rgb(1, 2, 3) }' })
  await page.addStyleTag({ url: 'data:text/css,p{margin:7px}' })
  await page.addScriptTag({ content: 'const a = 1' })
  await page.addScriptTag({ url: 'data:text/javascript,const b = 2' })
  expect(
    await page.evaluate(
      `const { color, margin } = getComputedStyle(document.querySelector('p')); [color, margin, a + b]`,
    ),
  ).toEqual(['rgb(1, 2, 3)', '7px', 3])
  await expect(page.addScriptTag({ url: '/missing.js' })).rejects.toThrow('Could not load /missing.js')
  await page.goto(served('', { 'content-security-policy': "default-src 'none'" }))
  await expect(page.addScriptTag({ content: '1' })).rejects.toThrow('Content Security Policy')
  await expect(page.addStyleTag({ content: 'p {}' })).rejects.toThrow('Content Security Policy')
})

test('a strict policy with Trusted Types holds for the page, and stops no step', async ({ page }) => {
  const messages: string[] = []
  page.on('console', (message) => messages.push(message.text()))
  await page.goto(served('<input aria-label=Name><div contenteditable role=note></div><button>Go</button>', STRICT))
  await page.getByLabel('Name').fill('Ada')
  await page.getByRole('note').fill('Bo')
  await page.getByRole('button').click()
  expect(await page.getByRole('note').evaluate((note) => note.textContent)).toBe('Bo')
  expect(messages).toEqual([])
  await expect(page.evaluate(() => (document.body.innerHTML = 'x'))).rejects.toThrow('TrustedHTML')
})

test('a document from a service worker has the hooks before its first script, in a new page too', async ({
  page,
  context,
}) => {
  await page.goto(served(''))
  await page.evaluate(
    `navigator.serviceWorker.register('/reach/worker.js').then(() => navigator.serviceWorker.ready).then(() => 1)`,
  )
  await context.addInitScript('window.early = "init"')
  context.on('dialog', (dialog) => dialog.accept('dialog'))
  const html = '<script>document.title = [early, prompt(), `name:${name}`]</script>'
  for (const each of [page, await context.newPage()]) {
    await each.goto(`/reach/absent?served=${encodeURIComponent(html)}`)
    await expect(each).toHaveTitle('init,dialog,name:')
  }
})
