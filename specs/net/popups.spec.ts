import { expect, test } from 'ridealong'
import { at, open } from './site.ts'

test("a popup's traffic is captured and stubbed from its first request", async ({ page, net }) => {
  await net.stub('**/echo', { body: 'stubbed' })
  await open(
    page,
    `<a target="_blank" href="${at('page', { html: `<script>fetch('echo').then((r) => r.text()).then((text) => (document.title = text))</script>` })}">Open</a>`,
  )
  net.clear()
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Open').click()])
  await expect(popup).toHaveTitle('stubbed')
  expect(net.log().map(({ type }) => type)).toEqual(['document', 'fetch'])
})

test('a stubbed page opens a stubbed popup', async ({ page, net }) => {
  await net.stub('**', ({ url }) => ({ body: `<title>${url}</title><a target="_blank" href="/second">Open</a>` }))
  await page.goto('https://shop.invalid/')
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Open').click()])
  await expect(popup).toHaveTitle('https://shop.invalid/second')
})

test('an export in a new window', async ({ page, net }) => {
  await open(
    page,
    `<a target="_blank" href="report">link</a><button onclick="window.open(window.URL.createObjectURL(new Blob(['a,b'], { type: 'text/csv' })))">blob</button><iframe></iframe>`,
  )
  await page.getByText('link').click()
  expect((await net.download()).name).toBe('report.csv')
  await page.getByText('blob').click()
  expect((await net.download()).text()).toBe('a,b')
  await page.evaluate(
    () => (document.querySelector('iframe')!.src = URL.createObjectURL(new Blob(['PK'], { type: 'application/zip' }))),
  )
  expect((await net.download()).text()).toBe('PK')
})

test("a tab that the browser itself opens, as for a person's click, has its document in the log once", async ({
  page,
  net,
}) => {
  await (net as any)[Symbol.for('ridealong.network')].context.configure({ popups: false })
  await open(page, `<a target="_blank" href="/traffic/">Open</a>`)
  await page.getByText('Open').click({ input: 'debugger' })
  await expect(net).toHaveRequest({ url: '/traffic/', status: 200 }, { times: 1, quiet: 100 })
})
