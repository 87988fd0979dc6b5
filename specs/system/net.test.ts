import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { HAS_DESKTOP, startDesktop, startPersonalBrowser } from './harness/desktop.ts'
import { eventually, startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

let site: string
beforeAll(async () => void ({ url: site } = await startSites()))

test('planted secrets are in no file and no output, in any encoding', async () => {
  const secrets = {
    TYPED: 'typed pa$$/wörd"1',
    BEARER: 'b3arer-0123456789',
    COOKIE: 'c00kie0123456789abc',
    CSRF: 'csrf-9876543210',
    FIELD: 'refre5h-4455667788',
    OPTION: 'a word from the option',
  }
  const spec = `${IMPORTS}
    const { TYPED, BEARER, COOKIE, CSRF, FIELD, OPTION } = process.env
    test.beforeEach(async ({ page, net }) => {
      await page.goto('/traffic/page?html=<label>Password<input type=password>')
      await page.getByLabel('Password').fill(TYPED)
      await page.evaluate(async ({ all, BEARER, COOKIE, CSRF, FIELD }) => {
        document.cookie = 'sid=' + COOKIE
        await fetch('echo/named', { method: 'POST', headers: { authorization: 'Bearer ' + BEARER, 'x-csrf-token': CSRF }, body: JSON.stringify({ refresh_token: FIELD }) })
        const socket = new WebSocket('socket')
        await new Promise((resolve) => (socket.onopen = resolve))
        for (const value of all) {
          const base64 = btoa(String.fromCharCode(...new TextEncoder().encode('user:' + value)))
          await fetch('echo/' + encodeURIComponent(value) + '?' + new URLSearchParams({ q: value, b: base64 }), { method: 'POST', body: JSON.stringify({ note: value, base64 }) })
          socket.send(JSON.stringify({ note: value }))
          new EventSource('events?end&' + new URLSearchParams({ text: 'data: ' + value + '\\n\\n' })).onmessage = ({ target }) => target.close()
        }
      }, { all: [TYPED, BEARER, COOKIE, CSRF, FIELD, OPTION], BEARER, COOKIE, CSRF, FIELD })
      await expect(net).toHaveRequest({ headers: { cookie: 'sid=' + COOKIE }, body: { note: TYPED } })
      await expect(net).toHaveEvent({ data: OPTION })
    })
    test('prints and fails', async ({ net }) => {
      await net.saveHar('traffic.har')
      console.log(net.log(), net.messages(), JSON.stringify(net.events()))
      const brief = { timeout: 50 }
      await expect.soft(net).toHaveRequest({ url: '**/named', headers: { authorization: 'other', cookie: 'other' }, body: 'other' }, brief)
      await expect.soft(net).toHaveRequest({ url: '**/echo/*', query: { q: TYPED }, body: { note: expect.stringContaining(FIELD) } }, brief)
      await expect.soft(net).not.toHaveRequest('**/echo/*')
      await expect.soft(net).toHaveMessage({ data: { note: 1 } }, brief)
      await expect.soft(net).toHaveEvent({ data: 1 }, brief)
      await expect.soft(net).toMatchTraffic('GET /', brief)
      await expect(net).toMatchTraffic()
    })
    test('has a stub that throws', async ({ page, net }) => {
      await net.stub('**/faulty', () => Promise.reject(new Error('a fault in a stub, about ' + TYPED)))
      await page.evaluate(() => fetch('faulty').catch(String))
    })`
  const config = configWith(`{ browser: 'launch', baseURL: '${site}', secrets: [process.env.OPTION] }`)
  const project = createProject({ 'a.spec.ts': spec, 'vitest.config.ts': config }, { ...secrets, CI: '' })
  const { code, output } = await project.vitest()

  expect(code).toBe(1)
  for (const matcher of ['toHaveRequest', 'toHaveMessage', 'toHaveEvent', 'toMatchTraffic'])
    expect(output).toContain(`expect(net).${matcher}() was not met`)
  expect(output).toContain('a fault in a stub, about [redacted]')
  expect(project.read('traffic.har')).toContain('/echo/[redacted]?q=[redacted]&b=[redacted]')
  expect(project.read('a.spec.ts')).toContain('POST /traffic/echo/:id?b=:id&q=:id 200 x6')

  const files = readdirSync(project.folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === 'node_modules') return []
    return entry.isFile()
      ? [entry]
      : readdirSync(join(project.folder, entry.name), { recursive: true, withFileTypes: true })
  })
  const written = [
    output,
    ...files.filter((it) => it.isFile()).map((it) => readFileSync(join(it.parentPath, it.name), 'utf8')),
  ].join('\n')
  for (const value of Object.values(secrets)) {
    const base64 = Buffer.from(`user:${value}`).toString('base64').slice(8, 20)
    const forms = [
      value,
      value.slice(0, 10),
      encodeURIComponent(value),
      new URLSearchParams({ q: value }).toString(),
      JSON.stringify(value),
      base64,
    ]
    expect(forms.filter((form) => written.includes(form))).toEqual([])
  }
})

describe.runIf(HAS_DESKTOP)('in an everyday browser', () => {
  async function run(spec: string, askWhereToSave: boolean) {
    const desktop = await startDesktop()
    const browser = await startPersonalBrowser(
      desktop,
      site,
      { email: 'ada@shop.test', password: 'correct-horse-battery' },
      { askWhereToSave },
    )
    const project = createProject(
      {
        'a.spec.ts': IMPORTS + spec,
        'vitest.config.ts': configWith(`{ baseURL: '${site}' }`, '{ testTimeout: 60_000 }'),
      },
      desktop.env,
    )
    const { code, output } = await project.vitest()
    expect(code, output).toBe(0)
    await eventually(async () => expect((await desktop.windows()).map(({ id }) => id)).toEqual([browser.window]))
    await eventually(() => expect(readdirSync(browser.downloads)).toEqual([]))
    await browser.quit()
  }

  test('that asks where to save, exports arrive with no dialog and leave no file', () =>
    run(
      `test('exports', async ({ page, net }) => {
        await page.goto('/shop/orders')
        await page.getByRole('link', { name: 'Export as CSV' }).click()
        expect(await net.download()).toMatchObject({ name: 'orders.csv', bytes: Buffer.from('id,total,delivery\\n') })
        await expect(page).toHaveURL('/shop/orders')
        expect(net.log('**/orders.csv')).toMatchObject([{ status: 200, state: 'finished' }])
        await page.evaluate(() => Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob(['x'])), download: 'x.txt' }).click())
        expect((await net.download()).text()).toBe('x')
      })`,
      true,
    ))

  test("a form's attachment is posted once and then deleted, also if no test asks for it", () =>
    run(
      `const form = '/traffic/page?html=<form method=post action=report?key=once><button>Go'
      test('asks', async ({ page, net }) => {
        await page.goto(form)
        await page.getByRole('button').click()
        expect((await net.download()).text()).toBe('request 1')
      })
      test('does not', async ({ page }) => {
        await page.goto(form)
        await page.getByRole('button').click()
      })`,
      false,
    ))
})
