import type { Tab } from '../../../driver/tab/tab.ts'
import type { Order, SocketOrder } from '../../../shared/protocol/net/orders.ts'
import { isBodyless } from '../../../shared/protocol/net/payload.ts'
import { type Answer, type Outlet, statusTextOf } from '../answers/answer.ts'
import type { Exchange } from '../capture/exchange.ts'
import type { PageCall } from '../capture/page-call.ts'
import type { StreamItem } from '../capture/stream-item.ts'
import type { TrafficLog } from '../capture/traffic-log.ts'

type Head = Extract<Order, { do: 'respond' }>

/** A larger body goes in parts of this size, so that the processes on its way work at the same time. */
const PART_BYTES = 96 * 1024

/** Tells the hooks in a page what becomes of one call. */
export class CallOrders {
  constructor(
    private readonly tab: Tab,
    private readonly call: PageCall,
    private readonly log: TrafficLog,
  ) {}

  send(...orders: (Order | SocketOrder)[]): void {
    const params = { tab: this.tab.id, frame: this.call.first.frame, orders: { id: this.call.id, orders } }
    // Once the tab has closed, there is no call left to tell.
    void Promise.allSettled([this.tab.lease.send('net.obey', params)])
  }

  fail(reason: string, pageMessage?: string): void {
    this.call.failure = reason
    this.send({ do: 'fail', reason: pageMessage })
  }

  async answer(answer: Answer): Promise<void> {
    const { status, headers, body, stream } = answer
    const { exchange, first } = this.call
    const length: Answer['headers'] =
      body && !headers.some(([name]) => /^content-length$/i.test(name)) ? [['content-length', String(body.length)]] : []
    const head: Head = {
      do: 'respond',
      status,
      statusText: statusTextOf(answer),
      headers: [...headers, ...length].filter(([name]) => !/^set-cookie$/i.test(name)),
      redirectedTo: exchange === first ? undefined : exchange.url,
    }
    if (!stream) return this.#sendWhole(head, body ?? Buffer.alloc(0))
    this.send(head)
    await stream(this.#outlet(exchange))
  }

  #sendWhole(head: Head, body: Buffer): void {
    const data = (bytes: Buffer): Order => ({ do: 'data', data: { base64: bytes.toString('base64') } })
    if (body.length <= PART_BYTES) return this.send(head, data(body), { do: 'end' })
    const { type, method } = this.call.exchange
    if (type !== 'beacon' && !isBodyless(method, head.status)) this.call.knownBody = body
    this.send({ ...head, bodyIsKnown: true })
    for (let at = 0; at < body.length; at += PART_BYTES) this.send(data(body.subarray(at, at + PART_BYTES)))
    this.send({ do: 'end' })
  }

  #outlet(exchange: Exchange): Outlet {
    const { log } = this
    const gone = new AbortController()
    const listeners: Parameters<Outlet['onMessage']>[0][] = []
    const onMessage = ({ source, direction, raw, timed }: StreamItem): void => {
      if (source === exchange && direction === 'sent') for (const listener of listeners) listener(raw, timed)
    }
    const close = (): void => {
      log.off('message', onMessage).off('end', onEnd)
      gone.abort()
    }
    const onEnd = (ended: Exchange): void => {
      if (ended === exchange) close()
    }
    log.on('message', onMessage).on('end', onEnd)
    this.tab.scope.signal.addEventListener('abort', close, { signal: gone.signal })
    if (exchange.state !== 'pending') close()
    const send = (order: Order): void => {
      if (!gone.signal.aborted) this.send(order)
    }
    return {
      signal: gone.signal,
      write: (data) =>
        send({ do: 'data', data: typeof data === 'string' ? { text: data } : { base64: data.toString('base64') } }),
      end: (code = 1000, reason) => send({ do: 'end', code, reason }),
      onMessage: (listener) => void listeners.push(listener),
    }
  }
}
