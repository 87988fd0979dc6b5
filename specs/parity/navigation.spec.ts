import { expect, test } from 'ridealong'
import { show } from '../page/pages.ts'

const slow = (html: string) => show(html, { delay: 300 })

test('goto and reload wait for the new page, though the old one changes its URL as it is left', async ({ page }) => {
  const restless =
    '<script>onbeforeunload = () => history.replaceState({ scrollY }, ""); document.title = Math.random()</script>'
  await page.goto(slow(restless))
  const first = await page.title()
  expect((await page.reload())?.status()).toBe(200)
  expect(await page.title()).not.toBe(first)
  expect((await page.goto(slow('<title>Item</title>')))?.status()).toBe(200)
  expect(await page.title()).toBe('Item')
})

test("the old page's script cannot abort a goto", async ({ page }) => {
  const key = crypto.randomUUID()
  const leaves = `(async () => { while (!(await (await fetch('/pages/hits?count=${key}')).json())); location = '/input/' })()`
  await page.goto(show(`<script>${leaves}</script>`))
  await page.goto(show('<title>Wanted</title>', { delay: 700, count: key }))
  expect(await page.title()).toBe('Wanted')
})

test('the blank page can be reloaded', async ({ page }) => {
  expect(await page.reload()).toBeNull()
})

for (const order of ['before', 'after']) {
  test(`a step ${order} a first goto, with no await between them, runs on its page`, async ({ page }) => {
    const go = () => page.goto(slow('<button onclick="document.title = 1">Go</button>'))
    const click = () => page.getByRole('button').click()
    await Promise.all(order === 'before' ? [click(), go()] : [go(), click()])
    await expect(page).toHaveTitle('1')
  })
}

test('a goto that waits only for the commit gives its response, and so does going back', async ({ page }) => {
  const response = await page.goto(show('<script src="/pages/never"></script>', { status: 201 }), {
    waitUntil: 'commit',
  })
  expect(response?.status()).toBe(201)
  await page.goto(show('One'))
  await page.goto(show('Two'))
  expect((await page.goBack())?.status()).toBe(200)
})

test('a goto may name its referrer', async ({ page }) => {
  await page.goto(show('Here'), { referer: 'http://127.0.0.1/offers' })
  expect(await page.evaluate(() => document.referrer)).toBe('http://127.0.0.1/offers')
})

test('a data: URL is the URL of its page, and can be reloaded', async ({ page }) => {
  await page.goto('data:text/html,<h1>Tea</h1>')
  expect(page.url()).toBe('data:text/html,<h1>Tea</h1>')
  await page.evaluate(() => document.querySelector('h1')!.remove())
  await page.reload()
  expect(await page.getByRole('heading').count()).toBe(1)
  await page.goto('about:blank')
  expect(page.url()).toBe('about:blank')
})

test("a frame's goto gives its response, and fails if the frame is removed while it loads", async ({ page }) => {
  await page.goto(show('<iframe src="/pages/show"></iframe>'))
  const frame = page.frames()[1]!
  expect((await frame.goto(show('Other', { status: 202 })))?.status()).toBe(202)
  const removes = '<img src="/pages/never"><script>parent.setTimeout(() => frameElement.remove(), 100)</script>'
  await expect(frame.goto(show(removes))).rejects.toThrow()
})

test('a signal ends a step, which then does not act', async ({ page }) => {
  await page.setContent('<button disabled onclick="document.title = 1">Go</button>')
  const controller = new AbortController()
  const clicking = page.getByRole('button').click({ signal: controller.signal, timeout: 0 })
  await expect(page.getByRole('button')).toBeDisabled()
  controller.abort(new Error('no longer wanted'))
  await expect(clicking).rejects.toThrow()
  await page.getByRole('button').evaluate((button) => button.removeAttribute('disabled'))
  await page.getByRole('button').hover()
  await expect(page.waitForFunction(() => document.title, undefined, { timeout: 200 })).rejects.toThrow()
  await expect(page.goto('/input/', { signal: controller.signal })).rejects.toThrow()
  expect(page.url()).toBe('about:blank')
})
