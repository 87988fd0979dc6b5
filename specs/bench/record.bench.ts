/** How long `ridealong record` takes from Ctrl-C to its verdict, for fifteen steps. The target is under 30 s. */
import { cleanUp } from '../system/harness/processes.ts'
import { openClub, useClub } from '../system/recorder/club.ts'
import { median, rounded, timed } from './figures.ts'

const ROUNDS = 3
const TARGET_MS = 30_000

try {
  const club = await openClub()
  const times: number[] = []
  for (let round = 0; round < ROUNDS; round++) {
    club.state.posts = []
    const recorder = await club.record(useClub, '--out', 'club.spec.ts', '--force')
    times.push(await timed(() => recorder.ended))
    if (!/: 15 steps[^]*is verified/.test(recorder.output())) throw new Error(recorder.output())
    if (round === 0) console.log(recorder.output())
  }
  console.log(
    `The check takes ${rounded(median(times) / 1000)} s (median of ${ROUNDS}). The target is ${TARGET_MS / 1000} s.`,
  )
  if (median(times) >= TARGET_MS) process.exitCode = 1
} finally {
  await cleanUp()
}
