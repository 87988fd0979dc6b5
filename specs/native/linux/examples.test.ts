import { expect, test } from 'vitest'
import { blocksIn } from '../../system/examples/blocks.ts'
import { startExampleSite } from '../../system/examples/site.ts'
import { createProject, IMPORTS } from '../../system/harness/project.ts'

test('the examples in docs/mac.md pass, with the fixture app as theirs', async () => {
  const examples = blocksIn('docs/mac.md', 'ts').map((code) =>
    code.replaceAll('com.example.orders', 'ridealong-fixture'),
  )
  // The last holds the AppleScript recipes.
  expect(examples).toHaveLength(6)
  const [config, first] = examples[0]!.split('// orders.spec.ts')
  const { output } = await createProject({
    'vitest.config.ts': `import { ridealong } from 'ridealong/config'\n${config!.replace('allow: [', "allow: ['chrom*', ")}`,
    'a.spec.ts': `${IMPORTS}import { readPdf } from 'ridealong'
      test.override({ baseURL: '${await startExampleSite()}', timeout: 20_000 })
      ${first}
      ${examples[1]}
      ${examples[3]}
      ${examples[4]}
      test('the file dialog', async ({ page, mac }) => {
        await page.setContent('<input type="file" aria-label="Invoice">')
        ${examples[2]}
        await expect(browser.getByRole('dialog')).toBeHidden()
      })`,
  }).vitest()
  expect(output).toContain('Tests  5 passed (5)')
})
