import { expect, test } from 'ridealong'

test('a route and a wait for a URL read a glob alike', async ({ page }) => {
  await page.goto('/input/')
  await page.route('**/menu/{a,b}', (route) => route.fulfill({ body: 'routed' }))
  expect(await page.evaluate(async () => (await fetch('/menu/b')).text())).toBe('routed')
  await page.evaluate(() => history.pushState(null, '', '/menu/b'))
  await page.waitForURL('**/menu/{a,b}')
  await expect(page.waitForURL('**/menu/{a,c}', { timeout: 50 })).rejects.toThrow()
})
