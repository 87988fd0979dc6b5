import { expect, test } from 'ridealong'
import { at, BRIEF, failureOf, fetchIn, hits, open, SOON } from './site.ts'

test.beforeEach(async ({ page, net }) => {
  await open(page)
  await page.evaluate(async () => {
    await navigator.serviceWorker.register('service-worker.js')
    if (!navigator.serviceWorker.controller)
      await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve))
  })
  net.clear()
})

test('calls are captured once, stubbed and blocked', async ({ page, net }) => {
  await net.stub('**/stubbed', { body: 'stubbed' })
  await net.block('**/blocked')
  await open(
    page,
    `<script>window.answers = Promise.all(['offline', 'say?text=live', 'stubbed', 'echo/blocked'].map((url) => fetch(url).then((r) => r.text(), () => 'failed')))</script>`,
  )
  expect(await page.evaluate('answers')).toEqual(['from the worker', 'live', 'stubbed', 'failed'])
  await net.idle(SOON)
  expect(net.log({ type: 'fetch' }).map(({ response }) => response)).toEqual([
    'from the worker',
    'live',
    'stubbed',
    undefined,
  ])
})

test('documents, assets and forms are listed once, whether or not the worker answers them', async ({ page, net }) => {
  await open(
    page,
    `<img src="pixel.gif"><img src="pixel.gif?unanswered">
    <form method="post" action="page"><button name="item" value="tea">Order</button></form>`,
  )
  await page.getByRole('button').click()
  await expect(net).toHaveRequest({ method: 'POST', body: { item: 'tea' }, status: 200 })
  await net.idle(SOON)
  expect(net.log().map(({ method, type, status }) => `${method} ${type} ${status}`)).toEqual([
    'GET document 200',
    'GET image 200',
    'GET image 200',
    'POST document 200',
  ])
})

test('a header that the worker hides is not taken for absent', async ({ page, net }) => {
  await page.evaluate("document.cookie = 'plan=gold'")
  expect(await fetchIn(page, 'echo')).toContain('plan=gold')
  await expect(net).not.toHaveRequest({ url: '**/echo', headers: { 'x-plan': 'gold' } }, SOON)
  expect(await failureOf(expect(net).not.toHaveRequest({ headers: { cookie: /gold/ } }, BRIEF))).toContain(
    'a service worker has answered',
  )
})

test('in a launched browser, blocks and overrides reach what the worker passes on', async ({ page, net, baseURL }) => {
  const key = crypto.randomUUID()
  await net.block('**/pixel.gif')
  await page.setExtraHTTPHeaders({ 'x-run': '7' })
  await open(page, `<img src="${at('pixel.gif', { key })}">`)
  expect(JSON.parse(await fetchIn(page, 'echo')).headers['x-run']).toBe('7')
  expect(await hits(baseURL, key)).toBe(0)
})
