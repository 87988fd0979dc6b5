import { once } from 'node:events'
import { mkdtempSync } from 'node:fs'
import { createServer, type ServerOpts, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { extensionVersion } from '../../../core/files/package-files.ts'
import { reapAtExit } from '../../../driver/launch/reaper.ts'
import { toWireError } from '../../../shared/errors.ts'
import { tryJson } from '../../../shared/json.ts'
import { randomToken } from '../../../shared/protocol/handshake.ts'
import type { Address } from './address.ts'
import type { Call, LiveReply, LiveRequest, Shown } from './messages.ts'

export interface LiveHandlers {
  /** `signal` is aborted when the caller hangs up. */
  call(call: Call, emit: (part: Shown) => void, signal: AbortSignal): Promise<Shown>
  stop(): void
}

async function answer(socket: Socket, text: string, token: string, handlers: LiveHandlers): Promise<void> {
  const request = tryJson(text) as LiveRequest | undefined
  if (request?.token !== token) return void socket.destroy()
  if ('stop' in request) return handlers.stop()

  const reply = (message: LiveReply): void => void socket.write(`${JSON.stringify(message)}\n`)
  const caller = new AbortController()
  socket.once('end', () => caller.abort()).once('close', () => caller.abort())
  try {
    reply({ done: await handlers.call(request.call, (part) => reply({ part }), caller.signal) })
  } catch (error) {
    reply({ error: toWireError(error) })
  }
  socket.end()
}

/**
 * Listens on a socket file in a folder that only this user can enter, which no web page can reach either. On Windows,
 * where others can open a pipe, the token does that job. The folder is a temporary one since a socket's path must be short.
 */
export async function privateSocket(
  options: ServerOpts,
  onConnection: (socket: Socket) => void,
): Promise<{ socket: string; token: string; close(): Promise<void> }> {
  const folder = mkdtempSync(join(tmpdir(), 'ridealong-live-'))
  const remove = reapAtExit({ folder })
  const path = process.platform === 'win32' ? `\\\\.\\pipe\\ridealong-${randomToken()}` : join(folder, 'socket')
  const server = createServer(options, onConnection)
  await once(server.listen(path), 'listening')
  const close = (): Promise<void> => {
    server.close()
    return remove()
  }
  return { socket: path, token: randomToken(32), close }
}

export async function listen(handlers: LiveHandlers): Promise<{ address: Address; close(): Promise<void> }> {
  const {
    socket: path,
    token,
    close,
  } = await privateSocket({ allowHalfOpen: true }, (socket) => {
    const lines = createInterface({ input: socket }).on('error', () => socket.destroy())
    const unasked = (): void => void socket.destroy()
    lines.once('close', unasked).once('line', (text) => {
      lines.off('close', unasked)
      void answer(socket, text, token, handlers)
    })
    socket.on('error', () => socket.destroy())
  })
  return { address: { pid: process.pid, socket: path, token, version: extensionVersion() }, close }
}
