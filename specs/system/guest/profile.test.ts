import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { HAS_DESKTOP } from '../harness/desktop.ts'
import { connectDevTools, DEVTOOLS } from '../harness/devtools.ts'
import { eventually, ridealong } from '../harness/processes.ts'
import { IMPORTS } from '../harness/project.ts'
import { startPerson } from './person.ts'

const SPEC = `${IMPORTS}
test.for(Array.from({ length: 30 }, (_, i) => i))('order %i', async (i, { page }) => {
  await page.goto(i % 3 === 0 ? '/order' : '/enter?user=ada&next=/order?reset=' + i)
  await page.getByLabel('Tea').fill('typed-by-test-' + i)
  await page.getByRole('button').click()
  await expect(page.getByRole('heading')).toContainText('Order')
  if (i % 10 > 0) return
  await page.goto('/shelf')
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link').click()])
  expect(download.suggestedFilename()).toBe('list.txt')
  await page.evaluate(() => fetch('/cacheable/call').then((answer) => answer.text()))
})`

const IN_WORKER = `(async () => {
  const pages = await chrome.history.search({ text: '', startTime: 0, maxResults: 0 })
  const visits = await Promise.all(pages.map(async ({ url }) => [url, await chrome.history.getVisits({ url })]))
  const { autofillAddressEnabled, autofillCreditCardEnabled } = chrome.privacy.services
  return {
    history: Object.fromEntries(visits),
    downloads: await chrome.downloads.search({}),
    settings: await Promise.all([autofillAddressEnabled.get({}), autofillCreditCardEnabled.get({})]),
  }
})()`
const IN_PAGE = `(async () => ({
  zoom: devicePixelRatio,
  permissions: await Promise.all(['geolocation', 'notifications', 'clipboard-read', 'camera']
    .map(async (name) => (await navigator.permissions.query({ name })).state)),
}))()`

/** What `pattern` finds in the files of a folder whose names begin with `prefix`. */
function foundIn(folder: string, prefix: string, pattern: RegExp) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (one) => one.isFile() && one.name.startsWith(prefix),
  )
  return [
    ...new Set(files.flatMap(({ name }) => readFileSync(join(folder, name), 'latin1').match(pattern) ?? [])),
  ].sort()
}

test.runIf(HAS_DESKTOP)("thirty attached tests leave the person's profile as docs/security.md says", async () => {
  const { desktop, site, browser, project } = await startPerson({ ...DEVTOOLS, granted: ['history', 'privacy'] })
  for (const name of ['own', 'script', 'call'])
    site.routes[`/cacheable/${name}`] = ({ response }) => void response.setHeader('cache-control', 'max-age=3600')
  site.routes['/shelf'] = () => `<a href="/" download="list.txt">List</a><script src="/cacheable/script"></script>
    <script>history.pushState(null, '', '/shelf/2'); location.hash = 'top'</script>`
  const devTools = await connectDevTools(browser)
  const personal = await devTools.attach(site.url)
  const profile = async () => ({
    ...(await devTools.inWorker(IN_WORKER)),
    ...(await personal.evaluate(IN_PAGE)),
    files: readdirSync(browser.downloads),
    autofill: foundIn(join(browser.profile, 'Default'), 'Web Data', /typed-by-(?:ada|test)/g),
    cache: foundIn(join(browser.profile, 'Default/Cache/Cache_Data'), '', /\/cacheable\/(?:own|script|call)/g),
  })

  // The person uses the page that the tests will, so that there is something of theirs to lose.
  await personal.command('Page.navigate', { url: `${site.url}/order` })
  await eventually(async () =>
    expect(await personal.evaluate('document.readyState + location.pathname')).toBe('complete/order'),
  )
  await personal.evaluate("fetch('/cacheable/own').then(() => document.forms[0].tea.focus())")
  await personal.command('Input.insertText', { text: 'typed-by-ada' })
  await personal.evaluate("document.querySelector('button').click()")
  await devTools.inWorker('chrome.tabs.setZoom(1.25)')
  const before = await eventually(async () => {
    const now = await profile()
    expect(now).toMatchObject({ autofill: ['typed-by-ada'], cache: ['/cacheable/own'], zoom: 1.25 })
    expect(now.history[`${site.url}/order`]).toMatchObject([{ transition: 'typed' }, { transition: 'form_submit' }])
    return now
  })

  expect((await project({ 'a.spec.ts': SPEC }).vitest()).output).toContain('30 passed')

  const expected = { ...before, cache: ['/cacheable/call', '/cacheable/own'] }
  await eventually(async () => expect(await profile()).toEqual(expected), 20_000)
  expect((await ridealong(['doctor'], { env: desktop.env })).output).toContain('✓ Tests leave nothing in the history')
})
