/** What `ridealong migrate` writes, and what it lists. */
import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ridealong } from '../harness/processes.ts'
import { createProject } from '../harness/project.ts'

function suite(files: Record<string, string>) {
  const project = createProject(files)
  if (!files['vitest.config.ts']) rmSync(join(project.folder, 'vitest.config.ts'))
  const all = () =>
    Object.fromEntries(
      readdirSync(project.folder, { recursive: false, withFileTypes: true })
        .filter(({ name }) => name !== 'node_modules')
        .flatMap(({ name }) => [
          name,
          ...(statSync(join(project.folder, name)).isDirectory()
            ? readdirSync(join(project.folder, name), { recursive: true }).map((inner) => `${name}/${String(inner)}`)
            : []),
        ])
        .filter((name) => statSync(join(project.folder, name)).isFile())
        .map((name) => [name, readFileSync(join(project.folder, name), 'latin1')]),
    )
  return { ...project, all, migrate: (...args: string[]) => ridealong(['migrate', ...args], { cwd: project.folder }) }
}

const WAYS_TO_IMPORT = `import base, { expect, type Page } from "§" // stays: '@playwright/test'
import type * as types from '§'
import old = require('§')
export { mergeTests } from '§'
export * from '§'
type Row = import('§').Locator
const later = () => import(\`§\`)
/** @type {import('§').Page} */
const advice = "import { test } from '@playwright/test'"
`

describe('a suite with all kinds of files', () => {
  const project = suite({
    'package.json': `{\r\n\t"scripts": {\r\n\t\t"e2e": "tsc && playwright test -c playwright.config.js -g \\"@smoke\\" -j 2",\r\n\t\t"ui": "playwright test --ui",\r\n\t\t"unit": "vitest"\r\n\t}\r\n}`,
    'playwright.config.js': `const { devices } = require('@playwright/test')
      module.exports = {
        testDir: 'e2e',
        reporter: [['./slack.js']],
        projects: [
          { name: 'chrome', testIgnore: /gecko/, use: { httpCredentials: { username: 'ada', password: 'correct-horse' } } },
          { name: 'gecko', use: devices['Desktop Firefox'] },
        ],
      }`,
    'e2e/ways.ts': WAYS_TO_IMPORT.replaceAll('§', '@playwright/test'),
    'e2e/windows.spec.ts': "\ufeffimport { test } from 'playwright/test'\r\nimport './page'\r\n",
    'e2e/page.ts': "import type { Fixtures, Page } from 'playwright-core'",
    'e2e/desktop.spec.ts': `import { _electron, test } from '@playwright/test'
      test('traces', ({ context }) => context.tracing.start())
      test.use({ browserName: 'webkit' })
      test('hurries', ({ page }) => { expect(page).not.toHaveTitle('Tea'); expect([]).toHaveLength(0) })`,
    'e2e/gecko.spec.ts': "import { test } from '@playwright/test'",
    'e2e/broken.ts': "import { test } from '@playwright/test'\nconst = 1",
    'tools/print.js': "const { chromium } = require('playwright')",
    'other/package.json': '{}',
    'other/a.spec.ts': "import { test } from '@playwright/test'",
    '.github/workflows/e2e.yml': 'steps:\n  - run: npx playwright test --shard=${{ matrix.shard }}/4\n',
  })
  project.write('e2e/latin1.spec.ts', Buffer.from("import { test } from '@playwright/test' // Grüße", 'latin1'))
  chmodSync(join(project.folder, 'e2e/ways.ts'), 0o755)
  const before = project.all()

  test('a dry run writes nothing, and lists by file and line what is left', async () => {
    const { code, output } = await project.migrate('--dry-run')
    expect([code, project.all()]).toEqual([0, before])
    await expect(output).toMatchFileSnapshot('dry-run.txt')
  })

  test('it changes only the names of modules and the scripts, and keeps each old file', async () => {
    const { changed, copies } = JSON.parse((await project.migrate('--json')).stdout)
    const after = project.all()
    expect(after['e2e/ways.ts']).toBe(WAYS_TO_IMPORT.replaceAll('§', 'ridealong'))
    expect(statSync(join(project.folder, 'e2e/ways.ts')).mode & 0o777).toBe(0o755)
    expect(project.read('e2e/windows.spec.ts')).toBe("\ufeffimport { test } from 'ridealong'\r\nimport './page'\r\n")
    expect(after['e2e/latin1.spec.ts']).toBe("import { test } from 'ridealong' // Grüße")
    expect(after['e2e/page.ts']).toBe("import type { FixtureDefinitions as Fixtures, Page } from 'ridealong'")
    expect(after['package.json']).toBe(
      before['package.json']!.replace(
        /playwright test -c.*2/,
        'vitest run --config ridealong.config.mjs -t \\"@smoke\\" --maxWorkers 2',
      ),
    )
    expect(after['ridealong.config.mjs']).not.toContain('correct-horse')
    for (const [name, text] of Object.entries(before))
      expect(after[changed.includes(name) ? `${copies}/${name}.orig` : name], name).toBe(text)
  })

  test('a second run changes nothing', async () => {
    const migrated = project.all()
    expect((await project.migrate()).output).toContain('Kept ridealong.config.mjs')
    expect(project.all()).toEqual(migrated)
  })
})

test('a config that cannot run is named with its cause, and the files still move', async () => {
  const project = suite({
    'vitest.config.ts': 'export default {}',
    'e2e/playwright.config.ts': "import 'not-installed'\nexport default {}",
    'e2e/a.spec.ts': "import { test } from '@playwright/test'",
  })
  const { output } = await project.migrate()
  expect(output).toMatch(/could not load e2e.playwright.config.ts\n.*not-installed/)
  expect(output).toContain('`npx vitest run --config e2e/ridealong.config.ts`')
  expect(project.read('e2e/a.spec.ts')).toContain("'ridealong'")
})

test('the files of a config that is not named stay as they are', async () => {
  const spec = "import { test } from '@playwright/test'"
  const project = suite({
    'playwright.config.ts': "export default { testDir: 'e2e' }",
    'playwright.smoke.config.ts': "export default { testDir: 'smoke' }",
    'e2e/a.spec.ts': spec,
    'smoke/a.spec.ts': spec,
  })
  await project.migrate('playwright.smoke.config.ts')
  expect([project.read('e2e/a.spec.ts'), project.read('smoke/a.spec.ts')]).toEqual([
    spec,
    "import { test } from 'ridealong'",
  ])
  expect(project.read('ridealong.smoke.config.ts')).toContain("'playwright.smoke.config.ts'")
})

test('at the top of a monorepo, it names the packages to move', async () => {
  const project = suite({ 'apps/web/package.json': '{}', 'apps/web/playwright.config.ts': 'export default {}' })
  expect(await project.migrate()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`ridealong migrate ${join('apps/web/playwright.config.ts')}`),
  })
})
