import { startLaunchHub, type LaunchHub } from '../browser/launch-hub.ts'
import { chooseMode, type BrowserMode } from '../browser/mode.ts'
import { HubClient } from '../hub/client.ts'
import { connectDaemon } from '../hub/connect-daemon.ts'
import { connectDesktop } from '../mac/desktop.ts'
import type { Ride } from '../page/browser.ts'
import { DEFAULT_TIMEOUT, PAGE_DEFAULTS } from '../page/page-options.ts'
import { redactor } from '../secrets/redactor.ts'
import { Scope } from '../steps/scope.ts'
import { WorkerConnection } from '../vitest/connection.ts'
import { checkOptions, type RidealongOptions } from '../vitest/options.ts'

export interface OpenRide extends Ride {
  mode: BrowserMode
}

/**
 * A `Ride` outside Vitest, for `new Browser(ride)`. Nothing starts before the first context, and `ride.scope.end()`
 * clears everything away. An explicit `mode` wins over `RIDEALONG_BROWSER`.
 */
export function openRide(options: RidealongOptions = {}, mode: BrowserMode = chooseMode(options.browser)): OpenRide {
  const { timeout, secrets = [], executablePath, headless, launchArgs: args, mac, ...rest } = checkOptions(options)
  const { browser: _browser, site: _site, storageState: _state, signIn: _signIn, ...pageOptions } = rest
  redactor.configure(secrets.filter((secret) => secret !== undefined))

  const scope = new Scope(timeout ?? DEFAULT_TIMEOUT)
  connectDesktop(scope, mac)
  const connection = new WorkerConnection()
  let hub: Promise<LaunchHub> | undefined
  scope.defer(async () => {
    // The hub first, so that it does not wipe a browser that is about to end.
    await (await hub)?.close()
    await connection.close()
  })

  async function connect(): Promise<HubClient> {
    if (mode === 'attach') return connectDaemon()
    return HubClient.connect((await (hub ??= startLaunchHub({ executablePath, headless, args }))).pairing)
  }

  const given = Object.entries(pageOptions).filter(([, value]) => value !== undefined)
  return {
    mode,
    scope,
    options: { ...PAGE_DEFAULTS, ...Object.fromEntries(given) },
    connect: () => connection.get(connect),
    contextHooks: new Set(),
  }
}
