import { expect, test } from 'vitest'
import { createProject, IMPORTS } from './harness/project.ts'

async function outcomes(spec: string) {
  const project = createProject({ 'a.spec.ts': IMPORTS + spec })
  const { output } = await project.vitest(['--reporter=json', '--reporter=default', '--outputFile=out.json'])
  const results: any[] = JSON.parse(project.read('out.json')).testResults[0].assertionResults
  const entries = results.map(({ title, status, failureMessages }) => [
    title,
    failureMessages[0]?.split('\n')[0] ?? status,
  ])
  return { project, output, byTitle: Object.fromEntries(entries) }
}

test('a serial suite stops at a failure, and a time that is set is kept', async () => {
  const { byTitle, output } = await outcomes(`const never = () => new Promise(() => {})
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
    test.describe.serial('flow', () => {
      test('first', () => {})
      test('second', () => { throw new Error('broken') })
      test('third', () => {})
      test.describe('inner', () => {
        test.beforeAll(() => console.log('inner hook'))
        test('fourth', () => {})
      })
      test.afterAll(() => console.log('tidied'))
    })
    test('after the flow', () => {})
    test('longer', { timeout: 1000 }, () => (test.setTimeout(60_000), wait(1200)))
    test.describe('short', () => {
      test.afterEach(({ signal }, { status }) => console.log(status, signal.aborted))
      test('shorter', () => (test.setTimeout(30), never()))
    })
    test.describe('hooked', () => {
      test.beforeEach(() => (test.setTimeout(40), never()))
      test('in a hook', () => {})
    })
    test.describe('retried', () => {
      test('above configure', ({}, { retry }) => expect(retry).toBe(1))
      test.describe.configure({ retries: 1 })
    })
    test('aborted', () => (wait(1).then(() => test.abort('wrong server')).catch(() => {}), never()))`)
  expect(byTitle).toMatchObject({
    first: 'passed',
    second: 'Error: broken',
    third: 'skipped',
    fourth: 'skipped',
    'after the flow': 'passed',
    longer: 'passed',
    shorter: 'Error: Test timed out in 30ms.',
    'in a hook': 'Error: Hook timed out in 40ms.',
    aborted: 'Error: Test aborted: wrong server',
  })
  expect(output).toMatch(/tidied[^]*timedOut true[^]*a\.spec\.ts:18[^]*4 failed \| 4 passed \| 2 skipped/)
  expect(output).not.toContain('inner hook')
})

test("a shared page's steps and failures are those of the test that uses it, with what it attaches", async () => {
  const { byTitle, project, output } = await outcomes(`let page
    test.beforeAll(async ({ browser }) => {
      page = await browser.newPage()
      await page.setContent('<h1>Basket</h1>')
    })
    test('forgets to wait', () => void expect(page.locator('h1')).toBeVisible())
    test('fails', { annotation: { type: 'issue', description: 'SHOP-17' } }, async ({}, info) => {
      await info.attach('request', { body: 'Authorization: Bearer 7c1e9b2a44d0f3e85a6b' })
      await expect(page.locator('h1')).toHaveText('Paid', { timeout: 50 })
    })
    test.describe('with a page', () => {
      test.beforeAll(({ page }) => {})
      test('cannot begin', () => {})
    })`)
  expect(byTitle['forgets to wait']).toContain('NotAwaited')
  expect(output).toContain('`page` and `context` belong to one test, so beforeAll cannot have them')
  const report = project.read('.ridealong/report/index.html')
  const [attempt] = JSON.parse(/>(\{"attempts"[^<]*"description":"SHOP-17"[^<]*)<\/script>/.exec(report)![1]!).attempts
  expect(attempt).toMatchObject({
    annotations: [{ type: 'issue', description: 'SHOP-17' }],
    attachments: [{ name: 'request', text: 'Authorization: [redacted]' }],
    steps: [{ title: "expect(locator('h1')).toHaveText()", outcome: 'failed' }],
    sights: [{ tree: expect.stringContaining('Basket') }],
  })
})
