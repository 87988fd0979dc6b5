import { readFileSync } from 'node:fs'
import { errors, expect, selectors } from 'ridealong'
import { test } from './own-site.ts'

test.describe('with timeouts of their own', () => {
  test.use({ actionTimeout: 150, navigationTimeout: 160 })

  test('actions and navigations fail with a TimeoutError, and assertions wait on', async ({ page, site }) => {
    const failed = (step: Promise<unknown>) =>
      step.then(String, (error) => [error instanceof errors.TimeoutError, /1[56]0/.exec(error.message)?.[0]])
    await page.goto(site.serve('/', '<p>A</p><p>B</p>'), { timeout: 0 })
    expect(await failed(page.locator('i').click())).toEqual([true, '150'])
    expect(await failed(page.locator('p').click({ timeout: 0 }))).toEqual([false, undefined])
    await page.evaluate(() => void setTimeout(() => document.body.append(document.createElement('i')), 300))
    await expect(page.locator('i')).toBeAttached()
    expect(await failed(page.goto(site.handle('/never', () => {})))).toEqual([true, '160'])
  })
})

test.describe('with contextOptions', () => {
  test.use({ contextOptions: { reducedMotion: 'reduce', strictSelectors: true } })

  test('they hold for the page', async ({ page }) => {
    await page.setContent('<p>A</p><p>B</p>')
    expect(await page.evaluate(() => matchMedia('(prefers-reduced-motion)').matches)).toBe(true)
    await expect(page.textContent('p')).rejects.toThrow()
    expect(await page.textContent('p', { strict: false })).toBe('A')
  })
})

test.describe('with locateOnlyVisible, and no downloads', () => {
  test.use({ locateOnlyVisible: true, acceptDownloads: false })

  test('locators pass over what is hidden, and selectors do not', async ({ page }) => {
    await page.setContent('<p hidden>One</p><p>Two</p>')
    await expect(page.locator('p')).toHaveText('Two')
    await expect(page.locator('p').first()).toHaveText('Two')
    await expect(page.locator('p').filter({ visible: false }).first()).toHaveText('One')
    expect(await page.textContent('p')).toBe('One')
  })

  test('a download fails', async ({ page, site }) => {
    await page.goto(site.serve('/', '<a download="tea.txt" href="data:,Tea">Save</a>'))
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save').click()])
    expect(await download.failure()).toContain('acceptDownloads')
    await expect(download.path()).rejects.toThrow()
  })
})

test('an archive is there once its context has closed', async ({ browser, site }, info) => {
  const [path, updated] = [info.outputPath('all.har'), info.outputPath('shop.har')]
  const context = await browser.newContext({ recordHar: { path } })
  await context.routeFromHAR(updated, { update: true, url: '**/shop' })
  const page = await context.newPage()
  for (const name of ['/shop', '/cart']) await page.goto(site.serve(name, '<link rel="icon" href="data:,">'))
  await context.close()
  const pathsIn = (file: string) =>
    JSON.parse(readFileSync(file, 'utf8')).log.entries.map(({ request }) => new URL(request.url).pathname)
  expect([pathsIn(path), pathsIn(updated)]).toEqual([['/shop', '/cart'], ['/shop']])
})

test('the attribute of test ids can be changed', async ({ page }) => {
  await page.setContent('<p data-qa="total">5</p>')
  selectors.setTestIdAttribute('data-qa')
  const total = page.getByTestId('total')
  selectors.setTestIdAttribute('data-testid')
  await expect(total).toHaveText('5')
  await expect(page.getByTestId('total')).toHaveCount(0)
})
