import { MAX_BODY_BYTES } from '../../../framework/shared/protocol/net/orders.ts'
import type { Payload } from '../../../framework/shared/protocol/net/page-reports.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import { isTimed } from '../covered/timers.ts'
import { listen, now, wrapClass, wrapMethod } from './patch.ts'
import { absoluteUrl, type Call, FAILED, type Tap } from './tap.ts'
import { heldMethods, heldSocket } from './web-socket-held.ts'
import { payloadOf } from './web-socket-payload.ts'

type FrameReporter = (sent: boolean, data: unknown) => void

const reporters = new WeakMap<WebSocket, FrameReporter>()

export function hookWebSocket(tap: Tap): void {
  wrapMethod(WebSocket.prototype, 'send', (socket, args, original) => {
    const held = heldMethods.get(socket)
    if (held) return held.send(...args)
    original(...args)
    if (socket.readyState === WebSocket.OPEN) reporters.get(socket)?.(true, args[0])
  })
  wrapMethod(WebSocket.prototype, 'close', (socket, args, original) =>
    (heldMethods.get(socket)?.close ?? original)(...args),
  )

  wrapClass('WebSocket', (create, [address, protocols], prototype) => {
    const url = absoluteUrl(address).replace(/^http/, 'ws')
    const held = !url.includes('#') && tap.holds(url, true)
    // Taken first, since the browser's report of the request may not be the earlier.
    const time = now()
    const native = held ? undefined : create()
    const offered = [protocols ?? []].flat().map(String).join(', ')
    const call = tap.start({
      time,
      type: 'websocket',
      method: 'GET',
      url,
      headers: offered ? [['sec-websocket-protocol', offered]] : [],
      held,
    })
    const report = frameReporter(tap, call)
    const socket = native ?? heldSocket({ url, protocols, prototype, call, onSend: (data) => report(true, data) })
    reporters.set(socket, report)

    let failed = false
    listen(socket, 'open', () =>
      call.response(101, 'Switching Protocols', socket.protocol ? [['sec-websocket-protocol', socket.protocol]] : []),
    )
    listen(socket, 'message', (event: MessageEvent) => report(false, event.data))
    listen(socket, 'error', () => (failed = true))
    listen(socket, 'close', () => call.end(failed ? FAILED : undefined))
    return socket
  })
}

/** The frames behind a Blob wait until it has been read. */
function frameReporter(tap: Tap, { id }: Call): FrameReporter {
  const queue = new Queue()
  let queued = 0
  return (sent, content) => {
    const [time, timed] = [now(), (sent && isTimed()) || undefined]
    const payload = payloadOf(content, MAX_BODY_BYTES)
    const report = (data: Payload): void => tap.report({ is: 'frame', id, time, sent, timed, data })
    if (queued === 0 && !(payload instanceof Promise)) return report(payload)
    queued++
    void queue.run(async () => {
      report(await payload)
      queued--
    })
  }
}
