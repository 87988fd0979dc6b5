/** Two flows of each app, with one live run. `npm run flows` tries them all, with five. */
import { expect, test } from 'vitest'
import { APP_NAMES, type AppName } from '../harness/apps.ts'
import { FLOWS, tryFlows, type Result } from './try-flows.ts'

const CHOSEN: Record<AppName, number[]> = { gitea: [2, 5], jupyter: [3, 5], 'node-red': [2, 4], wiki: [2, 3] }

const isGood = ({ verified, livePasses, failsOnFault, replays }: Result) =>
  verified && livePasses === 1 && failsOnFault && replays
const shown = (results: Result[]) => results.map(({ output, spec }) => `${output}\n${spec}`).join('\n')

const all: Result[] = []

test.concurrent.for(APP_NAMES)(
  'what is recorded on %s holds no secret, and passes on no wrong result',
  async (name) => {
    const flows = CHOSEN[name].map((number) => FLOWS[name][number - 1])
    const { results, leaks } = await tryFlows(name, flows)
    all.push(...results)
    expect(leaks).toEqual([])
    expect(shown(results.filter(({ passesOnFault }) => passesOnFault))).toBe('')
  },
)

// Each run records anew, at the pace that the machine allows. `npm run flows` holds all twenty to nine in ten.
test('at least six of the eight are verified, pass live and replayed, and fail on a wrong result', () => {
  const others = shown(all.filter((it) => !isGood(it)))
  if (others) console.warn(others)
  expect(all.filter(isGood).length).toBeGreaterThanOrEqual(6)
})
