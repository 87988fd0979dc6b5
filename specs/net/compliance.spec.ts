import { expect, test, type BrowserContext, type Net, type Page } from 'ridealong'

async function runSuite(page: Page, name: string) {
  await page.goto('/traffic/')
  return page.evaluate(`import('/traffic/compliance/index.js').then(({ runSuite }) => runSuite('${name}'))`)
}

/** No option turns the hooks off, so this reaches inside. */
async function withoutHooks(net: Net, context: BrowserContext, name: string) {
  const pages = (net as any)[Symbol.for('ridealong.network')].context
  const { settings } = pages
  pages.settings = { ...settings, net: undefined }
  const page = await context.newPage()
  pages.settings = settings
  const seen = await runSuite(page, name)
  expect([net.log(), net.messages()]).toEqual([[], []])
  expect(Object.values(seen as object)).not.toContain('it hung')
  await page.close()
  return seen
}

test.for(['fetch', 'XMLHttpRequest', 'EventSource', 'WebSocket', 'sendBeacon', 'BroadcastChannel'])(
  '%s is the same to the page with no hooks, with hooks, and held by a stub that lets it through',
  async (name, { page, net, context }) => {
    const native = await withoutHooks(net, context, name)

    expect(await runSuite(page, name)).toEqual(native)
    expect(
      net.log().filter(({ type }) => type !== 'document' && type !== 'script').length + net.messages().length,
    ).toBeGreaterThan(0)

    await net.stub('**', () => undefined)
    expect(await runSuite(page, name)).toEqual(native)
  },
)

test('a stubbed XMLHttpRequest goes through the states and events of a real one', async ({ page, net, context }) => {
  const native = await withoutHooks(net, context, 'answers')
  await net.stub('/traffic/drop', { fail: true })
  await net.stub('/traffic/say', ({ query: { status = 200, type = 'text/plain', text } }) => ({
    status: Number(status),
    headers: { 'content-type': String(type) },
    body: String(text),
  }))
  expect(await runSuite(page, 'answers')).toEqual(native)
  expect(net.log('/traffic/say').map(({ stubbed }) => stubbed)).toEqual(Array(7).fill(true))
})
