/** What a warm command costs beyond starting Node. The target is under 100 ms. */
import { liveProject, refIn } from '../system/harness/live.ts'
import { cleanUp, run, startSites } from '../system/harness/processes.ts'
import { median, percentile, rounded, timed } from './figures.ts'

const ROUNDS = 30
const TARGET_MS = 100

try {
  const live = liveProject(`{ baseURL: '${(await startSites()).url}' }`)
  const cold = await timed(() => live.cli('open', '/reading/'))
  const button = refIn(await live.ok('find', 'Remind'), 'Remind')

  const commands = [['tabs'], ['tree'], ['text'], ['read'], ['eval', '1'], ['net', 'log'], ['click', button]]
  const [bare, times]: [number[], number[][]] = [[], commands.map(() => [])]
  for (let round = 0; round <= ROUNDS; round++) {
    // In turns, so that a slow moment falls on all alike. The first round imports the handlers.
    const keep = (list: number[], time: number) => round > 0 && list.push(time)
    keep(bare, await timed(() => run(process.execPath, ['-e', '0'], live.where)))
    for (const [i, command] of commands.entries()) keep(times[i]!, await timed(() => live.cli(...command)))
    // A click's effects are awaited by the command after it, which would be timed for that.
    await live.ok('steps', '--clear')
  }

  console.log(`node -e 0: ${rounded(median(bare))} ms. The first \`open\`, with its browser: ${rounded(cold)} ms.`)
  const rows = commands.map((command, i) => {
    const beyond = median(times[i]!) - median(bare)
    const figures = { 'median ms': median(times[i]!), 'p90 ms': percentile(times[i]!, 0.9), 'beyond node': beyond }
    const shown = Object.entries(figures).map(([name, value]) => [name, rounded(value)])
    return [command.join(' '), { ...Object.fromEntries(shown), [`under ${TARGET_MS} ms`]: beyond < TARGET_MS }]
  })
  console.table(Object.fromEntries(rows))
} finally {
  await cleanUp()
}
