import { readFileSync } from 'node:fs'
import { expect, test } from 'ridealong'
import { at, failureOf, hits, open } from './site.ts'

test('a blob, a data URL and a link with `download`', async ({ page, net }) => {
  await open(
    page,
    `<a download="note.txt" href="data:text/plain,h%C3%A9llo">data</a> <a download href="bytes?size=3000000">link</a>`,
    {
      csp: "connect-src 'self'",
    },
  )
  const note = await net.download(() => page.getByText('data').click())
  expect([note.name, note.text()]).toEqual(['note.txt', 'héllo'])

  const [linked] = await Promise.all([net.download(), page.getByText('link').click()])
  expect([linked.name, linked.bytes.length, [...linked.bytes.subarray(-3)]]).toEqual([
    'bytes',
    3_000_000,
    [0, 0xff, 0x80],
  ])

  await page.evaluate(() => {
    const href = URL.createObjectURL(new Blob(['a,b'], { type: 'text/csv' }))
    Object.assign(document.createElement('a'), { href, download: '../../rows', target: '_blank' }).dispatchEvent(
      new MouseEvent('click'),
    )
    URL.revokeObjectURL(href)
    location.href = URL.createObjectURL(new Blob(['PK'], { type: 'application/zip' }))
  })
  expect(await net.download()).toMatchObject({ name: '_.._rows.csv', bytes: Buffer.from('a,b') })
  expect(await net.download()).toMatchObject({ name: 'download.zip', bytes: Buffer.from('PK') })
  expect(await failureOf(net.download({ timeout: 20 }))).toContain('No page has begun one')
})

test('an attachment that a link or a form leads to is asked for once, and the page stays', async ({
  page,
  net,
  baseURL,
}) => {
  const key = crypto.randomUUID()
  const disposition = `attachment; filename*=UTF-8''gr%C3%BCn.csv`
  await open(
    page,
    `<a href="${at('redirect', { to: at('report', { key, disposition }) })}">link</a>
    <form method="post" action="${at('report', { key })}"><button name="year" value="2024">form</button></form>`,
  )
  await page.getByText('link').click()
  const file = await net.download()
  expect([file.name, file.text()]).toEqual(['grün.csv', 'request 1'])

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('form').click()])
  const path = await download.path()
  expect([download.suggestedFilename(), readFileSync(path, 'utf8')]).toEqual(['report.csv', 'request 2 year=2024'])
  expect(await hits(baseURL, key)).toBe(2)
  await expect(net).toHaveRequest({ method: 'POST', url: '**/report', status: 200, failed: false })
  await expect(page.getByText('link')).toBeVisible()
})

test("a save picker's file, and a link in an empty frame", async ({ page, net }) => {
  await open(page, '<iframe></iframe>')
  await page.evaluate(async () => {
    const stream = await (await (window as any).showSaveFilePicker({ suggestedName: 'notes.txt' })).createWritable()
    await stream.write('green tea')
    await stream.write({ type: 'write', position: 0, data: new Blob(['black']) })
    await stream.close()
  })
  expect(await net.download()).toMatchObject({ name: 'notes.txt', bytes: Buffer.from('black tea') })
  await page.evaluate(() =>
    Object.assign(frames[0]!.document.createElement('a'), { href: 'data:,framed', download: 'a.txt' }).click(),
  )
  expect((await net.download()).text()).toBe('framed')
})

test('a download that fails says why', async ({ page, net }) => {
  await open(page, `<a download href="say?status=403">link</a>`)
  await page.getByText('link').click()
  expect(await failureOf(net.download())).toContain('the server answered 403')
})

test('a blob whose URL has been revoked is no download, though the first click got it', async ({ page, net }) => {
  await open(page, '<a download=rows.csv onclick="setTimeout(() => window.URL.revokeObjectURL(this.href))">Export</a>')
  await page.evaluate(() => void (document.querySelector('a')!.href = URL.createObjectURL(new Blob(['a,b']))))
  expect((await net.download(() => page.getByText('Export').click())).text()).toBe('a,b')
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)))
  expect(await failureOf(net.download(() => page.getByText('Export').click()))).toContain(
    'was revoked before the click',
  )
})
