import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { REPO, startSites } from '../system/harness/processes.ts'
import { configWith, createProject } from '../system/harness/project.ts'

test('10,000 requests and 50,000 socket messages in one test are all captured, in order', async () => {
  const { url } = await startSites()
  const copies = ['volume.spec.ts', 'site.ts'].map((name) => [
    name,
    readFileSync(join(REPO, 'specs/net', name), 'utf8'),
  ])
  const config = configWith(`{ baseURL: '${url}', browser: 'launch' }`)
  const project = createProject({ ...Object.fromEntries(copies), 'vitest.config.ts': config })
  const { code, output } = await project.vitest(['--reporter=verbose'], { REQUESTS: '10000', MESSAGES: '50000' })
  expect(code, output).toBe(0)
  expect(output).toContain('10000 requests and 50000 socket messages')
})
