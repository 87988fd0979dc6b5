/** The package as a user gets it, on both Vitest versions. It needs the npm registry, so it is a command of its own. */
import { readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { HAS_DESKTOP } from '../system/harness/desktop.ts'
import { REPO, run, tempFolder } from '../system/harness/processes.ts'
import { fromCondaForge } from './conda-forge.ts'
import { followTutorial } from './tutorial.ts'
import { TYPED_PROJECT } from './typed-project.ts'

async function succeed(cwd: string, command: string, args: string[], env?: NodeJS.ProcessEnv) {
  const { code, output } = await run(command, args, { cwd, env })
  expect(code, `${command} ${args.join(' ')}\n${output}`).toBe(0)
  return output
}

/** The environment in which `node` is version 24. If this one is older, conda-forge's is installed in a cache. */
async function node24(): Promise<NodeJS.ProcessEnv> {
  if (Number.parseInt(process.versions.node) >= 24) return {}
  const node = await fromCondaForge('nodejs=24', 'node', 'RIDEALONG_NODE_24')
  return { PATH: dirname(node) + delimiter + process.env.PATH }
}

const SPEC = `import { expect, test, type Page } from 'ridealong'

const fill = (page: Page) => page.setContent('<ul><li>Tea</li></ul>')
let attempts = 0

test.describe('with an override', () => {
  test.describe.configure({ retries: 1 })
  test.use({ viewport: { width: 640, height: 480 } })

  test.beforeEach('opens', ({ page }, testInfo) => page.setContent(testInfo.title))

  test('retries, writes a tree, and takes soft and negated matchers', async ({ page, browserName }, testInfo) => {
    test.skip(browserName !== 'chromium')
    await test.step('fill', () => fill(page))
    expect(testInfo.retry).toBe(attempts)
    expect(++attempts).toBe(2)
    await expect.soft(page.getByRole('listitem')).not.toHaveText('Coffee')
    await expect(page.getByRole('list')).toMatchTree()
    expect(await page.locator('li').evaluate((item) => item.tagName + innerWidth)).toBe('LI640')
  })
})

const own = test.extend<{ list: Page; drink: string }>({
  drink: ['tea', { option: true }],
  list: async ({ page }, use, testInfo) => use(await page.setContent(testInfo.title).then(() => page)),
})
own('has fixtures of its own', async ({ list, drink }) => {
  await own.step(drink.toUpperCase(), () => expect(list.getByText('of its own')).toBeVisible())
})
test.extend('count', 2)("takes Vitest's form too", ({ count }) => expect(count.toFixed()).toBe('2'))
test.extend({ size: 3 })('and infers from an object', ({ size }) => expect(size.toFixed()).toBe('3'))
`
const NOT_AWAITED = `import { expect, test } from 'ridealong'
test('forgets to wait', ({ page }) => void expect(page).toHaveURL('about:blank'))
`
const TSCONFIG = {
  compilerOptions: { strict: true, noEmit: true, skipLibCheck: true, module: 'nodenext', lib: ['es2023', 'dom'] },
}

function install(folder: string, packages: string[], env?: NodeJS.ProcessEnv) {
  return succeed(
    folder,
    'npm',
    ['install', '--save-dev', '--prefer-offline', '--no-audit', '--no-fund', ...packages],
    env,
  )
}

async function tryOut(source: string, vitest: string, env: NodeJS.ProcessEnv, packageJson: object) {
  const folder = tempFolder()
  writeFileSync(join(folder, 'package.json'), JSON.stringify(packageJson))
  await install(folder, [source, `vitest@${vitest}`], env)
  await succeed(folder, 'npx', ['ridealong', 'init'], env)
  expect(await succeed(folder, 'npx', ['vitest', 'run'], env)).toMatch(new RegExp(`RUN +v${vitest}[^]*1 passed`))

  writeFileSync(join(folder, 'specs/first.spec.ts'), SPEC)
  writeFileSync(join(folder, 'specs/second.spec.ts'), NOT_AWAITED)
  const { output } = await run('npx', ['vitest', 'run'], { cwd: folder, env })
  expect(output).toMatch(/NotAwaited[^]*second\.spec\.ts:2[^]*1 written[^]*Tests +1 failed \| 4 passed/)
  return folder
}

let clone: string

beforeAll(async () => {
  // The work tree as it is, in a repository of its own: packing builds, and must not disturb this checkout.
  clone = tempFolder()
  await succeed(REPO, 'sh', [
    '-c',
    'git ls-files -zco --exclude-standard | tar --null -cf - -T - | tar -xf - -C "$0"',
    clone,
  ])
  const author = ['-c', 'user.name=Ridealong', '-c', 'user.email=test@localhost']
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    [...author, 'commit', '-qm', 'Test'],
  ])
    await succeed(clone, 'git', args)
})

test('from a git URL, with Vitest 4.1, in a CommonJS project', async () => {
  await tryOut(`git+file://${clone}`, '4.1', {}, { private: true })
})

let packing: Promise<string> | undefined

async function pack() {
  const packed = tempFolder()
  symlinkSync(join(REPO, 'node_modules'), join(clone, 'node_modules'))
  await succeed(clone, 'npm', ['pack', '--pack-destination', packed])
  const tarball = join(packed, readdirSync(packed)[0]!)
  await succeed(REPO, 'npx', ['publint', 'run', tarball, '--strict'])
  return tarball
}

test("from npm pack, a user's fixtures, page object and matcher compile with declarations and no library skipped", async () => {
  const folder = tempFolder()
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }))
  await install(folder, [await (packing ??= pack()), 'vitest@4.1', '@types/node@20'])
  for (const [name, text] of Object.entries(TYPED_PROJECT)) writeFileSync(join(folder, name), text)
  await succeed(REPO, 'npx', ['tsc', '-p', folder])
})

const PLAYWRIGHT_SUITE = {
  'playwright.config.ts': `import { defineConfig } from '@playwright/test'
    export default defineConfig({ globalSetup: './once.ts', projects: [
      { name: 'setup', testMatch: 'seed.ts' },
      { name: 'main', testMatch: 'seeded.ts', dependencies: ['setup'] },
    ] })`,
  'once.ts': "export default () => void (process.env.SETUPS = `${process.env.SETUPS ?? ''}x`)",
  'seed.ts': "import { test } from '@playwright/test'\ntest('seeds', () => void (process.env.SEED = '7'))",
  'seeded.ts': `import { expect, test } from '@playwright/test'
    test('is seeded', () => expect([process.env.SETUPS, process.env.SEED]).toEqual(['x', '7']))`,
}

test('from npm pack, with Vitest 5 on Node 24: its types compile, and a Playwright suite moves', async () => {
  const env = await node24()
  const folder = await tryOut(await (packing ??= pack()), '5', env, { private: true, type: 'module' })
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(TSCONFIG))
  await succeed(REPO, 'npx', ['tsc', '-p', folder])

  for (const [name, text] of Object.entries(PLAYWRIGHT_SUITE)) writeFileSync(join(folder, name), text)
  await succeed(folder, 'npx', ['ridealong', 'migrate'], env)
  const args = ['vitest', 'run', '--config', 'ridealong.config.ts', '--project', 'main', '-t', 'is seeded']
  expect(await succeed(folder, 'npx', args, env)).toMatch(/Tests +2 passed/)
})

test.runIf(HAS_DESKTOP)('from npm pack, the tutorial works as written', async () => {
  await followTutorial(await (packing ??= pack()))
})
