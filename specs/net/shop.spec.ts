import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test, type Page } from 'ridealong'
import signIn, { ADA } from '../shop/sign-in.ts'

async function orderATeapot(page: Page) {
  await page.getByRole('listitem').filter({ hasText: 'Teapot' }).getByRole('button').click()
  await page.getByRole('link', { name: 'Cart (1)' }).click()
  await page.getByRole('button', { name: 'Order' }).click()
  await expect(page.getByRole('heading')).toHaveText(/Order \d+ placed/)
}

async function trackAndAsk(page: Page) {
  await page.getByRole('button', { name: 'Track parcel' }).click()
  await expect(page.getByRole('status')).toHaveText('Your parcel is shipped')
  await page.getByRole('button', { name: 'Ask for help' }).click()
  await expect(page.getByRole('log')).toHaveText('How can we help?')
  await page.getByLabel('Question').fill('How long?')
  await page.getByRole('button', { name: 'Send' }).click()
  await expect(page.getByRole('log')).toContainText('two minutes')
}

test('an order, its tracking stream, the help desk and both exports', async ({ page, net }) => {
  await signIn({ page })
  await orderATeapot(page)
  await trackAndAsk(page)
  await expect(net).toHaveRequest({ method: 'POST', url: '**/api/orders', body: { delivery: 'standard' }, status: 201 })
  await expect(net).toHaveEvent({ url: '/shop/api/tracking', event: 'stage', data: { stage: 'shipped' } })
  await expect(net).toHaveMessage({ url: '/shop/api/desk', direction: 'sent', data: { text: 'How long?' } })
  await expect(net).toMatchTraffic(`
    POST /shop/api/cart 200
    GET /shop/api/desk 101
    GET /shop/api/orders 200
    POST /shop/api/orders 201
    GET /shop/api/products 200
    GET /shop/api/session 401
    POST /shop/api/session 200
    GET /shop/api/tracking?order=:id 200
  `)

  await page.getByRole('button', { name: 'Save receipt' }).click()
  const receipt = await net.download()
  expect(receipt.name).toMatch(/^receipt-\d+\.json$/)
  expect(JSON.parse(receipt.text())).toMatchObject({ total: 24 })
  await page.getByRole('link', { name: 'Orders' }).click()
  await page.getByRole('link', { name: 'Export as CSV' }).click()
  expect((await net.download()).text()).toMatch(/^id,total,delivery\n\d+,24,standard\n$/)
})

test('a saved visit holds no secret, and replays whole on a host that does not exist', async ({
  page,
  net,
  baseURL,
  onTestFinished,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'ridealong-har-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const path = join(folder, 'shop.har')
  await signIn({ page })
  await orderATeapot(page)
  await trackAndAsk(page)
  await net.saveHar(path)

  const saved = readFileSync(path, 'utf8')
  const cookie = net.log('POST **/orders')[0]!.headers.cookie!.split('=')[1]!
  expect(cookie).toHaveLength(48)
  for (const secret of [ADA.password, cookie]) expect(saved).not.toContain(secret)
  expect(statSync(path).mode & 0o077).toBe(0)

  const { host } = new URL(baseURL!)
  writeFileSync(path, saved.replaceAll(`://${host}`, 's://shop.invalid'))
  await net.replayHar(path)
  net.clear()
  await page.goto('https://shop.invalid/shop/')
  await page.getByLabel('Email').fill(ADA.email)
  await page.getByLabel('Password').fill('any password will do')
  await page.getByRole('button', { name: 'Sign in' }).click()
  await orderATeapot(page)
  await expect(page).toHaveURL(/^https:\/\/shop\.invalid\/shop\/orders\/\d+$/)
  await trackAndAsk(page)
  expect(net.log().filter(({ stubbed }) => !stubbed)).toEqual([])
})
