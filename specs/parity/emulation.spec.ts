import { devices, expect, test, type Page } from 'ridealong'
import { elsewhere, served, STRICT } from '../reach/pages.ts'

const headersOf = async (page: Page) => (await page.goto('/emulation/headers'), JSON.parse(await page.innerText('pre')))
const matches = (page: Page, query: string) => page.evaluate((text) => matchMedia(text).matches, query)

test.describe('a place', () => {
  test.use({
    locale: 'de-DE',
    timezoneId: 'Asia/Tokyo',
    userAgent: 'Teapot/1.0',
    extraHTTPHeaders: { 'x-tenant': 'acme' },
  })
  const WHERE = `[navigator.language, new Date(0).getHours(), (1234.5).toLocaleString(), navigator.userAgent].join(' ')`
  const TOKYO = 'de-DE 9 1.234,5 Teapot/1.0'

  test('holds from the first script of a page, a foreign frame and a worker', async ({ page, baseURL }) => {
    const shown = served(`<body><script>document.body.append(${WHERE})</script>`)
    await page.goto(
      served(`<script>document.title = ${WHERE}</script><iframe src="${elsewhere(baseURL, shown)}"></iframe>`),
    )
    await expect(page).toHaveTitle(TOKYO)
    await expect(page.frameLocator('iframe').locator('body')).toHaveText(TOKYO)
    const inWorker = `new Promise((resolve) => (new Worker(URL.createObjectURL(new Blob([\`postMessage(${WHERE})\`]))).onmessage = ({ data }) => resolve(data)))`
    expect(await page.evaluate(inWorker)).toContain('9 1.234,5 Teapot/1.0')
    expect(await headersOf(page)).toMatchObject({
      'accept-language': 'de-DE',
      'user-agent': 'Teapot/1.0',
      'x-tenant': 'acme',
    })
  })

  test('holds in a popup from its first request', async ({ page, context }) => {
    await page.goto(served('<button onclick="window.open(\'/emulation/headers\')">Open</button>'))
    const [popup] = await Promise.all([context.waitForEvent('page'), page.getByRole('button').click()])
    await expect(popup.locator('pre')).toContainText('"user-agent":"Teapot/1.0"')
    expect(await popup.evaluate(WHERE)).toBe(TOKYO)
  })
})

test('the next test has none of it, and a context has its own', async ({ page, browser }) => {
  const zone = () => Intl.DateTimeFormat().resolvedOptions().timeZone
  expect(await headersOf(page)).not.toHaveProperty('x-tenant')
  expect(await page.evaluate(() => navigator.language)).not.toBe('de-DE')
  const other = await browser.newContext({ timezoneId: 'America/Lima' })
  expect(await (await other.newPage()).evaluate(zone)).toBe('America/Lima')
  expect(await page.evaluate(zone)).not.toMatch(/Lima|Tokyo/)
  await other.close()
})

test.describe('media', () => {
  test.use({ colorScheme: 'dark', reducedMotion: 'reduce' })

  test('are set for the suite, and changed one at a time', async ({ page }) => {
    await page.goto(
      served(`<style>@media print { h1 { display: none } }</style><h1>Screen</h1>
      <script>matchMedia('(prefers-color-scheme: dark)').onchange = ({ matches }) => (document.title = 'dark ' + matches)</script>`),
    )
    expect(await matches(page, '(prefers-color-scheme: dark) and (prefers-reduced-motion: reduce)')).toBe(true)
    await page.emulateMedia({ colorScheme: 'light' })
    await expect(page).toHaveTitle('dark false')
    await page.emulateMedia({ media: 'print', forcedColors: 'active', contrast: 'more' })
    await expect(page.locator('h1')).toBeHidden()
    expect(
      await matches(page, '(forced-colors: active) and (prefers-contrast: more) and (prefers-reduced-motion: reduce)'),
    ).toBe(true)
    await page.emulateMedia({ media: null, reducedMotion: null })
    await expect(page.locator('h1')).toBeVisible()
    expect(await matches(page, '(prefers-reduced-motion: reduce)')).toBe(false)
  })
})

