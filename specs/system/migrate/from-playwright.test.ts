/** How a Playwright config runs. None of these needs a browser. */
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { freePort } from '../../../scripts/free-port.ts'
import { createProject } from '../harness/project.ts'

const VITEST_CONFIG = `import { fromPlaywright } from 'ridealong/config'
export default fromPlaywright(new URL('playwright.config.ts', import.meta.url))`
const LOG = `import { appendFileSync } from 'node:fs'
export const log = (text) => appendFileSync('log.txt', text + '\\n')`

function suite(config: string, files: Record<string, string>) {
  const head = "import { expect, test } from 'ridealong'\nimport { log } from './log'\n"
  const sources = Object.entries(files).map(([name, text]) => [name, /^[^/]+\.ts$/.test(name) ? head + text : text])
  const project = createProject({
    'vitest.config.ts': VITEST_CONFIG,
    'playwright.config.ts': `import { defineConfig, devices, expect } from 'ridealong'\n${config}`,
    'log.ts': LOG,
    ...Object.fromEntries(sources),
  })
  async function run(args: string[] = [], env: NodeJS.ProcessEnv = {}) {
    project.write('log.txt', '')
    const result = await project.vitest(args, env)
    return { ...result, log: project.read('log.txt').split('\n').slice(0, -1) }
  }
  return { ...project, run }
}

describe('projects that depend on each other', () => {
  const spec = (name: string) =>
    `test('${name}', ({}, { project }) => log(\`${name} in \${project.name} \${process.env.SEED}\`))`
  const { run } = suite(
    `export default defineConfig({ workers: 1, projects: [
      { name: 'main', dependencies: ['seed'] },
      { name: 'seed', testMatch: /seed/, dependencies: ['database'] },
      { name: 'database', testMatch: 'up.ts', teardown: 'down', workers: 1 },
      { name: 'down', testMatch: 'down.ts' },
      { name: 'nightly', default: false },
      { name: 'safari', use: devices['Desktop Safari'] },
    ] })`,
    {
      'up.ts': "test('up', () => { log('up'); expect(process.env.BREAK).toBeUndefined() })",
      'seed.ts': "test('seed', () => { log('seed'); process.env.SEED = '7' })",
      'down.ts': "test('down', () => log('down'))",
      '1.spec.ts': spec('one'),
      '2.spec.ts': `${spec('two')}\n// Vitest would start the longer file first.`,
    },
  )

  test('run in order, and hand their variables on', async () => {
    const { code, log, output } = await run()
    expect([code, log], output).toEqual([0, ['up', 'seed', 'one in main 7', 'two in main 7', 'down']])
    expect(output).toContain('Left out, as they need another browser engine: safari')
  })

  test('are not dropped by a filter', async () => {
    const { code, log, output } = await run(['--project', 'main', '-t', 'two', '2.spec'])
    expect([code, log], output).toEqual([0, ['up', 'seed', 'two in main 7', 'down']])
  })

  test('run in each shard', async () => {
    const { log, output } = await run(['--shard=2/2'])
    expect(log, output).toEqual(['up', 'seed', expect.stringContaining('in main 7'), 'down'])
  })

  test('are skipped after a failure, which is still torn down', async () => {
    const { code, log, output } = await run(['--reporter=verbose'], { BREAK: '1' })
    expect([code, log], output).toEqual([1, ['up', 'down']])
    expect(output).toContain('The project "database" has failed.')
  })
})

test("servers, the global setup and specs get the user's variables, and not Vitest's", async () => {
  const port = await freePort()
  const seen = 'JSON.stringify([process.env.BASE_URL, process.env.NODE_ENV, process.env.VITEST])'
  const { run } = suite(
    `export default defineConfig({
      globalSetup: 'scripts/setup', globalTeardown: './down',
      use: { baseURL: process.env.LATE_URL },
      webServer: [
        { command: 'node server.cjs', cwd: 'scripts', port: ${port}, gracefulShutdown: { signal: 'SIGTERM', timeout: 20000 } },
        { command: 'node -e "console.log(\\'on \\' + process.env.AT); setInterval(() => {}, 99)"', env: { AT: '4711' }, wait: { stdout: /on (?<queue>\\d+)/ } },
      ],
    })`,
    {
      'scripts/server.cjs': `const log = (text) => require('fs').appendFileSync('../log.txt', text + '\\n')
        process.on('SIGTERM', () => (log('stopped'), process.exit()))
        log('server ' + ${seen})
        require('http').createServer().listen(${port})`,
      'scripts/setup.cts': `const { log } = require('../log')
        module.exports = async ({ projects }) => {
          log('setup ' + ${seen} + projects.length)
          process.env.LATE_URL = 'http://127.0.0.1:' + process.env.QUEUE
          return () => log('returned')
        }`,
      'down.ts': "export default () => log('teardown')",
      'a.spec.ts': `test('a', ({ baseURL }) => log(baseURL + ' ' + ${seen}))`,
    },
  )
  const { code, log, output } = await run([], { BASE_URL: 'mine' })
  const values = '["mine",null,null]'
  expect([code, log], output).toEqual([
    0,
    [`server ${values}`, `setup ${values}1`, `http://127.0.0.1:4711 ${values}`, 'returned', 'teardown', 'stopped'],
  ])
  expect((await run([], { NODE_ENV: 'test', BASE_URL: undefined })).log[0]).toBe('server [null,"test",null]')
})

