/** The samples are as `ridealong record --offline` of 0.1.0 wrote them. Their site is not running. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ridealong } from '../harness/processes.ts'
import { configWith, createProject } from '../harness/project.ts'

const sample = (name: string) => readFileSync(join(import.meta.dirname, 'written-by-0.1.0', name), 'utf8')

test('the offline specs of 0.1.0 pass, and its recording becomes a spec with an archive', async () => {
  const recording = '20261230-061843-454-Z76zBc'
  const project = createProject({
    'vitest.config.ts': configWith('{ timeout: 15_000 }', '{ maxWorkers: 1 }'),
    'sign-in.spec.ts': sample('sign-in.spec.ts.txt'),
    'sign-in.files/site.har': sample('sign-in.har'),
    'ticket.spec.ts': sample('ticket.spec.ts.txt'),
    'ticket.files/site.har': sample('ticket.har'),
    [`.ridealong/recordings/${recording}/events.jsonl`]: sample('ticket.jsonl'),
    [`.ridealong/recordings/${recording}/site.har`]: sample('ticket.har'),
  })
  const flags = ['--out', 'new.spec.ts', '--replay', 'all', '--verify', 'off']
  const converted = await ridealong(['convert', recording, ...flags], { cwd: project.folder })
  expect(converted.code, converted.output).toBe(0)
  expect(project.read('new.spec.ts')).toContain("replay: 'all'")

  const { code, output } = await project.vitest()
  expect(code, output).toBe(0)
  expect(output).toContain('Tests  3 passed')
})
