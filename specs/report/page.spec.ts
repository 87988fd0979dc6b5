/** The report of a real run, opened from disk. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test, type Page } from 'ridealong'
import { inject } from 'vitest'
import { tempFolder } from '../system/harness/processes.ts'
import { configWith, createProject } from '../system/harness/project.ts'
import { madeUpTest, writeMadeUpReport } from './made-up-report.ts'

test.override({ timeout: 20_000 })

let report: string

test.beforeAll(async () => {
  const project = createProject({
    'vitest.config.ts': configWith(
      `{ baseURL: '${inject('ridealong')!.options.baseURL}', timeout: 30_000 }`,
      '{ testTimeout: 120_000, hookTimeout: 120_000 }',
    ),
    'orders.spec.ts': readFileSync(new URL('samples/orders.ts', import.meta.url), 'utf8'),
  })
  const { output } = await project.vitest()
  expect(output).toContain('2 failed | 3 passed | 1 skipped')
  report = pathToFileURL(join(project.folder, '.ridealong/report/index.html')).href
}, 300_000)

const tests = (page: Page) => page.getByRole('listbox', { name: 'Tests' }).getByRole('option')
const steps = (page: Page) => page.getByRole('listbox', { name: 'Steps' }).getByRole('option')
const region = (page: Page, name: string) => page.getByRole('region', { name })
const button = (page: Page, name: string) => page.getByRole('button', { name })
const widthOf = (image: Element) => (image as HTMLImageElement).naturalWidth

/** A trace has no scripts, ours included, so it is read from the page that holds it. */
const inTrace = (page: Page, selector: string, property = '') =>
  page.evaluate(
    ([path, name]) => {
      let root: ParentNode | null | undefined = document
      let found: Element | null | undefined
      for (const part of ['.stage iframe', ...path!.split(' >> ')]) {
        found = root?.querySelector(part)
        root = (found as HTMLIFrameElement | null)?.contentDocument ?? found?.shadowRoot
      }
      return (
        found && (name ? getComputedStyle(found).getPropertyValue(name) || Reflect.get(found, name) : found.textContent)
      )
    },
    [selector, property],
  )
const polled = (probe: () => Promise<unknown>) => expect.poll(probe, { timeout: 20_000 })

test('opens on the first failure, with its error, its likely causes and its picture', async ({ page, net }) => {
  await page.goto(report)
  await expect(page).toHaveTitle('Ridealong: 2 failed, 1 flaky, 2 passed, 1 skipped')
  await expect(page.getByRole('heading', { level: 2 })).toHaveText('a cup of Sencha can be ordered')
  const error = region(page, 'Error')
  await expect(error).toContainText("Received: 'Nothing ordered yet'")
  await expect(error.locator('[aria-current]')).toContainText('toHaveText(/placed/')
  await expect(error.getByRole('definition')).toHaveText([/POST \/kiosk\/api\/orders 500.*Out of Sencha/, /TypeError/])
  await expect(page.getByAltText('Screenshot at the failure')).toHaveJSProperty('naturalWidth', 1280)
  await expect(region(page, 'Tree')).toContainText('option "Sencha" [selected]')
  expect(net.log().filter(({ url }) => !/^(?:file|data):/.test(url))).toEqual([])
})

test('a step has its line, the page with its target, the change in the tree, its traffic and its console', async ({
  page,
}) => {
  await page.goto(report)
  await steps(page).filter({ hasText: "fill getByLabel('Note')" }).click()
  await expect(region(page, 'Source').locator('[aria-current]')).toContainText("fill('No milk')")
  await expect(region(page, 'Tree changes').locator('.added')).toHaveText(/textbox "Note": No milk/)
  await expect(region(page, 'Traffic')).toBeHidden()
  await polled(() => inTrace(page, '[data-ridealong-target]', 'name')).toBe('note')
  expect(await inTrace(page, '[name=note]', 'value')).toBe('')
  await button(page, 'After').click()
  await polled(() => inTrace(page, '[name=note]', 'value')).toBe('No milk')
  expect(await inTrace(page, 'select', 'value')).toBe('Sencha')

  await steps(page).filter({ hasText: 'click' }).click()
  await region(page, 'Traffic').getByText('/kiosk/api/orders').click()
  await expect(region(page, 'Traffic')).toContainText(
    /Request body.*"tea": "Sencha".*Response body.*"error": "Out of Sencha"/s,
  )
  await expect(region(page, 'Console').getByRole('listitem')).toHaveText([/ordering/, /uncaught.*TypeError/s])

  await page.reload()
  await expect(steps(page).filter({ hasText: 'click' })).toHaveAttribute('aria-selected', 'true')
})

