/** Ridealong beside what a project already has: unit tests, other packages, coverage and a pool. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { REPO, ridealong } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

test("in a monorepo with Istanbul, paths start from the package and a page object's functions reach the page", async () => {
  const project = createProject({
    'vitest.config.ts': `export default { test: { projects: ['apps/*'], coverage: { provider: 'istanbul', reporter: 'json' } } }`,
    'apps/web/vitest.config.ts': configWith('{}', "{ globalSetup: 'setup.ts' }"),
    'apps/web/setup.ts': `import { expect, request } from 'ridealong'
      export default async () => expect.poll(async () => (await request.newContext()).cookies()).toEqual([])`,
    'apps/web/notes.txt': 'tea',
    'apps/web/form.ts': `export const sizeOf = (page) =>
      page.locator('input').evaluate(({ files }, unit = ' bytes') => (files.length > 0 ? files[0].size + unit : 'none'))`,
    'apps/web/a.spec.ts': `${IMPORTS}import { sizeOf } from './form.ts'
      test('uploads', async ({ page }) => {
        await page.setContent('<input type="file">')
        await page.locator('input').setInputFiles('notes.txt')
        expect(await sizeOf(page)).toBe('3 bytes')
        await page.context().storageState({ path: 'state.json' })
        expect(await page.locator('input').screenshot()).toMatchSnapshot('field.png')
      })`,
  })
  const { code, output } = await project.vitest(['--coverage'])
  expect(code, output).toBe(0)
  expect(project.read('apps/web/state.json')).toContain('cookies')
  expect(project.read('coverage/coverage-final.json')).toContain('form.ts')
  expect(project.read(`apps/web/__snapshots__/a.spec.ts/field-web-${process.platform}.png`)).toMatch(/^.PNG/)
})

test('a pool of VM contexts is refused by name', async () => {
  const { code, output } = await createProject({ 'a.spec.ts': '' }).vitest(['--pool=vmThreads'])
  expect([code, output]).toEqual([1, expect.stringMatching(/cannot run in the pool `vmThreads`\n.*forks/)])
})

test('beside unit tests, `init` and the commands that write specs agree on where those go', async () => {
  const { folder: cwd } = createProject({
    'vitest.config.ts': 'export default {}',
    'flow.json': readFileSync(join(REPO, 'framework/recorder/import/samples/devtools-select.json'), 'utf8'),
  })
  const convert = async (out: string) =>
    (await ridealong(['convert', 'flow.json', '--out', out, '--verify', 'off'], { cwd })).output
  expect((await ridealong(['init'], { cwd })).output).toContain('specs/NAME.e2e.ts')
  expect(await convert('specs/pay.spec.ts')).toContain(
    'ridealong.config.ts does not collect this file, so no run has it. Name it specs/pay.e2e.ts.',
  )
  expect(await convert('specs/pay.e2e.ts')).toContain('`npx vitest run --config ridealong.config.ts specs/pay.e2e.ts`')
})

test("without isolation, no file runs with another file's options", async () => {
  const { output } = await createProject({
    'vitest.config.ts': configWith('{}', '{ isolate: false, maxWorkers: 1 }'),
    'a.spec.ts': `${IMPORTS}test.use({ locale: 'de-DE' })\ntest('a', () => {})`,
    'b.spec.ts': `${IMPORTS}test.use({ timezoneId: 'Asia/Tokyo' })\ntest('b', () => {})`,
  }).vitest()
  expect(output).toMatch(/would run with the `(locale|timezoneId)` that [ab].spec.ts sets[^]*1 failed \| 1 passed/)
})
