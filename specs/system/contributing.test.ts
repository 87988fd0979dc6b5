import { cpSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { assertFreshBuild } from '../../scripts/require-fresh-build.ts'
import { REPO, run, tempFolder } from './harness/processes.ts'

function checkoutWith(files: Record<string, string>) {
  const folder = tempFolder()
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  return folder
}

test('the linter refuses each kind of import against the layers, and takes one along them', async () => {
  const folder = checkoutWith({
    'package.json': '{ "type": "module" }',
    'framework/driver/tab/type.ts': "export type { Page } from '../../fixtures/page/page.ts'",
    'framework/driver/tab/inline-type.ts': "export type Page = import('../../fixtures/page/page.ts').Page",
    'framework/fixtures/page/sibling.ts': "export const load = () => import('../scene/scene.ts')",
    'framework/core/unlisted/new.ts': "import '../steps/scope.ts'",
    'reporter/host.ts': "import '../framework/hosts/cli/main.ts'",
    'extension/content/core.ts': "import '../../framework/core/steps/scope.ts'",
    'framework/shared/node.ts': "import 'node:fs'",
    'framework/fixtures/page/fine.ts': "import '../../driver/tab/tab.ts'",
  })
  for (const name of ['.oxlintrc.json', 'layers.json', 'scripts/lint-layers.js'])
    cpSync(join(REPO, name), join(folder, name))
  const { code, output } = await run(join(REPO, 'node_modules/.bin/oxlint'), ['-f', 'unix'], { cwd: folder })
  expect(code).toBe(1)
  expect(output.match(/[\w-]+(?=\.ts:\d)/g)?.sort()).toEqual([
    'core',
    'host',
    'inline-type',
    'new',
    'node',
    'sibling',
    'type',
  ])
})

test('a build that is older than a source file stops the run, and names that file', () => {
  const names = ['framework/a.ts', 'extension/b.ts', 'reporter/c.test.ts', 'dist/NOTICES.txt']
  const folder = checkoutWith(Object.fromEntries(names.map((name) => [name, ''])))
  const touch = (name: string, seconds: number) => utimesSync(join(folder, name), seconds, seconds)
  for (const [index, name] of names.entries()) touch(name, index + 1)
  touch('reporter/c.test.ts', 100)
  expect(() => assertFreshBuild(folder)).not.toThrow()
  touch('extension/b.ts', 100)
  expect(() => assertFreshBuild(folder)).toThrow(/older than extension.b\.ts.*npm run build/)
})
