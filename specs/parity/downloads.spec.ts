import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, type Locator, type Page } from 'ridealong'
import { test, type Site } from './own-site.ts'

const ATTACHMENT = { 'content-type': 'text/csv', 'content-disposition': 'attachment; filename="rows.csv"' }

/** As a signed link does, it answers only its first request. */
function serveOnce(site: Site, path: string) {
  return site.handle(path, (_, response) =>
    site.requestsFor(path).length > 1 ? response.writeHead(410).end() : response.writeHead(200, ATTACHMENT).end('a,b'),
  )
}

async function downloadBy(page: Page, control: Locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()])
  return download
}

async function fileBy(page: Page, control: Locator) {
  const download = await downloadBy(page, control)
  return [download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]
}

test('a file is asked for once, whatever leads to it', async ({ page, site }) => {
  const paths = ['/link', '/named', '/form', '/moved', '/foreign', '/window']
  for (const path of paths) serveOnce(site, path)
  const hops = [site.redirect('/to-moved', '/moved'), site.redirect('/to-foreign', `${site.otherOrigin}/foreign`)]
  await page.goto(
    site.serve(
      '/',
      `<a href=/link>1</a> <a download href=/named>2</a> <form method=post action=/form><button>3</button></form>
      <a download href=${hops[0]}>4</a> <a download href=${hops[1]}>5</a> <a target=_blank href=/window>6</a>`,
    ),
  )
  for (const [index, path] of paths.entries())
    expect(await fileBy(page, page.getByText(String(index + 1))), path).toEqual(['rows.csv', 'a,b'])
  const asked = site.received.map(({ path }) => path).filter((path) => !['/', '/favicon.ico'].includes(path))
  expect(asked.toSorted()).toEqual([...paths, '/to-moved', '/to-foreign'].toSorted())
  expect(page.url()).toBe(`${site.origin}/`)
})

const ROWS = 'a,b\n'.repeat(2000)
const ZIPPED = gzipSync(ROWS)

for (const [kind, headers, start] of [
  ['with a length', { 'content-length': 1_000_000 }, ROWS],
  ['in chunks', {}, ROWS],
  ['compressed', { 'content-encoding': 'gzip' }, ZIPPED.subarray(0, -8)],
] as const) {
  test(`a download ${kind} is announced as it begins, and fails if it breaks off`, async ({ page, site }) => {
    let breakOff = () => {}
    site.handle('/big', (_, response) => {
      response.writeHead(200, { ...ATTACHMENT, ...headers }).write(start)
      breakOff = () => {
        // Chrome tries again by itself.
        site.serve('/big', '', {}, 410)
        response.destroy()
      }
    })
    await page.goto(site.serve('/', '<a href=/big>Export</a>'))
    const download = await downloadBy(page, page.getByRole('link'))
    expect(download.suggestedFilename()).toBe('rows.csv')
    breakOff()
    expect(await download.failure()).not.toBeNull()
  })
}

// Chrome could show the second type, and not the first.
for (const type of ['text/csv', 'text/plain']) {
  test(`${type} of no stated length arrives whole`, async ({ page, site }) => {
    site.handle('/rows', (_, response) => {
      response.writeHead(200, { ...ATTACHMENT, 'content-type': type, 'content-encoding': 'gzip' })
      response.write(ZIPPED.subarray(0, 20))
      response.end(ZIPPED.subarray(20))
    })
    await page.goto(site.serve('/', '<a href=/rows>Export</a>'))
    for (let time = 0; time < 3; time++) expect(await fileBy(page, page.getByRole('link'))).toEqual(['rows.csv', ROWS])
    expect(page.url()).toBe(`${site.origin}/`)
  })
}

test("a blob's URL may be revoked just after the click, and not before", async ({ page, site }) => {
  const script = `const link = Object.assign(document.createElement('a'), { download: 'rows.txt' })
    const fresh = () => (link.href = URL.createObjectURL(new Blob(['a,b'])))
    after.onclick = () => { fresh(); link.click(); URL.revokeObjectURL(link.href) }
    before.onclick = () => { fresh(); URL.revokeObjectURL(link.href); link.click() }`
  await page.goto(
    site.serve('/', `<button id=after>After</button><button id=before>Before</button><script>${script}</script>`),
  )
  expect(await fileBy(page, page.getByText('After'))).toEqual(['rows.txt', 'a,b'])
  expect(await (await downloadBy(page, page.getByText('Before'))).failure()).not.toBeNull()
})

test('a sandboxed frame downloads only if it is allowed to', async ({ page, site }) => {
  const frame = (name: string, tokens: string) =>
    `<iframe id=${name} sandbox="allow-scripts ${tokens}" src="${site.serve(`/${name}`, `<a download=${name}.txt href="data:,${name}">Save</a>`)}"></iframe>`
  await page.goto(site.serve('/', frame('strict', 'allow-same-origin') + frame('lax', 'allow-downloads')))
  const first = page.waitForEvent('download')
  await page.frameLocator('#strict').getByRole('link').click()
  await page.frameLocator('#lax').getByRole('link').click()
  expect((await first).suggestedFilename()).toBe('lax.txt')
})

test('the save picker refuses a foreign frame, and a page that nobody has clicked', async ({ page, site }) => {
  const pick = `showSaveFilePicker().then(() => 'picked', (error) => error.name).then((outcome) => (document.body.textContent = outcome))`
  site.serve('/framed', `<button onclick="${pick}">Save</button>`)
  await page.goto(site.serve('/', `<iframe src="${site.otherOrigin}/framed"></iframe>`))
  await page.frameLocator('iframe').getByRole('button').click()
  await expect(page.frameLocator('iframe').locator('body')).toHaveText('SecurityError')
  await page.goto(site.serve('/eager', `<body><script>${pick}</script>`).replace('localhost', '127.0.0.1'))
  await expect(page.locator('body')).toHaveText('SecurityError')
})
