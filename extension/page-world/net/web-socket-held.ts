import type { Order, SocketOrder } from '../../../framework/shared/protocol/net/orders.ts'
import { payloadBytes } from '../../../framework/shared/protocol/net/payload.ts'
import { listen, shadow } from './patch.ts'
import type { Call } from './tap.ts'
import { SocketRelay } from './web-socket-relay.ts'

const NativeWebSocket = WebSocket
const { send } = WebSocket.prototype
const [CONNECTING, OPEN, CLOSING, CLOSED] = [0, 1, 2, 3]

/** The prototype's methods call these, so that a subclass or a library that wraps `send` still takes part. */
export const heldMethods = new WeakMap<WebSocket, Pick<WebSocket, 'send' | 'close'>>()

interface HeldSocket {
  url: string
  protocols: unknown
  prototype: object
  call: Call
  onSend(data: unknown): void
}

/** A real WebSocket connects as it is made, so one that waits for an order is an EventTarget dressed as a WebSocket. */
export function heldSocket({ url, protocols, prototype, call, onSend }: HeldSocket): WebSocket {
  const socket = Object.setPrototypeOf(new EventTarget(), prototype) as WebSocket
  let real: WebSocket | undefined
  let relay: SocketRelay | undefined

  const enter = (readyState: number, event: Event): void => {
    if (socket.readyState === CLOSED) return
    shadow(socket, { readyState })
    socket.dispatchEvent(event)
  }
  const receive = (content: string | ArrayBuffer): void => {
    const data = typeof content !== 'string' && socket.binaryType === 'blob' ? new Blob([content]) : content
    if (socket.readyState === OPEN)
      socket.dispatchEvent(new MessageEvent('message', { data, origin: new URL(url).origin }))
  }
  const finish = (code = 1005, reason = ''): void =>
    enter(CLOSED, new CloseEvent('close', { code, reason, wasClean: code !== 1006 }))
  const fail = (): void => {
    if (socket.readyState === CLOSED) return
    enter(CLOSED, new Event('error'))
    socket.dispatchEvent(new CloseEvent('close', { code: 1006 }))
  }
  const open = (protocol: string, extensions = ''): void => {
    if (socket.readyState !== CONNECTING) return
    shadow(socket, { protocol, extensions })
    enter(OPEN, new Event('open'))
  }
  const connect = (address: string): WebSocket => {
    const inner = new NativeWebSocket(address, protocols as string[] | undefined)
    inner.binaryType = 'arraybuffer'
    listen(inner, 'open', () => open(inner.protocol, inner.extensions))
    listen(inner, 'error', fail)
    return inner
  }
  const passThrough = (address: string): void => {
    real = connect(address)
    listen(real, 'message', (event: MessageEvent<string | ArrayBuffer>) => receive(event.data))
    listen(real, 'close', (event: CloseEvent) => finish(event.code, event.reason))
  }

  shadow(socket, { url, readyState: CONNECTING, protocol: '', extensions: '', bufferedAmount: 0, binaryType: 'blob' })
  for (const type of ['open', 'message', 'error', 'close']) defineHandler(socket, type)
  heldMethods.set(socket, {
    send(data) {
      if (socket.readyState === CONNECTING) {
        throw new DOMException(
          "Failed to execute 'send' on 'WebSocket': Still in CONNECTING state.",
          'InvalidStateError',
        )
      }
      if (socket.readyState !== OPEN) return
      if (real) send.call(real, data)
      onSend(data)
      relay?.message('page', data)
    },
    close(code, reason) {
      if (socket.readyState >= CLOSING) return
      if (real) real.close(code, reason)
      else if (relay) relay.closed('page', code, reason)
      else setTimeout(socket.readyState === OPEN ? () => finish(code, reason) : fail)
      shadow(socket, { readyState: CLOSING })
    },
  })

  call.onOrder((order: Order | SocketOrder) => {
    if (order.do === 'server') return relay?.obey(order)
    if (socket.readyState >= (relay ? CLOSED : CLOSING)) return
    if (order.do === 'continue') passThrough(order.url ?? url)
    else if (order.do === 'fail') fail()
    else if (order.do === 'data') receive(order.data.text ?? payloadBytes(order.data).buffer)
    else if (order.do === 'end') finish(order.code, order.reason)
    else if (order.do === 'respond') open(new Headers(order.headers).get('sec-websocket-protocol') ?? '')
    else {
      call.isRelayed = true
      relay = new SocketRelay(call, () => connect(url))
    }
  })
  return socket
}

/** `onmessage` and its like, whose native setters refuse anything but a real WebSocket. */
function defineHandler(socket: WebSocket, type: string): void {
  let handler: unknown = null
  const run = (event: Event): unknown => typeof handler === 'function' && handler.call(socket, event)
  Object.defineProperty(socket, `on${type}`, {
    configurable: true,
    get: () => handler,
    set(value: unknown) {
      handler = typeof value === 'function' ? value : null
      listen(socket, type, run)
    },
  })
}
