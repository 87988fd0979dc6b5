import { spawn } from 'node:child_process'
import { homedir } from 'node:os'
import { builtFile } from '../../core/files/package-files.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { Pairing } from '../../shared/protocol/pairing.ts'
import { HubClient, isRefusedConnection } from './client.ts'
import { homeFolder, readPairing } from './home.ts'

/** The daemon's client, or `undefined` if no daemon runs. */
export async function findDaemon(pairing: Pairing): Promise<HubClient | undefined> {
  try {
    return await HubClient.connect(pairing)
  } catch (error) {
    if (isRefusedConnection(error)) return undefined
    throw error
  }
}

/** Resolves, with what it has printed, when the daemon listens or has ended. */
function startDaemon(): Promise<string> {
  // It outlives this run and serves others, so it gets neither this run's folder nor its environment.
  const env = { RIDEALONG_HOME: homeFolder(), SystemRoot: process.env.SystemRoot }
  const child = spawn(process.execPath, [builtFile('daemon.js')], {
    cwd: homedir(),
    env,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  })
  let output = ''
  child.stderr?.on('data', (chunk: Buffer) => (output += chunk.toString()))
  return new Promise((resolve) => {
    child.once('error', (error) => resolve(error.message))
    child.once('close', () => resolve(output))
    child.once('message', () => {
      child.disconnect()
      child.stderr?.destroy()
      child.unref()
      resolve(output)
    })
  })
}

/** Connects to the daemon for attached browsers, and starts it if need be. */
export async function connectDaemon(): Promise<HubClient> {
  const pairing = readPairing()
  const running = await findDaemon(pairing)
  if (running) return running
  const output = await startDaemon()
  const started = await findDaemon(pairing)
  if (started) return started
  throw new RidealongError(
    'PortTaken',
    `the daemon could not listen on port ${pairing.port}`,
    output.trim(),
    'Pair on another port with `ridealong setup --port <number>`.',
  )
}
