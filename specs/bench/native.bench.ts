import { Scope } from '../../framework/core/steps/scope.ts'
/** Reading a native tree, and a step in a native app, through the bridge. Target: 300 nodes in under 100 ms. */
import { connectDesktop, linkOf } from '../../framework/fixtures/mac/desktop.ts'
import { Mac } from '../../framework/fixtures/mac/mac.ts'
import { prepareApps, prepareBridge, prepareToolchain } from '../../scripts/native/prepare.ts'
import { ALLOWED, FIXTURE, ON_MAC } from '../native/apps/profiles.ts'
import startDesktop from '../native/desktop.ts'
import { median, rounded } from './figures.ts'

const RUNS = 30
const TARGET = 100

async function measure(label: string, work: () => Promise<unknown>) {
  const times: number[] = []
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now()
    await work()
    times.push(performance.now() - start)
  }
  console.log(`${label.padEnd(58)} median ${rounded(median(times))} ms, slowest ${rounded(Math.max(...times))} ms`)
  return median(times)
}

await prepareBridge(prepareToolchain())
await prepareApps()
const closeDesktop = await startDesktop()
const scope = new Scope(30_000)
try {
  connectDesktop(scope, { allow: ALLOWED })
  const mac = new Mac(linkOf(scope))
  const fixture = await mac.launch(FIXTURE)
  const apps = ON_MAC ? [fixture] : [await mac.launch('mousepad'), fixture]

  for (const app of apps) {
    // Nothing is cached between reads. With its closed menus, mousepad has just over 300 elements.
    const read = () => app.tree({ includeHidden: true, refs: true })
    const nodes = (await read()).split('\n').length
    const took = await measure(`tree of ${app.id}, ${nodes} nodes`, read)
    if (nodes >= 300) console.log(`  target of ${TARGET} ms: ${took < TARGET ? 'met' : 'MISSED'}`)
  }
  await measure('find and click a button in the fixture app', () =>
    fixture.getByRole('button', { name: 'Sign in' }).click(),
  )
  await measure('round trip to the bridge', () => mac.displays())
} finally {
  await scope.end()
  await closeDesktop()
}