test('a stream shows its messages', async ({ page }) => {
  await page.goto(`${report}#search=tracked`)
  await steps(page).filter({ hasText: 'Track' }).click()
  await region(page, 'Traffic').getByText('/kiosk/api/progress').click()
  await expect(page.getByRole('list', { name: 'Messages' }).getByRole('listitem')).toHaveText([
    /stage.*Brewing/,
    /stage.*Ready/,
  ])
})

test('a trace has shadow roots, canvases, iframes and foreign styles, and runs and loads nothing', async ({
  page,
  net,
}) => {
  await page.goto(`${report}#search=paid`)
  await steps(page).last().click()
  await polled(() => inTrace(page, 'iframe >> [data-ridealong-target]')).toBe('Pay')
  expect(await inTrace(page, 'tea-card >> b', 'color')).toBe('rgb(0, 128, 0)')
  expect(await inTrace(page, '.foreign', 'color')).toBe('rgb(0, 0, 200)')
  expect(await inTrace(page, 'canvas', 'content')).toMatch(/^url\("data:image\/webp/)
  expect(await inTrace(page, 'canvas', 'clientWidth')).toBe(40)
  expect(await inTrace(page, 'script, [onerror]')).toBeNull()
  await expect(page.locator('.stage iframe')).toHaveAttribute('sandbox', 'allow-same-origin')
  expect(net.log().filter(({ url }) => url.startsWith('http'))).toEqual([])
})

test('screenshots compare side by side, by slider and as a diff', async ({ page }) => {
  await page.goto(`${report}#search=menu`)
  const comparison = region(page, 'Screenshot menu')
  await polled(() =>
    Promise.all(['Expected', 'Actual'].map((name) => comparison.getByAltText(name).evaluate(widthOf))),
  ).toEqual([1280, 1280])

  const [pair, main] = await Promise.all([comparison.boundingBox(), page.getByRole('main').boundingBox()])
  expect(pair!.width).toBeGreaterThan(0.9 * main!.width)

  await button(page, 'Slider').click()
  await comparison.getByRole('slider').press('ArrowRight')
  await expect(comparison.getByAltText('Actual').locator('..')).toHaveCSS('clip-path', /51%/)

  await button(page, 'Diff').click()
  await expect(comparison.getByRole('img')).toHaveAccessibleName('Diff')
  await expect(comparison.getByRole('img')).toHaveJSProperty('naturalWidth', 1280)
})

test('filters and search narrow the list, and a flaky test has each attempt', async ({ page }) => {
  await page.goto(report)
  await button(page, 'Failed').click()
  await expect(tests(page)).toHaveText([/Sencha/, /menu/])
  await page.getByRole('searchbox').fill('ORDERS.spec toMatchScreenshot')
  await expect(tests(page)).toHaveText([/menu/])
  await page.getByRole('searchbox').fill('coffee')
  await expect(page.getByRole('main')).toHaveText('No test matches.')

  await page.getByRole('searchbox').clear()
  await button(page, 'Flaky').click()
  await expect(region(page, 'Error')).toContainText('expected 1 to be 2')
  await button(page, 'Attempt 2').click()
  await expect(region(page, 'Error')).toBeHidden()
  await expect(steps(page).last()).toContainText('go to /kiosk/')
})

test('works by keyboard, in light and dark', async ({ page }) => {
  await page.goto(report)
  const title = page.getByRole('heading', { level: 2 })
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await press('j')
  await expect(title).toHaveText('the menu looks as it did')
  await press('/', 'k', 'i', 'o', 's', 'k')
  await expect(title).toHaveText('the kiosk opens')
  await press('Enter', 'ArrowRight', 'End')
  await expect(region(page, 'Source')).toContainText("goto('/kiosk/')")
  await press('p')
  await expect(page.getByRole('listbox', { name: 'Steps' }).getByRole('option', { selected: true })).toContainText(
    'open a page',
  )
  await press('ArrowLeft')
  await expect(page.getByRole('listbox', { name: 'Tests' })).toBeFocused()

  const backgrounds = { 'Dark theme': 'rgb(20, 22, 27)', 'Light theme': 'rgb(255, 255, 255)' }
  for (let turn = 0; turn < 2; turn++) {
    const name = (await button(page, 'theme').textContent()) as keyof typeof backgrounds
    await button(page, name).press('Enter')
    await expect(page.locator('body')).toHaveCSS('background-color', backgrounds[name])
    await expect(button(page, name)).toBeHidden()
  }
})

test('the theme is remembered, and Back leads to the test before', async ({ page }) => {
  await page.goto(report)
  const name = (await button(page, 'theme').textContent())!
  await button(page, name).click()
  await page.reload()
  await expect(button(page, 'theme')).not.toHaveText(name)

  const title = page.getByRole('heading', { level: 2 })
  await tests(page).filter({ hasText: 'menu' }).click()
  await steps(page).last().click()
  await tests(page).filter({ hasText: 'tracked' }).click()
  await expect(title).toContainText('tracked')
  await page.goBack()
  await expect(title).toContainText('menu')
  await page.goBack()
  await expect(title).toContainText('Sencha')
})

test('a link to a test that is not there says so', async ({ page }) => {
  await page.goto(`${report}#test=0123456789ab`)
  await expect(page.getByRole('main')).toHaveText('The test that this link names is not in this report.')
  await tests(page).first().click()
  await expect(page.getByRole('heading', { level: 2 })).toContainText('Sencha')
})

test('a search finds the text that was received, a status and a URL', async ({ page }) => {
  await page.goto(report)
  for (const [search, found] of [
    ['nothing ordered yet', /Sencha/],
    ['/api/progress', /tracked/],
    ['orders 500', /Sencha/],
  ] as const) {
    await page.getByRole('searchbox').fill(search)
    await expect(tests(page)).toHaveText([found])
  }
})

test('the Markdown that is copied or saved is of the attempt on show, and has no dead link', async ({ page }) => {
  const made = madeUpTest(1, { outcome: 'failed' }, { sights: [{ label: 'a page', picture: 'ab.png', notes: [] }] })
  const [first] = made.detail.attempts
  made.detail.attempts = ['once', 'twice'].map((message, start) => ({
    ...first,
    start,
    errors: [{ name: 'Error', message, stack: [] }],
  }))
  made.detail.markdown = { path: 'failures/test-1.md', text: '' }
  await page.goto(writeMadeUpReport(tempFolder(), [made]))
  await button(page, 'Attempt 1').click()
  await button(page, 'Copy').click()
  await expect(button(page, 'Copied')).toBeVisible()
  const copied = await page.evaluate(() => navigator.clipboard.readText())
  expect(copied).toContain('Error: once')
  expect(copied).not.toMatch(/twice|\]\(/)

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Save' }).click(),
  ])
  expect(download.suggestedFilename()).toBe('test-1.md')
  expect(readFileSync(await download.path(), 'utf8')).toBe(copied)
})

