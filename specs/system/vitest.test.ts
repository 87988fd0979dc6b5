import { chmodSync, existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { eventually, tempFolder } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

const SITE = { 'site/index.html': '<h1>Order 17</h1><ul><li>Tea</li><li>Cups</li></ul>' }
const ONE_WORKER = configWith("{ site: 'site', timeout: 300 }", '{ maxWorkers: 1 }')

test('a test that asks for no fixture needs no browser, and one that does is told that there is none', async () => {
  const { output } = await createProject({
    'a.spec.ts': `${IMPORTS}test('plain', () => expect(1).toBe(1))\ntest('browses', ({ page }) => page.title())`,
  }).vitest([], { RIDEALONG_EXECUTABLE: '/nowhere/chrome' })
  expect(output).toContain('BrowserNotFound: /nowhere/chrome is not a program\n  Correct RIDEALONG_EXECUTABLE')
  expect(output).toContain('1 failed | 1 passed')
})

test('a browser gets a head start only if a spec asks for one, and is not started twice', async () => {
  const project = createProject({
    'vitest.config.ts': configWith("{ executablePath: './browser' }"),
    browser: '#!/bin/sh\nprintf x >> starts\nexit 3',
    starts: '',
    'plain.spec.ts': `${IMPORTS}test('plain', () => expect({ page: 1 }).toEqual({ page: 1 }))`,
    'browses.spec.ts': `${IMPORTS}import { readFileSync } from 'node:fs'
      test('early', () => expect.poll(() => readFileSync('starts', 'utf8'), { timeout: 20_000 }).toBe('x'))
      test('browses', ({ page }) => page.title())`,
  })
  chmodSync(join(project.folder, 'browser'), 0o755)
  expect(await project.vitest(['plain'], { RIDEALONG_EXECUTABLE: '' })).toMatchObject({ code: 0 })
  expect(project.read('starts')).toBe('')
  const { output } = await project.vitest(['browses'], { RIDEALONG_EXECUTABLE: '' })
  expect(output).toMatch(/LaunchFailed[^]*ended with code 3[^]*1 failed \| 1 passed/)
  expect(project.read('starts')).toBe('x')
})

test('failures point at their line, soft ones go on, retries start clean, and what is not awaited fails', async () => {
  const project = createProject({
    ...SITE,
    'vitest.config.ts': ONE_WORKER,
    'a.spec.ts': `${IMPORTS}test.beforeEach(({ page }) => page.goto('/', { timeout: 20_000 }))
test('action', async ({ page }) => {
  await page.getByRole('button').click()
})
test('soft', async ({ page }) => {
  await expect.soft(page.getByRole('heading')).toHaveText('A')
  await expect.soft(page.getByRole('heading')).not.toBeVisible()
})
test('not awaited, though true', async ({ page }) => {
  expect(page.getByRole('heading')).toBeVisible()
  await page.title()
})
test('not awaited, and false', async ({ page }) => {
  expect(page.getByRole('heading')).toBeHidden()
})
let attempts = 0
test('retried', { retry: 1 }, async ({ page }) => {
  expect(await page.evaluate(() => (localStorage.n = Number(localStorage.n ?? 0) + 1))).toBe(1)
  expect(++attempts).toBe(2)
})
let kept
test('keeps its page', ({ page }) => void (kept = page))
test('cannot use the page of another', () => expect(kept.title()).rejects.toThrow('a test that has ended'))
test('toPass, not awaited', () => void expect(() => undefined).toPass())`,
  })
  const { code } = await project.vitest(['--reporter=json', '--outputFile=out.json'])
  const results = JSON.parse(project.read('out.json')).testResults[0].assertionResults
  const summary = (message: string) =>
    `${/^\w+/.exec(message)![0]} at line ${/^\s+at .*a\.spec\.ts:(\d+)/m.exec(message)?.[1]}`
  expect(
    Object.fromEntries(
      results.map((result: any) => [result.title, result.status === 'passed' || result.failureMessages.map(summary)]),
    ),
  ).toEqual({
    action: ['ElementNotFound at line 4'],
    soft: ['AssertionError at line 7', 'AssertionError at line 8'],
    'not awaited, though true': ['NotAwaited at line 11'],
    'not awaited, and false': ['NotAwaited at line 15'],
    'toPass, not awaited': ['NotAwaited at line 25'],
    retried: true,
    'keeps its page': true,
    'cannot use the page of another': true,
  })
  expect(code).toBe(1)
})

test("a finished test's page, with its traffic, is let go, though a fixture of the user's holds it", async () => {
  const { output } = await createProject({
    ...SITE,
    'vitest.config.ts': configWith("{ site: 'site' }", "{ execArgv: ['--expose-gc'] }"),
    'a.spec.ts': `${IMPORTS}const own = test.extend({ home: ({ page }, use) => use({ open: () => page.goto('/') }) })
      let first
      let attempts = 0
      own('first', { retry: 1 }, async ({ home, page }) => {
        await home.open()
        first = new WeakRef(page)
        expect(++attempts).toBe(2)
      })
      own('second', ({ home }) => expect.poll(() => (gc(), first.deref()), { timeout: 10_000 }).toBeUndefined())`,
  }).vitest()
  expect(output).toContain('2 passed (2)')
})

test('trees are written when new, kept from CI, diffed when they differ, and updated by -u', async () => {
  const project = createProject({
    ...SITE,
    'vitest.config.ts': ONE_WORKER,
    'a.spec.ts': `${IMPORTS}test('trees', async ({ page }) => {
  await page.goto('/', { timeout: 20_000 })
  await expect.soft(page.getByRole('list')).toMatchTree()
  await expect.soft(page).toMatchTree({ name: 'home' })
  await expect.soft(page.getByRole('heading')).toMatchTree({ timeout: 300 })
  await expect.soft(page).toMatchTree(\`
    - heading /Order \\\\d+/
    - list:
      - listitem: Tea
  \`)
})`,
  })
  const file = '__snapshots__/a.spec.ts/home.aria.yml'
  expect((await project.vitest([], { CI: 'true' })).output).toContain(`has no tree at ${file}`)
  expect(existsSync(join(project.folder, file))).toBe(false)

  expect(await project.vitest()).toMatchObject({ code: 0 })
  expect(project.read('a.spec.ts')).toContain(
    'toMatchTree(`\n    - list:\n      - listitem: Tea\n      - listitem: Cups\n  `)',
  )
  expect(project.read(file)).toBe('- heading "Order 17" [level=1]\n- list:\n  - listitem: Tea\n  - listitem: Cups\n')

  project.write('site/index.html', '<h1>Order 18</h1><ul><li>Coffee</li><li>Cups</li></ul>')
  const differing = await project.vitest()
  expect(differing.output).toContain('  - heading /Order \\d+/\n  - list:\n-   - listitem: Tea\n+   - listitem: Coffee')
  expect(differing.output).toContain("expect(getByRole('heading')).toMatchTree() was not met")
  expect(differing.code).toBe(1)

  expect(await project.vitest(['-u'])).toMatchObject({ code: 0 })
  expect(project.read('a.spec.ts')).toContain('- heading /Order \\\\d+/\n    - list:\n      - listitem: Coffee\n  `)')
  expect(project.read('a.spec.ts')).not.toContain('Tea')
  expect(project.read(file)).toContain('Order 18')
})

test('files that run side by side do not share cookies, and sign in once between them', async () => {
  const spec = (name: string, other: string) => `${IMPORTS}import { existsSync, writeFileSync } from 'node:fs'
    test('${name}', async ({ page }) => {
      await page.goto('/')
      await page.evaluate(() => (document.cookie = '${name}=1'))
      writeFileSync('${name}.done', '')
      await expect.poll(() => existsSync('${other}.done'), { timeout: 60_000 }).toBe(true)
      expect(await page.evaluate(() => [document.cookie, localStorage.user])).toEqual(['session=1; ${name}=1', 'ada'])
    })`
  const project = createProject({
    ...SITE,
    'vitest.config.ts': configWith("{ site: 'site', signIn: 'sign-in.ts' }", '{ maxWorkers: 2, testTimeout: 90_000 }'),
    'sign-in.ts': `import { appendFileSync } from 'node:fs'
      export default async ({ page }) => {
        appendFileSync('sign-ins', 'x')
        await page.goto('/')
        await page.evaluate(() => ((document.cookie = 'session=1'), (localStorage.user = 'ada')))
      }`,
    'a.spec.ts': spec('a', 'b'),
    'b.spec.ts': spec('b', 'a'),
  })
  expect((await project.vitest()).output).toContain('2 passed (2)')
  expect(project.read('sign-ins')).toBe('x')
})

test('watch mode runs a changed spec again, and a killed run leaves no browser, site or profile', async () => {
  const temp = tempFolder()
  const spec = (word: string) => `${IMPORTS}test('t', async ({ page, baseURL }) => {
    await page.goto('/')
    console.log('${word}', await page.getByRole('heading').textContent(), baseURL)
  })`
  const project = createProject(
    { ...SITE, 'vitest.config.ts': configWith("{ site: 'site' }"), 'a.spec.ts': spec('first') },
    { TMPDIR: temp },
  )
  const profiles = () => readdirSync(temp).filter((name) => name.startsWith('ridealong-'))
  const watcher = project.startVitest(['watch'])
  await watcher.printed(/first Order 17[^]*Waiting for file changes/)
  const [profile] = profiles()
  project.write('a.spec.ts', spec('second'))
  await watcher.printed(/second Order 17/)
  expect(profiles()).toEqual([profile])

  watcher.signalGroup('SIGKILL')
  await eventually(() => expect(profiles()).toEqual([]))
})

test.for([
  ["{ baseUrl: 'https://a.test' }", 'there is no option `baseUrl`\n  Did you mean `baseURL`?'],
  ["{ viewport: '800x600' }", 'the option `viewport` takes { width, height }'],
  ["{ site: 'nowhere' }", 'nowhere does not exist'],
  [
    "{ site: { command: 'echo broken build; exit 3', url: 'http://127.0.0.1:9/' } }",
    /ended with code 3 before.*\n.*\n {2}broken build/,
  ],
  [
    `{ executablePath: ${JSON.stringify(process.execPath)} }`,
    /LaunchFailed: could not start .*node[^]*It ended with code/,
  ],
  ["{ browser: 'attach' }", /NotSetUp: no browser has been paired.*\n {2}Run `ridealong setup`/],
] as const)('ridealong(%s) fails with its cause', async ([options, message]) => {
  const files = {
    'vitest.config.ts': configWith(options),
    'a.spec.ts': `${IMPORTS}test('t', ({ page }) => page.title())`,
  }
  const { code, output } = await createProject(files).vitest([], { RIDEALONG_EXECUTABLE: '' })
  expect(output).toMatch(message)
  expect(code).toBe(1)
})

test('a headless browser has the same viewport', async () => {
  const { output } = await createProject({
    'vitest.config.ts': configWith('{ headless: true }'),
    'a.spec.ts': `${IMPORTS}test('t', async ({ page }) => {
      expect(await page.evaluate(() => [navigator.userAgent.includes('Headless'), innerWidth, innerHeight])).toEqual([true, 1280, 720])
    })`,
  }).vitest()
  expect(output).toContain('1 passed')
})
