/** A trace looks as its page did, and marks what the step was aimed at. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test, type Page } from 'ridealong'
import { pixels } from '../screenshot/pixels.ts'
import { configWith, createProject, IMPORTS } from '../system/harness/project.ts'
import { LOOKS, serveHardPages, TARGETS } from './hard-pages.ts'
import { differenceFrom, drawn, markedPlace } from './likeness.ts'

test.override({ timeout: 20_000 })

const SPEC = `${IMPORTS}
  test.for(${JSON.stringify(Object.entries(LOOKS).map(([name, html]) => [name, html.includes('ready')]))})(
    'looks: %s', async ([name, hasScript], { page }) => {
    await page.goto('/' + name)
    if (hasScript) await expect(page).toHaveTitle('ready')
    await page.screenshot({ path: name + '.png', scale: 'css' })
  })
  test.for(${JSON.stringify(Object.keys(TARGETS))})('a target %s', async (name, { page }) => {
    await page.goto('/' + name)
    await (name.includes('iframe') ? page.frameLocator('iframe') : page).getByRole('button').click()
  })
  test('a row is removed', async ({ page }) => {
    await page.goto('/rows')
    await page.getByRole('button').first().click()
  })
  test('an order fails', async ({ page, context }) => {
    await page.goto('/failing')
    await page.evaluate(async () => {
      await (await fetch('/orders')).text()
      for (const name of 'abc') await new Promise((done) => Object.assign(new Image(), { src: name + '.png', onerror: done }))
    })
    await (await context.newPage()).goto('/rows')
    await expect(page.locator('h1')).toHaveText('Ordered', { timeout: 50 })
  })`

let folder: string
let output: string

test.beforeAll(async () => {
  const options = `{ baseURL: '${await serveHardPages()}', trace: true, timeout: 30_000, viewport: { width: 520, height: 320 } }`
  const project = createProject({
    'vitest.config.ts': configWith(options, '{ testTimeout: 120_000 }'),
    'a.spec.ts': SPEC,
  })
  ;({ output } = await project.vitest())
  expect(output).toMatch(/Tests +1 failed \|/)
  folder = project.folder
}, 300_000)

async function choose(page: Page, title: string) {
  if (page.url() === 'about:blank') await page.goto(pathToFileURL(join(folder, '.ridealong/report/index.html')).href)
  await page.locator('#tests .name').getByText(title, { exact: true }).click()
  await page.locator('#steps').press('End')
}

test('each page is drawn as it looked, in either theme of the report', async ({ page }) => {
  for (const [index, name] of Object.keys(LOOKS).entries()) {
    await choose(page, `looks: ${name}`)
    if (index % 2 === 0) await page.getByRole('button', { name: 'theme' }).click()
    const { share } = await differenceFrom(page, readFileSync(join(folder, `${name}.png`)))
    expect.soft(share, name).toBeLessThan(0.002)
  }
}, 180_000)

test('a target is in view and marked, wherever it is', async ({ page }) => {
  for (const name of Object.keys(TARGETS)) {
    await choose(page, `a target ${name}`)
    const [{ x, y }] = await markedPlace(page)
    const stage = (await page.locator('.stage').boundingBox())!
    const mark = (await page.locator('.stage .target').boundingBox())!
    const { at } = pixels(await page.screenshot({ scale: 'css' }))
    expect(at(Math.round(stage.x + x * stage.width), Math.round(stage.y + y * stage.height)), name).toBe('#00ff00')
    expect(at(Math.round(mark.x + mark.width + 3), Math.round(mark.y + mark.height / 2)), name).toBe('#e0218a')
  }
}, 120_000)

test('the row after one that was removed is not marked', async ({ page }) => {
  await choose(page, 'a row is removed')
  expect(await markedPlace(page)).toHaveLength(1)
  await page.getByRole('button', { name: 'After' }).click()
  await expect(page.locator('.stage .target')).toHaveCount(0)
  expect(await markedPlace(page)).toEqual([])
})

test('the keys go on working after a modal dialog, and after a click on the page', async ({ page }) => {
  const chosen = page.locator('#steps [aria-selected=true]')
  await choose(page, 'looks: two stacked modals')
  await drawn(page)
  await expect(page.locator('#steps')).toBeFocused()
  await page.keyboard.press('ArrowUp', { input: 'debugger' })
  await expect(chosen).toContainText('toHaveTitle')

  await drawn(page)
  await page.locator('.stage').click({ input: 'debugger' })
  await expect(page.locator('.stage iframe')).toBeFocused()
  await page.keyboard.press('p', { input: 'debugger' })
  await expect(chosen).toContainText('go to')
})

test('the request that failed is named before assets and never a font, opens, and keeps its numbers', async ({
  page,
}) => {
  expect(output).toContain('GET /orders 500')
  expect(output).not.toContain('own.ttf')
  await choose(page, 'an order fails')
  const error = page.getByRole('region', { name: 'Error' })
  await expect(error.getByRole('definition')).toHaveText([/orders 500/, /b\.png 404/, /c\.png 404/])
  await error.getByRole('button', { name: 'orders' }).click()
  const body = page.locator('.exchange pre').first()
  await expect(body).toHaveText('{ "order": 1234567890123456789, "total": 4.50 }')
  await expect(body).toBeInViewport()
  await page.getByRole('button', { name: 'Raw' }).click()
  await expect(body).toHaveText('{"order":1234567890123456789,"total":4.50}')
  await expect(page.getByRole('region', { name: 'At the failure' }).locator('figcaption')).toHaveText([
    /failing$/,
    /rows$/,
  ])
})
