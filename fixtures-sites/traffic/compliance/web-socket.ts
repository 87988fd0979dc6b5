import { next, outcome, shapeOf, type Cases } from './probes.ts'

async function opened(protocols?: string[]): Promise<WebSocket> {
  const socket = new WebSocket('/traffic/socket', protocols)
  await next(socket, 'open')
  return socket
}

async function closing(socket: WebSocket): Promise<unknown> {
  const events: unknown[] = [socket.readyState]
  socket.onerror = () => events.push(`error ${socket.readyState}`)
  const { code, reason, wasClean } = await next<CloseEvent>(socket, 'close')
  return [...events, code, reason, wasClean, socket.readyState]
}

async function echoed(data: Parameters<WebSocket['send']>[0], binaryType: BinaryType): Promise<unknown> {
  const socket = Object.assign(await opened(), { binaryType })
  socket.send(data)
  const event = await next<MessageEvent>(socket, 'message')
  socket.close()
  return [event.data.constructor.name, await new Response(event.data).text(), event.origin, event.target === socket]
}

export const cases: Cases = {
  shape: () => shapeOf(WebSocket),
  async state() {
    const socket = await opened(['one', 'two'])
    const { url, protocol, readyState, binaryType, bufferedAmount } = socket
    socket.close()
    return {
      url,
      protocol,
      readyState,
      binaryType,
      bufferedAmount,
      is: socket instanceof WebSocket,
      tag: Object.prototype.toString.call(socket),
    }
  },
  text: () => echoed('é', 'blob'),
  blob: () => echoed(new Blob(['blob']), 'blob'),
  view: () => echoed(new Uint8Array([120, 104, 105]).subarray(1), 'arraybuffer'),
  badUrl: () => outcome(() => new WebSocket('ftp://localhost/')),
  sendEarly: () => outcome(() => new WebSocket('/traffic/socket').send('x')),
  badCode: async () => outcome(async () => (await opened()).close(1)),
  refused: () => closing(new WebSocket('/traffic/nowhere')),
  async closedByPage() {
    const socket = await opened()
    socket.close(3000, 'done')
    return closing(socket)
  },
  async closedByServer() {
    const socket = await opened()
    socket.send('bye')
    return closing(socket)
  },
  closedEarly() {
    const socket = new WebSocket('/traffic/socket')
    socket.close()
    return closing(socket)
  },
  async subclass() {
    class Loud extends WebSocket {
      override send(text: string): void {
        super.send(text.toUpperCase())
      }
    }
    const socket = new Loud('/traffic/socket')
    await next(socket, 'open')
    socket.send('hi')
    return [socket instanceof Loud, (await next<MessageEvent>(socket, 'message')).data]
  },
}
