/** Runs the docs' examples. Those of docs/mac.md are in specs/native, and the tutorial and the workflows in specs/package. */
import { mkdirSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { liveProject } from '../harness/live.ts'
import { CLI, REPO, run, start, startSites } from '../harness/processes.ts'
import { configWith, createProject } from '../harness/project.ts'
import { blocksIn, DOC_PAGES } from './blocks.ts'
import { startExampleSite } from './site.ts'
import { STAGES } from './stages.ts'

const SHOP_PASSWORD = 'correct-horse-battery'
const [site, fixtures] = await Promise.all([startExampleSite(), startSites()])
const examplesIn = (page: string, language: string) =>
  blocksIn(page, language).map((code) => code.replaceAll('https://shop.example', site))

test('every TypeScript example passes', async () => {
  const specs = DOC_PAGES.filter((page) => !['docs/mac.md', 'docs/tutorial.md'].includes(page)).flatMap((page) => {
    const examples = examplesIn(page, 'ts')
    expect(STAGES[page] ?? [], `the stages for ${page}`).toHaveLength(examples.length)
    return examples.map((code, i) => [`${page.replace('docs/', '')}-${i + 1}.spec.ts`, STAGES[page]![i]!(code)])
  })
  const [config] = examplesIn('docs/getting-started.md', 'ts')
  const signIn = examplesIn('docs/signing-in.md', 'ts').find((code) => code.startsWith('// sign-in.ts'))
  const { output } = await createProject({
    'vitest.config.ts': configWith(`{ baseURL: '${site}' }`, '{ maxWorkers: 1 }'),
    'config.ts': config!,
    'sign-in.ts': signIn!,
    'specs/receipt.pdf': '%PDF',
    ...Object.fromEntries(specs),
  }).vitest([], { SHOP_PASSWORD, FIXTURES: fixtures.url })
  expect(output).toMatch(
    new RegExp(`Test Files  ${specs.length} passed \\(${specs.length}\\)\n +Tests  \\d+ passed \\(`),
  )
})

test('the commands that the docs show work, and print what they show', async () => {
  const live = liveProject('{ timeout: 20_000 }', { SHOP_PASSWORD })
  const bin = join(live.folder, 'node_modules/.bin')
  mkdirSync(bin)
  symlinkSync(CLI, join(bin, 'ridealong'))
  symlinkSync(join(REPO, 'node_modules/vitest/vitest.mjs'), join(bin, 'vitest'))
  async function shell(script: string, env = {}) {
    const where = { cwd: live.folder, env: { ...live.where.env, PATH: bin + delimiter + process.env.PATH, ...env } }
    const { code, output } = await run('sh', ['-ec', script], where)
    expect(code, `${script}\n${output}`).toBe(0)
    return output
  }

  expect(await shell(examplesIn('docs/agents.md', 'sh')[0]!)).toMatch(/POST \S*\/api\/orders 201[^]*1 passed/)
  expect(
    await shell(examplesIn('docs/report.md', 'sh')[0]!.replace(/report +#.*/, 'report --print'), {
      E2E_PASSWORD: SHOP_PASSWORD,
    }),
  ).toMatch(/1 passed[^]*index\.html\n$/)

  for (const exchange of examplesIn('docs/cli.md', 'console')[0]!.split(/^\$ /m).slice(1)) {
    const [command = '', ...lines] = exchange.trimEnd().split('\n')
    const output = await shell(command)
    for (const stretch of lines.join('\n').split('\n…')) expect(output).toContain(stretch)
  }

  await live.ok('open', `${site}/checkout`)
  const server = start(process.execPath, [CLI, 'serve'], live.where)
  const [, URL, TOKEN] = await server.printed(/(http:\/\/127\.0\.0\.1:\d+)\n.*Bearer (\S+)\n/)
  await shell(examplesIn('docs/cli.md', 'sh')[0]!, { URL, TOKEN })
  expect(await live.ok('eval', 'location.search')).toContain('email=ada%40shop.example&terms=on')
})
