import { MAX_ANSWER_BYTES } from '../../../shared/protocol/net/orders.ts'
import type { Payload } from '../../../shared/protocol/net/page-reports.ts'
import { type SocketLine, tooLarge } from '../answers/answer.ts'
import { toBuffer } from '../capture/body.ts'
import type { PageCall } from '../capture/page-call.ts'
import type { CallOrders } from './call-orders.ts'

function payloadOf(message: string | Buffer): Payload {
  if (message.length > MAX_ANSWER_BYTES) throw tooLarge('this frame')
  return typeof message === 'string' ? { text: message } : { base64: message.toString('base64') }
}

/** Takes both sides of a socket that a page holds. `beforeConnect` is called as the real one is about to be made. */
export function socketLine(call: PageCall, orders: CallOrders, beforeConnect: () => void): SocketLine {
  const { exchange } = call
  const protocol = exchange.headers['sec-websocket-protocol']?.split(',')[0]
  // It does nothing to a socket that is open.
  const open = (): void =>
    orders.send({
      do: 'respond',
      status: 101,
      statusText: '',
      headers: protocol ? [['sec-websocket-protocol', protocol]] : [],
    })
  orders.send({ do: 'relay' })
  return {
    open,
    connect() {
      beforeConnect()
      orders.send({ do: 'server', action: 'connect' })
    },
    send(to, message) {
      const data = payloadOf(message)
      if (to === 'server') return orders.send({ do: 'server', action: 'send', data })
      if (exchange.status === undefined) open()
      orders.send({ do: 'data', data })
    },
    close: (side, code, reason) =>
      orders.send(side === 'page' ? { do: 'end', code, reason } : { do: 'server', action: 'close', code, reason }),
    listen(listener) {
      call.onRelay = ({ from, data, code, reason }) => {
        if (!data) return listener.close(from, code, reason)
        if (data.cut) return orders.fail('net::ERR_MSG_TOO_BIG')
        listener.message(from, data.text ?? toBuffer(data))
      }
    },
  }
}
