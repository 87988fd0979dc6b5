import { drain, release } from '../../../framework/shared/protocol/net/body-reading.ts'
import { wrapGetter, wrapMethod } from './patch.ts'
import { ABORTED, type Call, FAILED } from './tap.ts'

type Bytes = Uint8Array<ArrayBuffer>

interface Copy {
  call: Call
  reader: ReadableStreamDefaultReader<Bytes>
  /** What the page got as `response.body`. */
  relay?: ReadableStream<Bytes>
  /** Takes the real body for the relay. */
  lock?(): ReadableStreamDefaultReader<Bytes> | undefined
}

const { clone } = Response.prototype
const copies = new WeakMap<Response, Copy>()

/** Reads a copy of the body as it arrives. The page keeps the browser's own response and never waits for us. */
export function watchResponse(call: Call, response: Response, signal: AbortSignal): void {
  const opaque = response.type.startsWith('opaque')
  call.response(response.status, response.statusText, [...response.headers], {
    redirectedTo: response.redirected ? response.url : undefined,
    unreadable: opaque ? 'opaque' : undefined,
  })
  const reader = opaque ? undefined : clone.call(response).body?.getReader()
  if (!reader) return call.end()
  copies.set(response, { call, reader })
  drain(reader, (chunk) => call.chunk(chunk)).then(
    () => call.end(),
    () => call.end(signal.aborted ? ABORTED : FAILED),
  )
}

/**
 * A connection closes only when every copy of its body is cancelled, and nothing tells one copy about the other. So
 * a body that is still arriving reaches the page through a relay, which passes a cancellation on to our copy.
 */
export function hookResponseBodies(): void {
  for (const name of ['arrayBuffer', 'blob', 'bytes', 'clone', 'formData', 'json', 'text'] as const) {
    wrapMethod(Response.prototype, name, (response, args, original) => {
      const copy = copies.get(response)
      // So that the browser refuses, as it would without the relay.
      if (copy?.relay?.locked) copy.lock?.()
      return original(...args)
    })
  }
  wrapGetter(Response.prototype, 'body', (response, original) => {
    const copy = copies.get(response)
    if (!copy || response.bodyUsed) return copy?.relay ?? original()
    if (!copy.call.ended) copy.relay ??= relay(original, copy)
    return copy.relay ?? original()
  })
}

function relay(source: () => ReadableStream<Bytes> | null, copy: Copy): ReadableStream<Bytes> {
  // Taken at the first read, because until then the page may still call `json()` or `clone()` instead.
  let reader: ReadableStreamDefaultReader<Bytes> | undefined
  let cancelled = false
  copy.lock = () => (reader ??= source()?.getReader())
  return new ReadableStream({
    type: 'bytes',
    async pull(controller) {
      const next = await copy.lock?.()?.read()
      if (cancelled) return
      if (next?.value) return controller.enqueue(next.value)
      controller.close()
      controller.byobRequest?.respond(0)
    },
    cancel(reason) {
      cancelled = true
      copy.call.end(ABORTED)
      release(copy.reader)
      return (reader ?? source())?.cancel(reason)
    },
  })
}
