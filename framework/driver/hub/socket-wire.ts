import type { RawData, WebSocket } from 'ws'
import { RidealongError } from '../../shared/errors.ts'
import type { Wire } from '../../shared/protocol/handshake.ts'

export const HANDSHAKE_MS = 8000

export function textOf(data: RawData): string {
  return (data as Buffer).toString('utf8')
}

export function sendJson(socket: WebSocket, message: unknown): void {
  if (socket.readyState === socket.OPEN) socket.send(JSON.stringify(message))
}

/** The two ends take turns in a handshake, so no message can come while nobody is receiving. */
export function wireOf(socket: WebSocket): Wire {
  return {
    send: (message) => sendJson(socket, message),
    receive: () =>
      new Promise((resolve, reject) => {
        const finish = (): void => {
          clearTimeout(timer)
          socket.off('message', onMessage).off('close', onSilence)
        }
        const onMessage = (data: RawData): void => {
          finish()
          resolve(textOf(data))
        }
        const onSilence = (): void => {
          finish()
          reject(new RidealongError('BadMessage', 'the other end did not finish the handshake'))
        }
        const timer = setTimeout(onSilence, HANDSHAKE_MS)
        socket.on('message', onMessage).on('close', onSilence)
      }),
  }
}
