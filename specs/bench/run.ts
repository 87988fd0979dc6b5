/** `npm run bench [topic…]`: runs each `<topic>.bench.ts` in turn. Run it on a machine that does nothing else. */
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { cpus, totalmem } from 'node:os'
import { join } from 'node:path'

const folder = import.meta.dirname
const all = readdirSync(folder).flatMap((name) => /^(.*)\.bench\.ts$/.exec(name)?.[1] ?? [])
const topics = process.argv.length > 2 ? process.argv.slice(2) : all
const unknown = topics.find((topic) => !all.includes(topic))
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${all.join(', ')}.`)

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`,
)
for (const topic of topics) {
  console.log(`\n## ${topic}\n`)
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', join(folder, `${topic}.bench.ts`)], {
    stdio: 'inherit',
  })
  if (status !== 0) process.exitCode = 1
}
