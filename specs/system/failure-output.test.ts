/** What the terminal says for each kind of failure. After a change of wording, read the difference and run with -u. */
import { beforeAll, expect, test } from 'vitest'
import { startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

let site: string
beforeAll(async () => void ({ url: site } = await startSites()))

const onKiosk = (...lines: string[]) =>
  `test('orders tea', async ({ page, net, context }) => {\n  await page.goto('/kiosk/')\n  ${lines.join('\n  ')}\n})`

const KINDS = {
  'missing element': onKiosk(`await page.getByRole('button', { name: 'Ordre' }).click({ timeout: 100 })`),

  'covered element': onKiosk(
    `await page.setContent('<button>Order</button><div id="veil" style="position: fixed; inset: 0"></div>')`,
    `await page.getByRole('button').click({ timeout: 500 })`,
  ),

  'assertion after a failed request and a page error': onKiosk(
    `await test.step('order', async () => {`,
    `  await page.getByLabel('Tea').selectOption('Sencha')`,
    `  await Promise.all([page.waitForEvent('pageerror'), page.getByText('Order', { exact: true }).click()])`,
    `})`,
    `await expect(page.getByRole('status')).toHaveText(/placed/, { timeout: 100 })`,
  ),

  tree: onKiosk(
    `await expect(page.locator('#sign-in')).toMatchTree('- heading "Log in"\\n- button', { timeout: 100 })`,
  ),

  traffic: onKiosk(
    `net.clear()`,
    `await page.evaluate(() => fetch('api/session', { method: 'POST' }).then(({ ok }) => ok))`,
    `await net.waitFor({ status: 200, method: 'POST' })`,
    `await expect(net).toHaveRequest({ method: 'POST', status: 201 }, { timeout: 100 })`,
  ),

  'plain expect': onKiosk(`expect({ title: await page.title() }).toEqual({ title: 'Coffee kiosk' })`),

  navigation: onKiosk(`await net.block('**/closed')`, `await page.goto('/kiosk/closed')`),

  // The clock starts once the browser is up, however long that takes.
  'test timeout': `test.beforeEach(({ page }) => page.goto('/kiosk/'))
test('waits too long', { timeout: 300 }, async ({ page }) => {
  await page.getByText('Never').click()
})`,

  'crashed browser': onKiosk(
    `const [pages] = Object.getOwnPropertySymbols(Object.getPrototypeOf(context))`,
    `await new Promise((closed) => page.on('close', closed) && process.kill(context[pages].lease.browser.pid, 'SIGKILL'))`,
    `throw new Error('The test’s own error')`,
  ),

  'broken file': `throw new TypeError('No such menu')`,

  'hook and stray rejection': `test.beforeAll(async () => {
  void Promise.reject(new Error('Nobody awaits this'))
  await new Promise((next) => setImmediate(next))
  throw new Error('The kettle is broken')
})
test('orders tea', () => {})`,
}

/** Without what differs from run to run. Vitest writes errors to stderr and the rest to stdout. */
function steady({ stdout, stderr }: { stdout: string; stderr: string }, folder: string) {
  return `--- stderr\n${stderr.trim()}\n\n--- stdout\n${stdout.trim()}\n`
    .replaceAll(folder, '<project>')
    .replaceAll(site, '<site>/')
    .replace(/RUN +v\S+/, 'RUN <version>')
    .replace(/(Browser +)[^,]+/, '$1<browser>')
    .replace(/^ +(?:Start at|Duration) .*\n/gm, '')
    .replace(/(?<=[(,] ?)[\d.]+ m?s\)| \d+ms$/gm, (time) => (time.endsWith(')') ? '<time>)' : ' <time>'))
    .replace(/-[\da-f]{6}\.md/g, '-<id>.md')
    .replace(/^ ❯ .*(?:dist\/|node:).*\n/gm, '')
    .replace(/ +$/gm, '')
}

test.for(Object.entries(KINDS))('%s', async ([kind, source]) => {
  const project = createProject({
    'vitest.config.ts': configWith(
      `{ baseURL: '${site}', timeout: 30_000 }`,
      '{ testTimeout: 120_000, hookTimeout: 120_000 }',
    ),
    'tea.spec.ts': `${IMPORTS}\n${source}\n`,
  })
  // Named, because Vitest chooses another reporter when it finds itself run by a coding agent.
  const run = await project.vitest(['--reporter=default'])
  await expect(steady(run, project.folder)).toMatchFileSnapshot(`failure-output/${kind.replaceAll(' ', '-')}.txt`)
  expect(run.code).toBe(1)
  expect(project.read('.ridealong/report/index.html')).toMatch(/<title>Ridealong: \d failed/)
})
