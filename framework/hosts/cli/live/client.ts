import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { connect, type Socket } from 'node:net'
import { createInterface } from 'node:readline'
import { builtFile, extensionVersion } from '../../../core/files/package-files.ts'
import { fromWireError, RidealongError } from '../../../shared/errors.ts'
import { readAddress, withdrawAddress, type Address } from './address.ts'
import type { Call, LiveReply, LiveRequest, Shown, StartOptions } from './messages.ts'
import { projectRoot } from './project.ts'

export interface Line {
  socket: Socket
  address: Address
}

/** A connection to the session, if it runs. What a killed one has left is cleared away. */
export async function findSession(file: string): Promise<Line | undefined> {
  if (!existsSync(file)) return undefined
  const address = readAddress(file)
  if (address) {
    const socket = connect(address.socket)
    try {
      await once(socket, 'connect')
      return { socket: socket.on('error', () => socket.destroy()), address }
    } catch (error) {
      if (!['ENOENT', 'ECONNREFUSED'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
    }
  }
  withdrawAddress(file, address?.token)
  return undefined
}

export async function startSession(file: string, options: StartOptions): Promise<Line> {
  const { spawn } = await import('node:child_process')
  const root = projectRoot(process.cwd())
  const child = spawn(process.execPath, [builtFile('live.js'), JSON.stringify({ file, root, options })], {
    cwd: root,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  })
  const [said] = (await Promise.race([once(child, 'message'), once(child, 'disconnect')])) as [LiveReply?]
  if (child.connected) child.disconnect()
  child.unref()
  if (said && 'error' in said) throw fromWireError(said.error)
  const line = await findSession(file)
  if (line) return line
  throw new RidealongError('NoSession', 'the live session did not start', 'Try `ridealong doctor`.')
}

function send({ socket }: Line, request: LiveRequest): void {
  socket.write(`${JSON.stringify(request)}\n`)
}

/** Runs one command in the session. `signal` hangs up, which ends a command that streams. */
export async function callSession(
  line: Line,
  call: Call,
  onPart: (part: Shown) => void,
  signal?: AbortSignal,
): Promise<Shown> {
  const { socket, address } = line
  const hangUp = (): void => void socket.end()
  try {
    if (address.version !== extensionVersion()) {
      throw new RidealongError(
        'VersionMismatch',
        `the live session runs version ${address.version}, and this command is ${extensionVersion()}`,
        'End it with `ridealong stop`.',
      )
    }
    send(line, { token: address.token, call })
    signal?.addEventListener('abort', hangUp)
    for await (const text of createInterface({ input: socket })) {
      const reply = JSON.parse(text) as LiveReply
      if ('error' in reply) throw fromWireError(reply.error)
      if ('done' in reply) return reply.done
      onPart(reply.part)
    }
    throw new RidealongError(
      'NoSession',
      'the live session ended before it answered',
      'Begin with `ridealong open URL`.',
    )
  } finally {
    signal?.removeEventListener('abort', hangUp)
    socket.destroy()
  }
}

/** Whether there was a session to end. Returns when its windows are closed. */
export async function stopSession(file: string): Promise<boolean> {
  const line = await findSession(file)
  if (!line) return false
  send(line, { token: line.address.token, stop: true })
  await new Promise((resolve) => line.socket.resume().once('close', resolve))
  return true
}
