import { MAX_BODY_BYTES } from '../../../framework/shared/protocol/net/orders.ts'
import { textPayload } from '../../../framework/shared/protocol/net/payload.ts'
import { tappedFetch } from './fetch.ts'
import { listen, now, shadow, wrapClass, wrapGetter, wrapMethod } from './patch.ts'
import { FAILED, isNetworkUrl, type Tap } from './tap.ts'

const [CONNECTING, OPEN, CLOSED] = [0, 1, 2]
const { close } = EventSource.prototype
const sources = new WeakMap<EventSource, { readyState?: number; close(): void }>()

/**
 * The browser's EventSource shows an event only to a listener that knows its name, and cannot be given an answer. So
 * the page gets a real EventSource that was closed before it connected, and we feed it from `fetch`. A stream from
 * another origin stays the browser's unless it is stubbed, since reconnecting by `fetch` would need a preflight.
 */
export function hookEventSource(tap: Tap): void {
  const { prototype } = EventSource
  wrapClass('EventSource', (create) => {
    const source = create()
    if (!isNetworkUrl(source.url)) return source
    if (new URL(source.url).origin !== origin && !tap.holds(source.url, true)) return observe(tap, source)
    close.call(source)
    sources.set(source, new Feed(tap, source))
    return source
  })
  wrapGetter(prototype, 'readyState', (source, original) => sources.get(source)?.readyState ?? original())
  wrapMethod(prototype, 'close', (source, args, original) => {
    original(...args)
    sources.get(source)?.close()
  })
}

/** https://html.spec.whatwg.org/multipage/server-sent-events.html#sse-processing-model */
class Feed {
  readyState = CONNECTING
  readonly #closing = new AbortController()
  #lastEventId = ''
  #retry = 3000
  #hasOpened = false

  constructor(
    private readonly tap: Tap,
    private readonly source: EventSource,
  ) {
    queueMicrotask(() => void this.#connect())
  }

  close(): void {
    this.readyState = CLOSED
    this.#closing.abort()
  }

  async #connect(): Promise<void> {
    if (this.readyState === CLOSED) return
    const lastEventId = String.fromCharCode(...new TextEncoder().encode(this.#lastEventId))
    const request = new Request(this.source.url, {
      headers: { accept: 'text/event-stream', ...(lastEventId && { 'last-event-id': lastEventId }) },
      cache: 'no-store',
      credentials: this.source.withCredentials ? 'include' : 'same-origin',
      signal: this.#closing.signal,
    })
    const again = await tappedFetch(this.tap, request, 'eventsource')
      .then((response) => this.#read(response))

      // `fetch` does not tell a CORS refusal, which is final, from a lost connection. At the first attempt it is the likelier.
      .catch(() => this.#hasOpened || new URL(request.url).origin === origin)
    if (again) setTimeout(() => void this.#connect(), this.#retry)
    this.#fire(again ? CONNECTING : CLOSED, new Event('error'))
    if (!again) this.close()
  }

  /** False if this is no event stream, which ends the source for good. */
  async #read({ status, headers, body, url }: Response): Promise<boolean> {
    if (status !== 200 || !body || !/^text\/event-stream\s*(?:;|$)/i.test(headers.get('content-type') ?? ''))
      return false
    this.#hasOpened = true
    this.#fire(OPEN, new Event('open'))
    const { origin } = new URL(url)
    let fields = { event: '', data: '', id: this.#lastEventId }
    for await (const line of linesOf(body)) {
      const [, name, value = ''] = /^([^:]*):? ?(.*)$/s.exec(line) ?? []
      if (name === 'data') fields.data += `${value}\n`
      else if (name === 'event' || (name === 'id' && !value.includes('\0'))) fields[name] = value
      else if (name === 'retry' && /^\d+$/.test(value)) this.#retry = Number(value)
      if (line !== '') continue
      const { event, data, id: lastEventId } = fields
      fields = { event: '', data: '', id: (this.#lastEventId = lastEventId) }
      if (data === '') continue
      await nextTask()
      this.#fire(OPEN, new MessageEvent(event || 'message', { data: data.slice(0, -1), lastEventId, origin }))
    }
    return true
  }

  #fire(readyState: number, event: Event): void {
    if (this.readyState === CLOSED) return
    this.readyState = readyState
    this.source.dispatchEvent(event)
  }
}

/** Read here and not by eventsource-parser, which drops an id that comes without data. */
async function* linesOf(body: ReadableStream<Uint8Array<ArrayBuffer>>): AsyncGenerator<string> {
  const [reader, decoder] = [body.getReader(), new TextDecoder()]
  let [rest, afterReturn] = ['', false]
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const text = decoder.decode(next.value, { stream: true })
    const lines = text.slice(afterReturn && text.startsWith('\n') ? 1 : 0).split(/\r\n?|\n/)
    afterReturn = text.endsWith('\r')
    lines[0] = rest + lines[0]
    rest = lines.pop() ?? ''
    yield* lines
  }
}

/** Unlike a timer, this is not throttled in a hidden page. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel()
  port2.postMessage(null)
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close())
}

function observe(tap: Tap, source: EventSource): EventSource {
  const call = tap.start({ type: 'eventsource', method: 'GET', url: source.url, headers: [], held: false })
  const names = new Set<string>()
  const follow = (name: string): void => {
    if (names.has(name)) return
    names.add(name)
    listen(source, name, (event) => {
      if (!(event instanceof MessageEvent)) return
      const data = textPayload(String(event.data), MAX_BODY_BYTES)
      tap.report({ is: 'event', id: call.id, time: now(), event: name, data, lastEventId: event.lastEventId })
    })
  }
  follow('message')
  listen(source, 'open', () =>
    call.response(200, 'OK', [['content-type', 'text/event-stream']], { unreadable: 'events' }),
  )
  listen(source, 'error', () => source.readyState === CLOSED && call.end(FAILED))
  sources.set(source, { close: () => call.end() })
  shadow(source, {
    addEventListener(...args: Parameters<EventTarget['addEventListener']>): void {
      follow(String(args[0]))
      EventTarget.prototype.addEventListener.apply(source, args)
    },
  })
  return source
}
