import type { Tab } from '../../../driver/tab/tab.ts'
import type { Order, SocketOrder } from '../../../shared/protocol/net/orders.ts'
import { type Answer, type Outlet, statusTextOf } from '../answers/answer.ts'
import type { Exchange } from '../capture/exchange.ts'
import type { PageCall } from '../capture/page-call.ts'
import type { StreamItem } from '../capture/stream-item.ts'
import type { TrafficLog } from '../capture/traffic-log.ts'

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
    const head: Order = {
      do: 'respond',
      status,
      statusText: statusTextOf(answer),
      headers: [...headers, ...length].filter(([name]) => !/^set-cookie$/i.test(name)),
      redirectedTo: exchange === first ? undefined : exchange.url,
    }
    if (!stream) return this.send(head, { do: 'data', data: { base64: body?.toString('base64') ?? '' } }, { do: 'end' })
    this.send(head)
    await stream(this.#outlet(exchange))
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
