import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { blocksIn, read } from '../system/examples/blocks.ts'
import { run, tempFolder } from '../system/harness/processes.ts'
import { fromCondaForge } from './conda-forge.ts'

const steps = blocksIn('docs/mac.md', 'yaml')[0]!.replace(/^(?=.)/gm, '      ')

test.for([
  read('.github/workflows/linux.yml'),
  read('.github/workflows/macos.yml'),
  `on: push\njobs:\n  test:\n    runs-on: macos-latest\n    steps:\n${steps}`,
  ...blocksIn('docs/ci.md', 'yaml'),
])('our workflow and those in the docs pass actionlint: %#', async (workflow) => {
  const file = join(tempFolder(), 'workflow.yml')
  writeFileSync(file, workflow)
  const actionlint = await fromCondaForge('actionlint', 'actionlint', 'RIDEALONG_ACTIONLINT')
  expect(await run(actionlint, [file])).toMatchObject({ code: 0, output: '' })
})
