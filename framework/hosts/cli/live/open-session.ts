import type { RidealongOptions } from '../../../core/options/options.ts'
import { HubClient } from '../../../driver/hub/client.ts'
import { connectDaemon } from '../../../driver/hub/connect-daemon.ts'
import { HubConnections } from '../../../driver/hub/connection.ts'
import { startLaunchHub, type LaunchHub } from '../../../driver/launch/launch-hub.ts'
import { chooseMode, type BrowserMode } from '../../../driver/launch/mode.ts'
import { createSession } from '../../../fixtures/create-session.ts'
import type { TestSession } from '../../../fixtures/page/browser.ts'

export interface CliSession extends TestSession {
  mode: BrowserMode
}

/** A session outside Vitest, which `scope.end()` clears away. An explicit `mode` wins over `RIDEALONG_BROWSER`. */
export function openSession(
  options: RidealongOptions = {},
  mode: BrowserMode = chooseMode(options.browser),
): CliSession {
  const { executablePath, headless, launchArgs: args } = options
  const connections = new HubConnections()
  let hub: Promise<LaunchHub> | undefined

  const connectOwn = (): Promise<HubClient> =>
    connections.own.get(async () =>
      HubClient.connect((await (hub ??= startLaunchHub({ executablePath, headless, args }))).pairing),
    )
  const attached = { connect: () => connections.daemon.get(connectDaemon), connectBeside: connectOwn }
  const session = createSession(options, mode === 'attach' ? attached : { connect: connectOwn })
  session.scope.defer(async () => {
    // The hub first, so that it does not wipe a browser that is about to end.
    await (await hub)?.close()
    await connections.close()
  })
  return { ...session, mode }
}
