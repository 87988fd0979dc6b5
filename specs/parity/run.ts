/** Runs this folder's specs, from one text, in three ways: `npm run test:parity -- [launched|attached|playwright] [filter]`. */
import { join } from 'node:path'
import { findBrowser } from '../../framework/driver/launch/find.ts'
import { HAS_DESKTOP, startDesktop, startPersonalBrowser } from '../system/harness/desktop.ts'
import { cleanUp, REPO, start, startSites, tempFolder } from '../system/harness/processes.ts'

async function node(args: string[], env: NodeJS.ProcessEnv) {
  const { child, ended } = start(process.execPath, args, { cwd: REPO, env })
  child.stdout.pipe(process.stdout, { end: false })
  child.stderr.pipe(process.stderr, { end: false })
  return (await ended).code
}

const VITEST = [join(REPO, 'node_modules/vitest/vitest.mjs'), 'run', '--project', 'parity']

const WAYS: Record<string, (filters: string[]) => Promise<number | null>> = {
  launched: (filters) => node([...VITEST, ...filters], { CI: process.env.CI }),

  async attached(filters) {
    if (!HAS_DESKTOP) throw new Error('An attached run needs X11. Name another way: launched or playwright.')
    const [desktop, site] = await Promise.all([startDesktop(), startSites()])
    await startPersonalBrowser(desktop, site.url)
    await desktop.cover()
    // The person's profile has one cookie jar for all files.
    return node([...VITEST, '--maxWorkers=1', ...filters], {
      ...desktop.env,
      RIDEALONG_BROWSER: 'attach',
      COVERED: '1',
    })
  },

  async playwright(filters) {
    const [site, browser] = await Promise.all([startSites(), findBrowser()])
    const cli = join(REPO, 'node_modules/@playwright/test/cli.js')
    const args = [cli, 'test', '--config', 'specs/parity/playwright.config.ts', '--output', tempFolder(), ...filters]
    return node(args, { PARITY_SITE: site.url, PARITY_BROWSER: browser })
  },
}

// What has been started is in process groups of its own, which a signal to this one does not reach.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void cleanUp().finally(() => process.exit(1)))

const [first = '', ...rest] = process.argv.slice(2)
const [ways, filters] = first in WAYS ? [[first], rest] : [Object.keys(WAYS), process.argv.slice(2)]
for (const way of ways) {
  console.log(`\n== ${way}`)
  if ((await WAYS[way]!(filters).finally(cleanUp)) !== 0) process.exitCode = 1
}
