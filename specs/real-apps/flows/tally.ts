/**
 * `npm run flows -- [APP | APP-NUMBER]… [--live 5] [--keep FOLDER]` tries all the flows, or those named, and prints
 * the tally. `--keep` leaves the specs and their recordings in a folder, to be read.
 */
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { cleanUp } from '../../system/harness/processes.ts'
import { APP_NAMES } from '../harness/apps.ts'
import { FLOWS, tryFlows, type Result } from './try-flows.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { live: { type: 'string', default: '5' }, keep: { type: 'string' } },
})
const liveRuns = Number(values.live)
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void cleanUp().then(() => process.exit(1)))

const all: Result[] = []
const leaks: string[] = []
for (const name of APP_NAMES) {
  const isWanted = (_flow: unknown, i: number) =>
    positionals.length === 0 || positionals.some((it) => it === name || it === `${name}-${i + 1}`)
  const flows = FLOWS[name].filter(isWanted)
  if (flows.length === 0) continue
  try {
    const tried = await tryFlows(name, flows, { liveRuns, log: console.log })
    all.push(...tried.results)
    leaks.push(...tried.leaks)
    if (values.keep) cpSync(tried.folder, join(values.keep, name), { recursive: true })
  } finally {
    await cleanUp()
  }
}

const columns = ['title', 'steps', 'verified', 'livePasses', 'failsOnFault', 'replays', 'locators', 'positional']
console.table(all, columns)
const sum = (of: (result: Result) => number | boolean) => all.reduce((total, result) => total + Number(of(result)), 0)
const [good, failing] = [
  sum((it) => it.verified && it.livePasses === liveRuns && it.replays),
  sum((it) => it.failsOnFault),
]
const [positional, locators] = [sum((it) => it.positional), sum((it) => it.locators)]
console.log(`${good} of ${all.length} are verified, pass live ${liveRuns} times, and pass replayed a month later.
${failing} of ${all.length} fail when the app gets their last write wrong.
${positional} of ${locators} locators count, or use a position.
${leaks.length} files hold a secret.${leaks.map((path) => `\n  ${path}`).join('')}`)
process.exitCode = Number(
  good < 0.9 * all.length || failing < all.length || positional > locators / 20 || leaks.length > 0,
)