test.describe('a phone', () => {
  const { viewport, userAgent, deviceScaleFactor, isMobile, hasTouch } = devices['Pixel 7']!
  test.use({ viewport, userAgent, deviceScaleFactor, isMobile, hasTouch })
  const FITTED = '<meta name=viewport content="width=device-width, initial-scale=1">'

  test('has its size, its pixels and its hints, and can be turned', async ({ page }) => {
    expect(await headersOf(page)).toMatchObject({ 'sec-ch-ua-mobile': '?1', 'sec-ch-ua-platform': '"Android"' })
    expect(await page.evaluate(() => document.documentElement.clientWidth)).toBe(980)
    await page.goto(served(FITTED))
    expect(await page.evaluate(() => [innerWidth, innerHeight, devicePixelRatio, navigator.maxTouchPoints])).toEqual([
      412, 839, 2.625, 1,
    ])
    expect(await matches(page, '(pointer: coarse) and (hover: none) and (orientation: portrait)')).toBe(true)
    await page.setViewportSize({ width: 800, height: 400 })
    expect(await page.evaluate(() => [innerWidth, innerHeight, screen.orientation.type])).toEqual([
      800,
      400,
      'landscape-primary',
    ])
    const picture = await page.screenshot()
    expect([picture.readUInt32BE(16), picture.readUInt32BE(20)]).toEqual([2100, 1050])
  })

  test('is tapped, also on a page that it shows small', async ({ page }) => {
    const button = `<div style="height: 3000px"></div><button style="margin-left: 300px">Pay</button><script>
      log = []
      for (const type of ['pointerdown', 'touchstart', 'touchend', 'click'])
        document.querySelector('button').addEventListener(type, (event) => log.push([type, event.pointerType ?? '', event.shiftKey].join()))
    </script>`
    for (const head of [FITTED, '']) {
      await page.goto(served(head + button))
      await page.getByRole('button').tap({ modifiers: ['Shift'] })
      await expect
        .poll(() => page.evaluate('log'))
        .toEqual(['pointerdown,touch,true', 'touchstart,,true', 'touchend,,true', 'click,touch,true'])
      await page.getByRole('button').click()
      expect(await page.evaluate('log.at(-1)')).toBe('click,mouse,false')
    }
    await page.goto(served(`${FITTED}<a href=/emulation/headers style="display: block; height: 100px">Go</a>`))
    await page.touchscreen.tap(50, 50)
    await page.waitForURL('**/headers')
  })
})

test('a tap needs a touchscreen', async ({ page }) => {
  await page.setContent('<button>Pay</button>')
  await expect(page.tap('button')).rejects.toThrow('hasTouch')
})

test.describe('a viewport that is larger than the screen', () => {
  test.use({ viewport: { width: 5000, height: 3200 } })

  test('is as asked, to its far corner', async ({ page }) => {
    await page.goto(
      served(
        '<button style="position: fixed; right: 0; bottom: 0" onclick="document.title = [innerWidth, innerHeight]">Far</button>',
      ),
    )
    await page.getByRole('button').click()
    await expect(page).toHaveTitle('5000,3200')
  })
})

test('a viewport may be set to any size, any number of times', async ({ page }) => {
  await page.goto(served(''))
  for (const [width, height] of [
    [640, 480],
    [700, 2900],
    [40, 50],
    [375, 667],
  ] as const) {
    await page.setViewportSize({ width, height })
    expect(await page.evaluate(() => [innerWidth, innerHeight])).toEqual([width, height])
    expect(page.viewportSize()).toEqual({ width, height })
  }
})

test('offline, nothing loads in the page or its foreign frame, and both are told', async ({
  page,
  context,
  baseURL,
}) => {
  const told = '<script>ononline = onoffline = ({ type }) => (document.title = type)</script>'
  await page.goto(served(`${told}<iframe src="${elsewhere(baseURL, served(''))}"></iframe>`))
  const reach = () =>
    fetch('/emulation/headers').then(
      () => [true, navigator.onLine],
      () => [false, navigator.onLine],
    )
  await context.setOffline(true)
  await expect(page).toHaveTitle('offline')
  for (const frame of page.frames()) expect(await frame.evaluate(reach)).toEqual([false, false])
  page.on('dialog', (dialog) => dialog.accept('yes'))
  expect(await page.evaluate(() => prompt())).toBe('yes')
  await context.setOffline(false)
  await expect(page).toHaveTitle('online')
  for (const frame of page.frames()) expect(await frame.evaluate(reach)).toEqual([true, true])
})

test.describe('offline from the start', () => {
  test.use({ offline: true })

  test('a blank page works, and no other comes', async ({ page }) => {
    await page.setContent('<h1>Here</h1>')
    expect(await page.evaluate(() => navigator.onLine)).toBe(false)
    await expect(page.goto('/emulation/headers')).rejects.toThrow('ERR_INTERNET_DISCONNECTED')
  })
})