test('titles, page text and bodies stay text', async ({ page }) => {
  const text = `</script><!--<script><img src=x onerror="document.title='ran'"><b id=injected>$& \u2028`
  const summary = { titles: [text], outcome: 'failed' as const, headline: text, project: text }
  const attempt = {
    errors: [{ name: text, message: text, diff: text, stack: [] }],
    steps: [{ kind: 'action' as const, title: text, depth: 0, start: 0, duration: 1, outcome: 'failed' as const }],
    requests: [{ start: 0, type: 'fetch', method: 'GET', url: `javascript:${text}`, status: 500, response: { text } }],
    logs: [{ time: 0, from: 'page' as const, level: 'pageerror', text }],
    sights: [{ label: text, tree: text, notes: [text] }],
  }
  await page.goto(writeMadeUpReport(tempFolder(), [madeUpTest(1, summary, attempt)]))
  await region(page, 'Traffic').locator('summary').click()
  for (const name of ['Error', 'Traffic', 'Console', 'Tree']) await expect(region(page, name)).toContainText(text)
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(text)
  await expect(page.locator('#injected, #app img, a[href^=javascript]')).toHaveCount(0)
  await expect(page).toHaveTitle('Ridealong: 1 failed')
})

test('slow tests are listed by their time, and details too large for the page load beside it', async ({ page }) => {
  const step = { kind: 'action' as const, depth: 0, start: 0, duration: 1, outcome: 'passed' as const }
  const large = { steps: [{ ...step, title: 'from a file', notes: ['.'.repeat(8_000_000)] }] }
  const made = [300, 200, 2000, 400, 9000].map((duration, id) => madeUpTest(id, { duration }, id === 4 ? large : {}))
  const url = writeMadeUpReport(tempFolder(), made)
  expect(readFileSync(new URL(url)).length).toBeLessThan(200_000)
  await page.goto(url)
  await button(page, 'Slow').click()
  await expect(tests(page)).toHaveText([/test 4.*9 s/, /test 2.*2 s/])
  await expect(steps(page).last()).toContainText('from a file')
})

test('each of 2,000 tests can be reached', async ({ page }) => {
  await page.goto(
    writeMadeUpReport(
      tempFolder(),
      Array.from({ length: 2000 }, (_, id) => madeUpTest(id, {})),
    ),
  )
  await page.locator('#tests').press('End')
  await expect(page.locator('h2')).toHaveText('test 1999')
  await expect(page.locator('#tests > [aria-selected=true]')).toBeInViewport()
  await page.locator('#search').fill('1234')
  await expect(page.locator('#tests > *')).toHaveText([/test 1234/])
})
