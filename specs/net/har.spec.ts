import { rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'ridealong'
import { vi } from 'vitest'
import { at, failureOf, fetchIn, hits, open, post } from './site.ts'

const archive = (name: string) => join(import.meta.dirname, 'archives', name)

test.for(['playwright.har', 'playwright.zip'])(
  '%s is replayed, and what it lacks fails by name',
  async (name, { page, net, baseURL }) => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    const key = crypto.randomUUID()
    await net.replayHar(archive(name))
    await page.goto('/traffic/')
    await expect(page).toHaveTitle('Traffic')
    expect([await fetchIn(page, `count?key=${name}`), await fetchIn(page, `count?key=${name}`)]).toEqual(['1', '2'])
    expect(await post(page, 'say?status=201&text=ordered', { item: 'teapot' })).toBe('ordered')
    expect(await fetchIn(page, 'redirect?to=say%3Ftext%3Dmoved')).toBe('moved')
    expect(await fetchIn(page, 'drop')).toBe('TypeError: Failed to fetch')
    const loads = (src: string) =>
      page.evaluate(
        (url) =>
          Object.assign(new Image(), { src: url })
            .decode()
            .then(
              () => true,
              () => false,
            ),
        src,
      )
    expect([await loads('pixel.gif'), await loads(`${baseURL}traffic/pixel.gif?key=${key}`)]).toEqual([true, false])

    expect(await post(page, at('echo', { key }), {})).toMatch(
      `POST ${baseURL}traffic/echo?key=[redacted] is not in ${name}`,
    )
    expect(await failureOf(page.goto(at('page', { key })))).toContain(
      `could not load /traffic/page?key=[redacted] not in ${name}`,
    )
    expect(await hits(baseURL, key)).toBe(0)
    expect(warn.mock.calls.map(([line]) => /\/traffic\/([\w.]+)/.exec(line)![1])).toEqual(['pixel.gif', 'echo', 'page'])
    warn.mockRestore()
  },
)

test('with `url` or `fallback`, the rest of the site stays live', async ({ page, net }) => {
  await page.routeFromHAR(archive('playwright.har'), { url: '**/count' })
  await net.replayHar(archive('playwright.har'), { notFound: 'fallback' })
  await open(page)
  expect([await fetchIn(page, at('say', { text: 'moved' })), await fetchIn(page, at('say', { text: 'live' }))]).toEqual(
    ['moved', 'live'],
  )
  expect(net.log('**/say').map(({ stubbed }) => stubbed)).toEqual([true, false])
})

test('the page that answers a form is saved without posting the form again', async ({ page, net, onTestFinished }) => {
  const path = join(tmpdir(), `${crypto.randomUUID()}.har`)
  onTestFinished(() => rmSync(path))
  const visit = async () => {
    await open(
      page,
      `<form method="post" action="page?html=Thanks"><button name="tea" value="green">Go</button></form>`,
    )
    await page.getByRole('button').click()
    await expect(page.getByText('Thanks')).toBeVisible()
  }
  await visit()
  await net.saveHar(path)
  await net.replayHar(path)
  await visit()
  expect(net.log({ method: 'POST' }).map(({ stubbed }) => stubbed)).toEqual([false, true])
})
