import { expect, test, type ConsoleMessage } from 'ridealong'
import { elsewhere, PATIENT, served, STRICT } from './pages.ts'

test('console calls arrive in order from the first script on, with their place', async ({ page }) => {
  const messages: ConsoleMessage[] = []
  page.on('console', (message) => messages.push(message))
  await page.goto(served(`<script>\nconsole.log('first', 1, { a: 1, b: { c: 2 } }, [1, 'x'], null)</script>`))
  await page.evaluate(() => {
    console.warn('careful')
    console.assert(true, 'silent')
    console.assert(false, 'broken')
  })
  expect(messages.map((message) => `${message.type()}: ${message.text()}`)).toEqual([
    'log: first 1 {a: 1, b: Object} [1, x] null',
    'warning: careful',
    'assert: broken',
  ])
  expect(await messages[0]!.args()[2]!.jsonValue()).toEqual({ a: 1, b: { c: 2 } })
  expect(messages[0]!.location()).toMatchObject({ url: page.url(), lineNumber: 1, columnNumber: 8 })
})

test('logging runs no getter, and survives cycles, huge values and hostile proxies', async ({ page }) => {
  const texts: string[] = []
  page.on('console', (message) => texts.push(message.text().slice(0, 20)))
  const reads = await page.evaluate(`
    let reads = 0
    const loop = { get costly() { return ++reads } }
    loop.self = loop
    const { proxy, revoke } = Proxy.revocable({}, {})
    revoke()
    console.log(loop); console.log(Array(1e6).fill(0)); console.log('gone', proxy)
    reads`)
  expect([reads, texts]).toEqual([0, ['{costly: undefined, ', '[0, 0, 0, 0, 0, 0, 0', 'gone object']])
})

test('uncaught errors and rejections are page errors, unless the page handles them', async ({ page, context }) => {
  const errors: Error[] = []
  page.on('pageerror', (error) => errors.push(error))
  const last = context.waitForEvent('weberror', (error) => error.error().message === 'plain')
  await page.goto(
    served(`<script>onerror = (message) => message.includes('handled')</script>
      <script>throw new Error('handled')</script>
      <script>function boom() { throw new TypeError('boom') } boom()</script>
      <script>Promise.reject('plain')</script>`),
  )
  expect((await last).page()).toBe(page)
  expect(errors.map(({ name, message }) => [name, message])).toEqual([
    ['TypeError', 'boom'],
    ['', 'plain'],
  ])
  expect(errors[0]!.stack).toContain('at boom')
})

test('frames, failed resources and policy violations are heard too', async ({ page, baseURL }) => {
  const texts: string[] = []
  page.on('console', (message) => texts.push(message.text()))
  const frame = elsewhere(baseURL, served(`<script>console.log('framed')</script><img src=/missing.png>`))
  await page.goto(served(`<script>refused()</script><iframe src="${frame}"></iframe>`, STRICT))
  await expect
    .poll(() => texts.toSorted(), PATIENT)
    .toEqual([
      'Failed to load resource: the server responded with a status of 404 (Not Found)',
      'Refused inline: it violates the Content Security Policy directive script-src-elem',
      'framed',
    ])
})

test('a secret in a logged object is not printed', async ({ page }) => {
  const logged = page.waitForEvent('console')
  await page.evaluate(() => console.error('login failed', { password: ['plum', 4417].join('-') }))
  const text = (await logged).text()
  const printed = await expect(page).toHaveTitle(text, { timeout: 1 }).catch(String)
  expect([text, printed]).toEqual([expect.stringContaining('4417'), expect.stringContaining('{password: [redacted]}')])
})
