/** The DevTools port of an everyday browser that a test has started with `DEVTOOLS`, to cause faults and look inside. */
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { WebSocket } from 'ws'
import { PendingCalls } from '../../../framework/shared/protocol/pending-calls.ts'
import { atEnd, eventually } from './processes.ts'

export const DEVTOOLS = { flags: ['--remote-debugging-port=0'] }

export type DevTools = Awaited<ReturnType<typeof connectDevTools>>

export async function connectDevTools({ profile }: { profile: string }) {
  const [port, path] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n')
  const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`).on('error', () => socket.terminate())
  await once(socket, 'open')
  atEnd(() => socket.terminate())
  const calls = new PendingCalls()
  socket.on('message', (data: Buffer) => calls.settle(JSON.parse(data.toString())))
  const send = (method: string, params = {}, sessionId?: string): Promise<any> =>
    calls.start((id) => socket.send(JSON.stringify({ id, method, params, sessionId })), undefined)

  const find = (part: string) =>
    eventually(async () => {
      const { targetInfos } = await send('Target.getTargets')
      return (
        (targetInfos.find(({ url }: any) => url.includes(part))?.targetId as string) ??
        Promise.reject(new Error(`No ${part}`))
      )
    })

  /** The first page or worker whose URL has `part`. */
  async function attach(part: string) {
    const { sessionId } = await send('Target.attachToTarget', { targetId: await find(part), flatten: true })
    const command = (method: string, params = {}) => send(method, params, sessionId)
    const evaluate = async (expression: string) =>
      (await command('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })).result.value
    return { command, evaluate, detach: () => send('Target.detachFromTarget', { sessionId }) }
  }

  async function inWorker(expression: string) {
    const worker = await attach('/background.js')
    return worker.evaluate(expression).finally(worker.detach)
  }

  return { send, find, attach, inWorker }
}
