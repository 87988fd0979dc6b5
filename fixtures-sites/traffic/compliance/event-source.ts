import { at, next, otherOrigin, outcome, shapeOf, type Cases } from './probes.ts'

/** The first `count` events. */
function follow(url: string, count: number): Promise<unknown[]> {
  const source = new EventSource(url)
  const seen: unknown[] = [source.readyState, source.url, source instanceof EventSource]
  return new Promise((resolve) => {
    const note = (event: Event): void => {
      const { type, data, lastEventId, origin, target, constructor } = event as MessageEvent
      seen.push([constructor.name, type, data, lastEventId, origin, source.readyState, target === source])
      if (--count > 0) return
      source.close()
      seen.push(source.readyState)
      resolve(seen)
    }
    Object.assign(source, { onopen: note, onmessage: note, onerror: note })
    source.addEventListener('named', note)
  })
}

const TEXT =
  ': comment\r\ndata: one\r\ndata:two\r\n\r\nevent: named\nid: 7\ndata: é\n\nevent: unheard\ndata: x\n\ndata\n\n'

export const cases: Cases = {
  shape: () => shapeOf(EventSource),
  badUrl: () => outcome(() => new EventSource('http://')),
  events: () => follow(at('events', { text: TEXT }), 4),
  otherOrigin: () => follow(otherOrigin + at('events', { text: TEXT, cors: 1 }), 4),
  reconnects: () => follow(at('events', { text: 'retry: 1\nid: 3\ndata: a\n\ndata: half', end: 1 }), 5),
  idAlone: () => follow(at('events', { text: 'retry: 1\nid: 3\n\ndata: a\n\nid: 4\n\n', end: 1 }), 5),
  redirected: () => follow(at('redirect', { to: at('events', { text: TEXT }) }), 2),
  wrongType: () => follow(at('say', { text: TEXT }), 1),
  wrongStatus: () => follow(at('say', { status: 500, type: 'text/event-stream' }), 1),
  dropped: () => follow(at('drop'), 1),
  forbidden: () => follow(otherOrigin + at('events'), 1),
  closedMidway: () => follow(at('events', { text: TEXT }), 2),
  async hangsUp() {
    const key = crypto.randomUUID()
    const source = new EventSource(at('held', { key, type: 'text/event-stream', first: 'data: a\n\n' }))
    await next(source, 'message')
    source.close()
    return (await fetch(at('closed', { key }))).text()
  },
  /** Each event has a task of its own, so a script that awaits one is in time to listen for the next. */
  async oneAtATime() {
    const source = new EventSource(at('events', { text: 'data: a\n\ndata: b\n\n' }))
    const heard = [
      (await next<MessageEvent>(source, 'message')).data,
      (await next<MessageEvent>(source, 'message')).data,
    ]
    source.close()
    return heard
  },
}