test('a position is given to the origins that have the permission', async ({ browser, baseURL }) => {
  const context = await browser.newContext({
    baseURL,
    geolocation: { latitude: 59.9, longitude: 10.7 },
    permissions: ['geolocation'],
  })
  const page = await context.newPage()
  const stateOf = (name: string) =>
    page.evaluate(`navigator.permissions.query({ name: '${name}' }).then(({ state }) => state)`)
  await page.goto(
    served('<script>navigator.geolocation.watchPosition(({ coords }) => (document.title = coords.latitude))</script>'),
  )
  await expect(page).toHaveTitle('59.9')
  await context.setGeolocation({ latitude: -12, longitude: -77 })
  await expect(page).toHaveTitle('-12')
  await context.grantPermissions(['camera'], { origin: baseURL })
  expect([await stateOf('camera'), await stateOf('microphone')]).toEqual(['granted', 'denied'])
  await page.goto(elsewhere(baseURL, served('')))
  expect([await stateOf('geolocation'), await stateOf('camera')]).toEqual(['granted', 'denied'])
  await context.clearPermissions()
  expect(await stateOf('geolocation')).toBe('prompt')
  await expect(context.setGeolocation({ latitude: 100, longitude: 0 })).rejects.toThrow('latitude')
  await context.close()
})

test.describe('HTTP authentication', () => {
  const ADA = { username: 'ada', password: 'sésame-ouvre-toi' }

  test.describe('with the right password', () => {
    test.use({ httpCredentials: ADA })
    test('lets in', async ({ page }) => expect((await page.goto('/emulation/guarded'))?.status()).toBe(200))
  })

  test.describe('with a wrong one', () => {
    test.use({ httpCredentials: { ...ADA, password: 'not-the-password' } })
    test('gives the 401, whoever has been let in before', async ({ page }) => {
      expect((await page.goto('/emulation/guarded'))?.status()).toBe(401)
      await expect(page.getByRole('heading')).toHaveText('Who are you?')
    })
  })
})

test.describe('bypassCSP and blocked service workers', () => {
  test.use({ bypassCSP: true, serviceWorkers: 'block' })

  test('let an inline script run, which registers nothing', async ({ page }) => {
    const script = `navigator.serviceWorker.register('/emulation/worker.js').then(async () => (document.title = 'workers: ' + (await navigator.serviceWorker.getRegistrations()).length))`
    await page.goto(served(`<script>${script}</script>`, STRICT))
    await expect(page).toHaveTitle('workers: 0')
  })
})

test('a PDF has the paper and the pages that were asked for', async ({ page }) => {
  await page.goto(served('<h1>One</h1><h1 style="break-before: page">Two</h1>'))
  const sheetsOf = (pdf: Buffer) =>
    [...pdf.toString('latin1').matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]/g)].map(([, ...sides]) =>
      sides.map((side) => Math.round(Number(side) / 7.2)),
    )
  expect(sheetsOf(await page.pdf())).toEqual([
    [85, 110],
    [85, 110],
  ])
  expect(sheetsOf(await page.pdf({ format: 'A4', landscape: true, pageRanges: '2', margin: { top: '1cm' } }))).toEqual([
    [117, 83],
  ])
  await expect(page.pdf({ format: 'A99' })).rejects.toThrow('paper format')
  await expect(page.pdf({ pageRanges: '7' })).rejects.toThrow('Page range')
})

test('a CDP session sends, hears, and takes its changes along', async ({ page, context }) => {
  await page.goto(served(''))
  await page.emulateMedia({ colorScheme: 'dark' })
  const cdp = await context.newCDPSession(page)
  const urls: string[] = []
  cdp.on('Network.requestWillBeSent', ({ request }) => urls.push(new URL(request.url).pathname))
  await cdp.send('Network.enable')
  await cdp.send('Network.setBlockedURLs', { urls: ['*/headers'] })
  const loads = () =>
    page.evaluate(() =>
      fetch('/emulation/headers').then(
        () => true,
        () => false,
      ),
    )
  expect(await loads()).toBe(false)
  await expect.poll(() => urls).toContain('/emulation/headers')
  expect(await cdp.send('Runtime.evaluate', { expression: '6 * 7' })).toMatchObject({ result: { value: 42 } })
  await cdp.detach()
  expect([await loads(), await matches(page, '(prefers-color-scheme: dark)')]).toEqual([true, true])
  await expect(cdp.send('Network.enable')).rejects.toThrow()
})
