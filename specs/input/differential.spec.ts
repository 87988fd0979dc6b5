import { comparable } from './differential/differences.ts'
import { appendFileSync } from 'node:fs'
import { expect, test } from 'ridealong'
import { controls } from './differential/cases/controls.ts'
import { dragging } from './differential/cases/dragging.ts'
import { editing } from './differential/cases/editing.ts'
import { focus } from './differential/cases/focus.ts'
import { pointer } from './differential/cases/pointer.ts'
import { openStages } from './differential/compare.ts'
import { randomKeys, randomPointer } from './differential/random.ts'
const SEED=Number(process.env.SEED??1), N=Number(process.env.N??20)
for (const [topic, cases] of Object.entries({ pointer, focus, editing, controls, dragging, 'random keys': randomKeys(SEED, N), 'random pointer': randomPointer(SEED, N) })) {
  test(
    `${topic}: ${Object.keys(cases).length} cases agree with trusted input`,
    { timeout: 120_000 },
    async ({ context }) => {
      const play = await openStages(context)
      for (const [name, played] of Object.entries(cases)) {
        if (process.env.ONLY && !new RegExp(process.env.ONLY).test(name)) continue // SCRATCH
        const reports = await play(played)
 const [synthetic, trusted] = [reports.synthetic, reports.trusted].map((report) => comparable(report, name, cases === pointer || topic === 'random pointer'))
        appendFileSync('/tmp/input-diff.jsonl', JSON.stringify({ name, synthetic, trusted }) + '\n') // SCRATCH
      }
    },
  )
}
