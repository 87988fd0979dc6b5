import type { RidealongOptions } from '../../../core/options/options.ts'
import { HubClient } from '../../../driver/hub/client.ts'
import { connectDaemon } from '../../../driver/hub/connect-daemon.ts'
import { WorkerConnection } from '../../../driver/hub/connection.ts'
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
  const connection = new WorkerConnection()
  let hub: Promise<LaunchHub> | undefined

  async function connect(): Promise<HubClient> {
    if (mode === 'attach') return connectDaemon()
    return HubClient.connect((await (hub ??= startLaunchHub({ executablePath, headless, args }))).pairing)
  }

  const session = createSession(options, { connect: () => connection.get(connect) })
  session.scope.defer(async () => {
    // The hub first, so that it does not wipe a browser that is about to end.
    await (await hub)?.close()
    await connection.close()
  })
  return { ...session, mode }
}
