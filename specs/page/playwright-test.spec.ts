import { readFileSync } from 'node:fs'
import { expect, test } from 'ridealong'

test.describe.serial('the names on test', () => {
  const ran: string[] = []
  test.describe.configure({ mode: 'serial', retries: 2, timeout: 12_345 })
  test.use({ viewport: { width: 500, height: 400 } })

  test('take settings', ({ task, viewport, browserName }) => {
    test.skip(browserName === 'webkit', 'not there')
    ran.push('settings')
    expect([task.retry, task.timeout, viewport.width]).toEqual([2, 12_345, 500])
  })

  const extended = test.extend<{ word: string }>({ word: ['tea', { option: true }] })

  extended('are there when it is extended', async ({ word }) => {
    expect(await extended.step('a group', () => word)).toBe('tea')
  })

  test.afterAll(() => expect(ran).toEqual(['settings']))
})

test.describe('test.use', () => {
  const use =
    (options: object, api: any = test) =>
    () =>
      api.use(options)
  // These ask for what holds anyway.
  use({ acceptDownloads: true, isMobile: false, permissions: ['clipboard-read'] })()
  const own = test.extend<{ locale: string }>({ locale: 'en' })
  own.use({ locale: 'de' })

  test('refuses an option that would have no effect', () => {
    expect(use({ clientCertificates: [{}] })).toThrow(/Playwright's option `clientCertificates`\n.*Attach to a browser/)
    expect(use({ viewprot: { width: 500, height: 400 } })).toThrow('Did you mean `viewport`?')
  })

  own("sets a fixture of the spec's own, whatever its name", ({ locale }) => expect(locale).toBe('de'))
})

test.describe('testInfo', { tag: '@info' }, () => {
  const seen: string[] = []
  const titled = test.extend<{ title: string }>({ title: ({}, use, info) => use(info.title) })
  test.beforeAll('a hook may have a title', () => void seen.push('all'))
  test.afterEach('notes the outcome', ({}, { retry, status, expectedStatus }) => {
    seen.push(`${retry} ${status} ${expectedStatus}`)
  })

  titled('reaches tests and fixtures', { tag: ['@a', '@b'] }, ({ title }, info) => {
    expect(title).toBe('reaches tests and fixtures @a @b')
    expect(info.titlePath).toEqual(['specs/page/playwright-test.spec.ts', 'testInfo @info', title])
    expect([test.info().title, info.project.name]).toEqual([title, 'specs'])
  })

  test('has a folder for files, in which attached text is redacted', async ({}, info) => {
    await info.attach('../request.txt', { body: 'Authorization: Bearer 7c1e9b2a44d0f3e85a6b' })
    expect(readFileSync(info.outputPath('request.txt'), 'utf8')).toBe('Authorization: [redacted]')
    expect(() => info.outputPath('../other.txt')).toThrow("stays inside the test's folder")
  })

  test('can expect a failure', () => {
    test.fail(false)
    expect(test.info().expectedStatus).toBe('passed')
    test.fail(({ browserName }) => browserName === 'chromium', 'a known fault')
    expect.unreachable()
  })

  test.afterAll(() => expect(seen).toEqual(['all', '0 passed passed', '0 passed passed', '0 failed failed']))
})

test('expect.extend gives an expect with the matcher', () => {
  const own: any = expect.extend({
    toBeTea: (drink) => ({ pass: drink === 'tea', message: () => `${drink} is no tea` }),
  })
  own('tea').toBeTea()
  expect(() => own('milk').toBeTea()).toThrow('milk is no tea')
})

test.concurrent('a concurrent test has its own testInfo', ({}, { title }) => expect(title).toContain('concurrent'))

test.extend({ rows: [{ option: 'Red' }, { option: 'Blue' }] })(
  'a list of two is no fixture with settings',
  ({ rows }) => {
    expect(rows).toHaveLength(2)
  },
)

const withPageObject = test.extend({ permissions: ({ page }, use) => use(page.getByRole('table')) })

withPageObject('a page object may have the name of an option', async ({ page, permissions }) => {
  await page.setContent('<table><tr><td>Admin</table>')
  await expect(permissions).toHaveText('Admin')
})
