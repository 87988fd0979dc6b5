import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { devices, expect, test } from 'ridealong'
import { elsewhere, served } from '../reach/pages.ts'

test('a wrong option is named with what it takes, and no secret is repeated', async ({ browser, page, context }) => {
  for (const [options, message] of [
    [{ timezoneId: 'Mars/Olympus' }, '`timezoneId` takes a time zone, such as \'Europe/Berlin\', not "Mars/Olympus"'],
    [{ locale: 'de_DE' }, 'a language tag'],
    [{ permissions: ['geolocaton'] }, 'a list of accelerometer'],
    [
      { httpCredentials: { username: 'ada', pasword: 'hunter2' } },
      /as strings, and perhaps an origin such as '[^']*'$/,
    ],
    [{ extraHTTPHeaders: { 'x-a': 'one\r\ntwo' } }, 'one line of text'],
    [{ colourScheme: 'dark' }, 'Did you mean `colorScheme`?'],
  ] as const)
    await expect(browser.newContext(options as never)).rejects.toThrow(message)
  await expect(page.emulateMedia({ media: 'paper' } as never)).rejects.toThrow("'screen', 'print' or null")
  await expect(page.emulateMedia('print' as never)).rejects.toThrow('takes an object of options')
  await expect(context.setOffline(undefined as never)).rejects.toThrow('true or false')
  await expect(page.pdf({ width: '3 cubits' })).rejects.toThrow('px, in, cm or mm')
  expect(() => ({ ...devices['Pixl 7'] })).toThrow('Did you mean `Pixel 7`?')
})

test.describe('without the debugger', () => {
  test.use({ allowDebugger: false })

  test('what needs it is refused by name', async ({ browser, page, context }) => {
    await expect(browser.newContext({ locale: 'de' })).rejects.toThrow('`locale` needs the debugger')
    await expect(page.emulateMedia({ colorScheme: 'dark' })).rejects.toThrow('`colorScheme` needs the debugger')
    await expect(context.setOffline(true)).rejects.toThrow('`offline` needs the debugger')
    await expect(page.pdf()).rejects.toThrow('page.pdf() needs the debugger')
    await expect(context.newCDPSession(page)).rejects.toThrow('newCDPSession() needs the debugger')
    await context.setOffline(false)
  })
})

test.describe('a popup', () => {
  test.use({ timezoneId: 'Asia/Tokyo' })

  test('keeps its time zone when the page whose process it shares has closed', async ({ page }) => {
    await page.goto(served(''))
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.evaluate('void open(location.href)')])
    await page.close()
    await expect.poll(() => popup.evaluate('new Date(0).getHours()'), { timeout: 10_000 }).toBe(9)
  })
})

test.describe('credentials for one origin', () => {
  test.use({ httpCredentials: { username: 'ada', password: 'sésame-ouvre-toi', origin: 'http://localhost:1' } })

  test('go to no other', async ({ page }) => expect((await page.goto('/emulation/guarded'))?.status()).toBe(401))
})

test('a certificate and a permission are accepted for one context, and not for the next', async ({ browser }) => {
  const pem = execFileSync('openssl', 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout -'.split(' '), {
    stdio: 'pipe',
  })
  const server = createServer({ key: pem, cert: pem }, (_request, response) => response.end('Secure')).listen(
    0,
    '127.0.0.1',
  )
  await once(server, 'listening')
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}/`
  const permission = `navigator.permissions.query({ name: 'geolocation' }).then(({ state }) => state)`
  try {
    const lax = await browser.newPage({ ignoreHTTPSErrors: true, permissions: ['geolocation'] })
    expect([(await lax.goto(url))?.status(), await lax.evaluate(permission)]).toEqual([200, 'granted'])
    await lax.context().close()
    const strict = await browser.newPage()
    expect(await strict.evaluate(permission)).toBe('prompt')
    await expect(strict.goto(url)).rejects.toThrow('ERR_CERT')
  } finally {
    server.close().closeAllConnections()
  }
})

test('offline reaches a service worker', async ({ page, context }) => {
  await page.goto('/emulation/headers')
  await page.evaluate(
    `navigator.serviceWorker.register('worker.js'); new Promise((done) => (navigator.serviceWorker.oncontrollerchange = () => done()))`,
  )
  const loads = () =>
    page.evaluate(() =>
      fetch('headers').then(
        () => true,
        () => false,
      ),
    )
  expect(await loads()).toBe(true)
  await context.setOffline(true)
  expect(await loads()).toBe(false)
})

test.describe('a CDP session with allowOrigins', () => {
  test.use({ allowOrigins: ['127.0.0.1:*'] })

  test('reaches no other origin', async ({ page, context, baseURL }) => {
    await page.goto(served(''))
    const cdp = await context.newCDPSession(page)
    const evaluate = () => cdp.send('Runtime.evaluate', { expression: '1' })
    const away = elsewhere(baseURL, served('<script>console.log("private")</script>'))
    const heard: unknown[] = []
    cdp.on('Runtime.consoleAPICalled', ({ args }) => heard.push(args[0].value))
    await cdp.send('Runtime.enable')
    await cdp.send('Runtime.evaluate', { expression: 'console.log("public")' })
    for (const method of ['Network.getAllCookies', 'Storage.getCookies', 'Page.addScriptToEvaluateOnNewDocument'])
      await expect(cdp.send(method)).rejects.toThrow('`allowOrigins`')
    await expect(cdp.send('Fetch.enable')).rejects.toThrow('page.route()')
    await expect(cdp.send('Page.navigate', { url: away })).rejects.toMatchObject({ code: 'OriginNotAllowed' })
    await page.evaluate((url) => void (location.href = url), away)
    await page.waitForURL(away)
    await expect(evaluate()).rejects.toMatchObject({ code: 'OriginNotAllowed' })
    await cdp.send('Emulation.setCPUThrottlingRate', { rate: 1 })
    await page.goto(served(''))
    await evaluate()
    expect(heard).toEqual(['public'])
  })
})
