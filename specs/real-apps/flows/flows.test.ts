/** Some flows, with one live run. `npm run flows` tries them all, with five. */
import { expect, onTestFinished, test } from 'vitest'
import { cleanUp } from '../../system/harness/processes.ts'
import type { AppName } from '../harness/apps.ts'
import { FLOWS, tryFlows } from './try-flows.ts'

const ALL: [AppName, numbers: number[]][] = [
  ['wiki', [2]],
  ['gitea', [1]],
  ['jupyter', [1]],
]
/** A flow takes two to three minutes. */
const CHOSEN = process.env.ALL_TESTS ? ALL : ALL.slice(0, 1)

test.for(CHOSEN)(
  'what is recorded on %s passes live and replayed, and fails on a wrong result',
  async ([name, numbers]) => {
    onTestFinished(cleanUp)
    const { results, leaks } = await tryFlows(
      name,
      numbers.map((number) => FLOWS[name][number - 1]),
    )
    expect(results).toHaveLength(numbers.length)
    for (const result of results) {
      const expected = { verified: true, livePasses: 1, failsOnFault: true, replays: true }
      expect.soft(result, `${result.output}\n${result.spec}`).toMatchObject(expected)
    }
    expect(leaks).toEqual([])
  },
)
