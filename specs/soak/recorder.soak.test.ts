/** Records every flow of the desk from real input, and tries the specs on the desk as it is, broken and redesigned. */
import { cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { HAS_DESKTOP } from '../system/harness/desktop.ts'
import { REPO, run } from '../system/harness/processes.ts'
import { configWith } from '../system/harness/project.ts'
import { FLOWS, OTHER_FLOWS, PASSWORD } from '../system/recorder/flows.ts'
import { openStudio } from '../system/recorder/studio.ts'

const REPLAYS = 10
const COUNT = Object.keys(FLOWS).length

describe.runIf(HAS_DESKTOP)('recorded specs', { timeout: 1_800_000 }, async () => {
  const { project, record, control } = await openStudio()
  const specs = () => readdirSync(project.folder).filter((name) => name.endsWith('.spec.ts'))

  async function replay(variant: object, options: string, filter: string) {
    await control(variant)
    project.write('replay.config.ts', configWith(options, '{ isolate: false, maxWorkers: 1 }'))
    await project.vitest([filter, '--config=replay.config.ts', '--reporter=json', '--outputFile=results.json'], {
      E2E_PASSWORD: PASSWORD,
    })
    const { testResults } = JSON.parse(project.read('results.json'))
    return testResults
      .flatMap((file) => file.assertionResults)
      .map(({ title, status, failureMessages }) => ({ title, status, why: failureMessages[0] }))
  }

  test.for(Object.keys(FLOWS))('%s is recorded and verified', async (page) => {
    const { output, spec } = await record(page, FLOWS[page])
    expect(output, spec).toContain('The spec is verified')
    if (page === 'at/seats') expect(spec).toContain("scene.getByText('Aisle').click()")
    expect(spec).not.toMatch(/el-[a-z]{7}|desk-[a-z]|online|analytics|TODO/)
  })

  test('they pass the formatter, the linter and the type checker', async () => {
    for (const name of ['.oxfmtrc.json', '.oxlintrc.json']) cpSync(join(REPO, name), join(project.folder, name))
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      noUnusedLocals: true,
      noUnusedParameters: true,
      module: 'nodenext',
      types: ['node'],
      typeRoots: [join(REPO, 'node_modules/@types')],
    }
    project.write('tsconfig.json', JSON.stringify({ compilerOptions, include: ['*.spec.ts'] }))
    const env = { PATH: `${join(REPO, 'node_modules/.bin')}:${process.env.PATH}` }
    expect(await run('tsc', ['-p', 'tsconfig.types.json'], { cwd: REPO, env })).toMatchObject({ code: 0 })
    for (const [tool, ...args] of [['oxfmt', '--check', ...specs()], ['oxlint', '--type-aware', ...specs()], ['tsc']]) {
      expect(await run(tool, args, { cwd: project.folder, env })).toMatchObject({ code: 0 })
    }
  })

  test(`each passes ${REPLAYS} times running`, async () => {
    // A file that imports a spec again, under another query, runs its test again.
    const imports = specs().flatMap((name) => Array.from({ length: REPLAYS }, (_, i) => `import './${name}?${i}'\n`))
    project.write('all.test.ts', imports.join(''))
    const results = await replay({}, '{ browser: "launch", report: false }', 'all.test.ts')
    expect(results.filter(({ status }) => status !== 'passed')).toEqual([])
    expect(results).toHaveLength(COUNT * REPLAYS)
  })

  test('they pass with other classes, ids and wrappers', async () => {
    const results = await replay({ redesigned: true }, '{ browser: "launch", report: false }', '.spec.ts')
    expect(results.filter(({ status }) => status !== 'passed')).toEqual([])
    expect(results).toHaveLength(COUNT)
  })

  test.for([
    ['api fails', /toHaveRequest[^]*500/],
    ['no handler', /toHaveRequest|toMatchTree|toBeVisible|toHaveText|waited .* for .*(popup|dialog)/],
    ['wrong text', /toMatchTree|getByText|toBeVisible|toHaveText/],
  ] as const)('each fails when the desk is broken: %s', async ([fault, reason]) => {
    const results = await replay({ fault }, '{ browser: "launch", report: false, timeout: 3000 }', '.spec.ts')
    expect(results.filter(({ status, why }) => status !== 'failed' || !reason.test(why))).toEqual([])
    expect(results).toHaveLength(COUNT)
  })

  test.for(Object.keys(OTHER_FLOWS))('%s is recorded and verified too', async (page) => {
    const { output, spec } = await record(page, OTHER_FLOWS[page])
    expect(output, spec).toContain('The spec is verified')
    expect(output).not.toContain('Warning')
  })
})
