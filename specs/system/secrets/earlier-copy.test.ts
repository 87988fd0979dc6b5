import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ridealong } from '../harness/processes.ts'
import { createProject } from '../harness/project.ts'

const KEY = '7c1e9b04d2a85f36e0b7a41c98d3f5260ab4e7d1'
const sample = (name: string) => readFileSync(join(import.meta.dirname, '../replay/written-by-0.1.0', name), 'utf8')

test.for([
  ['--offline', 'a.files'],
  ['--replay=all', '__traffic__/a.spec.ts'],
])('with %s, the copy in a recording of 0.1.0 gets its last look', async ([flag, place]) => {
  const project = createProject({
    'old/events.jsonl': sample('ticket.jsonl'),
    'old/site.har': sample('ticket.har').replace(String.raw`\"agents\":98`, String.raw`\"sha1\":\"${KEY}\"`),
  })
  const args = ['convert', 'old', '--out', 'a.spec.ts', flag, '--verify', 'off']
  const { output } = await ridealong(args, { cwd: project.folder })
  expect(output).toMatch(/In the copy of the site:\n +\d+ random-looking string/)
  const copy = project.read(join(place, readdirSync(join(project.folder, place))[0]))
  expect(copy).toContain('sha1')
  expect(copy).not.toContain(KEY)
})
