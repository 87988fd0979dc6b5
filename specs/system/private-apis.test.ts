/** What we use of Vitest and ivya that is not public. Each case renames one such thing in the real package. */
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { patchIvya } from '../../scripts/patch-ivya.ts'
import { REPO, tempFolder } from './harness/processes.ts'
import { configWith, createProject } from './harness/project.ts'

function runWithRenamed(pattern: RegExp) {
  const project = createProject({
    'vitest.config.ts': configWith("{ secrets: ['open-sesame-42'] }"),
    'a.spec.ts': `import { expect, test } from 'vitest'
      console.log('the spec ran with open-sesame-42')
      test('tells', () => expect('open-sesame-42').toBe(''))`,
    'register.js': "import { register } from 'node:module'\nregister('./rename.js', import.meta.url)",
    'rename.js': `export async function load(url, context, next) {
      const loaded = await next(url, context)
      if (!url.includes('/vitest/dist/') || !loaded.source) return loaded
      return { ...loaded, source: String(loaded.source).replace(${pattern}, '$&2') }
    }`,
  })
  return project.vitest([], { NODE_OPTIONS: `--import ${join(project.folder, 'register.js')}` })
}

test.for([
  ['onCollected', /\bonCollected\b/g],
  ['onTaskUpdate', /\bonTaskUpdate\b/g],
  ['onUserConsoleLog', /\bonUserConsoleLog\b/g],
  ['onUnhandledError', /\bonUnhandledError\b/g],
  ['onTaskArtifactRecord', /\bonTaskArtifactRecord\b/g],
  ['highlight', /\bhighlight\b/g],
  ['__vitest_worker__', /\b__vitest_worker__\b/g],
] as const)('a Vitest without %s runs no spec, and says why', async ([name, pattern]) => {
  const { code, output } = await runWithRenamed(pattern)
  expect(output).toContain(`this version of Vitest has no \`${name}\``)
  expect(output).not.toMatch(/sesame|the spec ran/)
  expect(code).toBe(1)
})

function buildWithRenamed(name: string) {
  const folder = join(tempFolder(), 'ivya/dist')
  cpSync(join(REPO, 'node_modules/ivya/dist'), folder, { recursive: true })
  const rename = (text: string) => text.replace(new RegExp(`\\b${name}\\b`, 'g'), 'renamed')
  for (const file of readdirSync(folder).filter((entry) => entry.endsWith('.js')))
    writeFileSync(join(folder, rename(file)), rename(readFileSync(join(folder, file), 'utf8')))
  const entryPoints = [join(folder, 'index.js')]
  return build({ entryPoints, bundle: true, write: false, logLevel: 'silent', plugins: [patchIvya] })
}

test.for([
  'kImplicitRoleByTagName',
  'getExplicitAriaRole',
  'validRoles',
  'getPseudoContentImpl',
  'getElementAccessibleName',
])('the build fails on an ivya without %s', async (name) => {
  await expect(buildWithRenamed(name)).rejects.toThrow(`"${name}" is not declared`)
})

test('the build fails on an ivya whose files have other names', async () => {
  await expect(buildWithRenamed('src')).rejects.toThrow('ivya has no dist/src-*.js to patch')
})
