import { expect, mergeTests, test, type Page } from 'ridealong'

test.describe('a page from beforeAll', () => {
  test.describe.configure({ mode: 'serial' })
  test.use({ viewport: { width: 520, height: 400 } })
  let page: Page

  test.beforeAll(async ({ browser, baseURL }, info) => {
    info.setTimeout(90_000)
    expect(typeof baseURL).toBe('string')
    page = await browser.newPage()
    await page.goto('/input/')
  })
  test.afterAll(() => page.close())

  test("has its suite's options", async () => {
    expect(await page.evaluate(() => ((document.title = 'First'), innerWidth))).toBe(520)
  })

  test('is still there for the next test', () => expect(page).toHaveTitle('First'))
})

const log: string[] = []
const withAccount = test.extend<{ note: string }, { account: string }>({
  account: [
    async ({ browser, browserName }, use) => {
      const page = await browser.newPage()
      await use(await page.evaluate((name) => `ada on ${name}`, browserName))
      await page.close()
    },
    { scope: 'worker' },
  ],
  note: async ({ account }, use) => {
    log.push('up')
    await use(`for ${account}`)
    log.push('down')
  },
})
const withDrink = test.extend<{ drink: string }>({ drink: ['tea', { option: true }] })
const merged = mergeTests(withAccount, withDrink)

merged.describe('merged fixtures', () => {
  withDrink.use({ drink: 'coffee' })
  merged.beforeAll(({ note, drink }) => void log.push(`${drink} ${note}`))

  merged('reach a hook, which tears its own down', ({ account, drink }) => {
    expect([account, drink]).toEqual(['ada on chromium', 'coffee'])
    expect(log).toEqual(['up', 'coffee for ada on chromium', 'down'])
  })
})

test.describe('an option may come from the browser', () => {
  test.use({
    viewport: async ({ browser }, use) => {
      const page = await browser.newPage({ viewport: { width: 300, height: 300 } })
      await use({ width: 2 * (await page.evaluate(() => innerWidth)), height: 300 })
      await page.close()
    },
  })
  test('that it is for', ({ viewport }) => expect(viewport?.width).toBe(600))
})

test.describe('conditions', () => {
  const ran: string[] = []
  test.describe.configure({ mode: 'default' })

  test.describe('that do not hold', () => {
    test.skip(({ baseURL }) => !baseURL)
    test('skip nothing', () => void ran.push('has a baseURL'))
  })

  test.describe('that hold', () => {
    test.beforeEach(() => void ran.push('hook'))
    test('skip also what stands above them', () => void ran.push('above'))
    test.skip(({ viewport }) => viewport!.width > 100, 'too wide')
  })

  test.describe('that need no fixture', () => {
    test.beforeAll(() => void ran.push('beforeAll'))
    test('skip the hooks too', () => void ran.push('plain'))
    test.fixme(true)
  })

  test.describe('in beforeAll', () => {
    test.beforeAll(() => test.skip(true, 'no server'))
    test('skip the suite', () => void ran.push('no server'))
  })

  test('left only this', () => expect(ran).toEqual(['has a baseURL']))
})

test.describe('times', () => {
  test('are configured for tests above the call', ({}, info) => expect(info.timeout).toBe(41_000))
  test.describe('and for suites', () => {
    test.beforeEach(({}, info) => info.setTimeout(info.timeout + 1000))
    test('where a hook and the test can add to them', () => {
      test.slow()
      test.slow()
      expect(test.info().timeout).toBe(126_000)
    })
  })
  test.describe.configure({ timeout: 41_000 })
})

test(
  'a step can be skipped, or run out of time',
  { tag: '@steps', annotation: { type: 'issue' } },
  async ({}, info) => {
    expect([info.tags, info.annotations.map(({ type }) => type)]).toEqual([['@steps'], ['issue']])
    await test.step('skipped', (step) => {
      expect(step.titlePath.at(-1)).toBe('skipped')
      step.skip()
      throw new Error('went on')
    })
    await expect(test.step('endless', () => new Promise(() => {}), { timeout: 20 })).rejects.toThrow('20')
  },
)
