import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { transformSync } from 'esbuild'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { MAX_FILE_BYTES } from '../core/files/user-files.ts'
import { damagedText, damagedValue, expectTakenOrRefused, nested } from '../shared/fuzz.test-support.ts'
import { readRecording } from './read-recording.ts'
import { specFrom } from './spec-source.ts'
import { timeline } from './timeline.ts'

const folder = mkdtempSync(join(tmpdir(), 'ridealong-test-'))
const file = join(folder, 'given')
afterAll(() => rmSync(folder, { recursive: true }))

const sample = (name) => readFileSync(join(import.meta.dirname, 'import/samples', name), 'utf8')

/** What is taken has to become a timeline, and a spec that compiles. */
async function convert(content: string) {
  writeFileSync(file, content)
  const { events } = readRecording(file)
  timeline(events)
  transformSync((await specFrom(events)).source, { loader: 'ts' })
}

test.for(['ridealong.jsonl', 'every-event.jsonl', 'interceptor.jsonl', 'devtools.json'])(
  'a damaged %s is converted or refused',
  async (name) => {
    const text = sample(name)
    await convert(text)
    const damaged = name.endsWith('.json')
      ? damagedValue(JSON.parse(text)).map((value) => JSON.stringify(value))
      : damagedValue(JSON.parse(`[${text.trim().replaceAll('\n', ',')}]`)).map((lines) =>
          lines.map((line) => JSON.stringify(line)).join('\n'),
        )
    const inputs = fc.oneof(damagedText(text), damaged, damaged)
    await expectTakenOrRefused(inputs, convert, ['InvalidRecording', 'VersionMismatch'], 150)
  },
)

test('a recording that is too deep or too large is refused by that name', async () => {
  const query = nested('[{"by":"or","query":', '[]', '}]')
  const deep = `${sample('ridealong.jsonl')}{"type":"action","t":1,"action":{"do":"click"},"query":${query}}`
  await expect(convert(deep)).rejects.toThrow(/line 7 .* nested more than 500 deep/)
  truncateSync(file, MAX_FILE_BYTES + 1)
  expect(() => readRecording(file)).toThrow('more than 500 MiB')
})
