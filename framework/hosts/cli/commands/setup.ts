import { once } from 'node:events'
import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { extensionVersion } from '../../../core/files/package-files.ts'
import { findDaemon } from '../../../driver/hub/connect-daemon.ts'
import { homeFolder, knownProfilesFile, pairedExtensionFolder, readPairing } from '../../../driver/hub/home.ts'
import { writeExtension } from '../../../driver/launch/extension-folder.ts'
import { hasCode, RidealongError } from '../../../shared/errors.ts'
import { randomToken } from '../../../shared/protocol/handshake.ts'
import { PAIRING_FORMAT, type Pairing } from '../../../shared/protocol/pairing.ts'

async function isFree(port: number): Promise<boolean> {
  const server = createServer().listen(port, '127.0.0.1')
  const [outcome] = await Promise.allSettled([once(server, 'listening')])
  await new Promise((resolve) => server.close(resolve))
  return outcome.status === 'fulfilled'
}

/** Below the ports that the system hands out by itself, so that it is still free next week. */
async function freePort(): Promise<number> {
  for (;;) {
    const port = 20_000 + Math.floor(Math.random() * 12_000)
    if (await isFree(port)) return port
  }
}

function currentPairing(): Pairing | undefined {
  try {
    return readPairing()
  } catch (error) {
    if (hasCode(error, 'NotSetUp')) return undefined
    throw error
  }
}

async function stopDaemon(pairing: Pairing | undefined, evenInUse = true): Promise<'none' | 'inUse' | 'ended'> {
  const daemon = await (pairing &&
    findDaemon(pairing).catch((error: unknown) => {
      if (hasCode(error, 'PortTaken', 'HubRefused')) return undefined
      throw error
    }))
  if (!daemon) return 'none'
  // One of its clients is this command.
  if (!evenInUse && (await daemon.call('hub.status', {})).clients > 1) {
    daemon.close()
    return 'inUse'
  }
  const gone = new Promise((resolve) => daemon.listeners.add(resolve))
  await Promise.allSettled([daemon.call('hub.stop', {}), gone])
  return 'ended'
}

const HIDDEN_FOLDER = ' The panel hides it: press Command-Shift-G and paste its path.'

export async function setup({ port }: { port?: unknown }): Promise<string> {
  if (port !== undefined && !(typeof port === 'number' && Number.isInteger(port) && port >= 1024 && port <= 65_535)) {
    throw new RidealongError('InvalidOption', '--port takes a number from 1024 to 65535')
  }
  const old = currentPairing()
  const folder = pairedExtensionFolder()
  const moves = port !== undefined && port !== old?.port
  if (moves && !(await isFree(port))) throw new RidealongError('PortTaken', `port ${port} is in use`, 'Choose another.')
  const changes = moves || extensionVersion(folder) !== extensionVersion()

  writeExtension(folder, {
    format: PAIRING_FORMAT,
    port: port ?? old?.port ?? (await freePort()),
    secret: old?.secret ?? randomToken(32),
  })
  // A connected extension reads its folder again when it loses the daemon.
  if (changes) await stopDaemon(old)

  return `${old ? 'Updated' : 'Wrote'} the extension, paired with this machine, in

  ${folder}

${old ? 'A browser that has loaded it takes it up by itself. To add a profile:' : 'Load it once, in each browser profile that your tests should use:'}

  1. Open chrome://extensions and turn on "Developer mode".
  2. Choose "Load unpacked", and pick the folder above.${process.platform === 'darwin' ? HIDDEN_FOLDER : ''}
  3. In the extension's "Details", turn on "Allow User Scripts".

Then check with \`ridealong doctor\`. From now on, runs outside CI use that browser.`
}

const STOP_OUTCOMES = {
  none: 'No daemon is running.',
  inUse: 'The daemon goes on, since a run or another session uses it. `ridealong stop --all` ends them too.',
  ended: 'Ended the daemon.',
}

export async function stop(evenInUse: boolean): Promise<string> {
  return STOP_OUTCOMES[await stopDaemon(currentPairing(), evenInUse)]
}

/** Removes what `setup` wrote, and nothing else that may be in the same home. */
export async function uninstall(): Promise<string> {
  const folder = pairedExtensionFolder()
  if (!existsSync(folder)) return `Nothing to remove: there is no ${folder}.`
  await stopDaemon(currentPairing())
  for (const path of [folder, knownProfilesFile()]) rmSync(path, { recursive: true, force: true })
  if (readdirSync(homeFolder()).length === 0) rmdirSync(homeFolder())
  return `Removed ${folder}.\nRemove "Ridealong" at chrome://extensions too, in each profile that has it.`
}