test('the config reaches the workers whole, and a library on Playwright gets Ridealong', async () => {
  const project = suite(
    `expect.extend({ toBeTea: (drink) => ({ pass: drink === 'tea', message: () => 'no tea' }) })
    class Menu { first() { return 'tea' } }
    export default defineConfig({ workers: 1, repeatEach: 2, use: { menu: new Menu() } }, { use: { size: 0 } })`,
    {
      'package.json': '{ "type": "module", "devDependencies": { "modern": "1", "older": "1" } }',
      'own.ts': `import { mergeTests } from 'ridealong'
        import { test as modern } from 'modern'
        import { test as older } from 'older'
        export const own = mergeTests(modern, older).extend({ menu: [null, { option: true }], size: [5, { option: true }],
        heat: ['low', { option: true, scope: 'worker' }],
        oven: [({ heat }, use) => (log(heat), use()), { scope: 'worker', auto: true }],
        profile: ({ browser }, use) => use(browser), signIn: ({ request }, use) => use(() => request.cookies()) })`,
      'a.spec.ts': `import { own } from './own'
        own.use({ heat: 'high', size: undefined })
        own('a', ({ menu, size }) => { expect(menu.first()).toBeTea(); log('size ' + size) })`,
      'c.spec.ts': `for (const hook of ['first', 'second']) test.afterEach(({}, { repeatEachIndex }) => void (repeatEachIndex || log(hook)))
        test('c', ({}, { line }) => expect([line]).toEqual(expect.arrayOf(4)))`,
      'none.spec.ts': '',
      'b.spec.ts': `import { own } from './own'
        own('b', async ({ one, two, signIn, profile, browser }) => { expect([await signIn(), profile]).toEqual([[], browser]); log(one + two) })`,
    },
  )
  const peer = '"peerDependencies": { "@playwright/test": "*" }'
  project.write('node_modules/modern/package.json', `{ "type": "module", ${peer} }`)
  project.write(
    'node_modules/modern/index.js',
    "import base from '@playwright/test'\nexport const test = base.extend({ one: 1 })",
  )
  project.write('node_modules/older/package.json', `{ ${peer} }`)
  project.write('node_modules/older/index.js', "exports.test = require('@playwright/test').test.extend({ two: 2 })")
  const { code, log, output } = await project.run()
  expect([code, log], output).toEqual([0, ['high', 'size 0', 'size 0', 'low', '3', '3', 'first', 'second']])
})

test('nothing passes on a missing baseline, an option that is refused, a retry or a failed teardown', async () => {
  const project = suite(
    `export default defineConfig({
      snapshotPathTemplate: 'kept{/projectName}/{testFileName}/{arg}{ext}', retries: 1, failOnFlakyTests: true,
      globalTeardown: process.env.DOWN,
      projects: [{ name: 'text', testMatch: 'text*' }, { name: 'flaky', testMatch: 'flaky*' }, { name: 'odd', testMatch: 'text*', use: { locale: 'not one' } }],
    })`,
    {
      'text.spec.ts': "test('says', () => expect(process.env.WORD ?? 'tea').toMatchSnapshot('a word.txt'))",
      'flaky.spec.ts': "test('at last', ({}, { retry }) => expect(retry).toBe(1))",
      'down.ts': "export default () => { throw new Error('left behind') }",
    },
  )
  const first = await project.run()
  expect(first.output).toMatch(/has no baseline at kept.text.text.spec.ts.a-word.txt/)
  expect(first.output).toMatch(/the project "odd" cannot run.*\n.*`locale` takes a language tag/)
  expect(existsSync(join(project.folder, 'kept'))).toBe(false)

  expect(await project.run(['--project=text', '-u'], { DOWN: './down.ts' })).toMatchObject({
    code: 1,
    output: expect.stringContaining('left behind'),
  })
  expect(project.read('kept/text/text.spec.ts/a-word.txt')).toBe('tea')
  expect(await project.run(['--project=text'], { WORD: 'coffee' })).toMatchObject({
    code: 1,
    output: expect.stringMatching(/Expected: "tea"\nReceived: "coffee"/),
  })
  expect(await project.run(['--project=text', '--project=flaky'])).toMatchObject({
    code: 1,
    output: expect.stringMatching(/2 passed[^]*1 passed only on a retry|1 passed only on a retry[^]*2 passed/),
  })

  rmSync(join(project.folder, 'playwright.config.ts'))
  expect((await project.run()).output).toContain('there is no playwright.config.ts')
})
