/** The body of a file whose answer the `Fetch` domain holds. Its reads end alike, whether it is whole or has broken off. */
import { payloadBytes } from '../../../framework/shared/protocol/net/payload.ts'
import { pause } from '../../../framework/shared/signal.ts'
import type { DebuggerSession } from '../debugger/debugger.ts'
import type { ArrivingFile } from './downloads.ts'

const READ_BYTES = 1024 * 1024
/**
 * Chrome gives the end of a compressed body first, and its cause afterwards, with no event. A request that goes on in
 * between counts as whole, whatever has happened to it.
 */
const CAUSE_MS = 300

function bytesOf(data: string, isBase64: boolean | undefined): Uint8Array {
  return payloadBytes(isBase64 ? { base64: data } : { text: data })
}

function inParts(session: DebuggerSession, requestId: string): ReadableStream<Uint8Array> {
  const opening = session.send<{ stream: string }>('Fetch.takeResponseBodyAsStream', { requestId })
  return new ReadableStream({
    async pull(controller) {
      const read = { handle: (await opening).stream, size: READ_BYTES }
      const part = await session.send<{ data: string; base64Encoded?: boolean; eof: boolean }>('IO.read', read)
      controller.enqueue(bytesOf(part.data, part.base64Encoded))
      if (part.eof) controller.close()
    },
  })
}

/**
 * Only a request that goes on is told how its connection has ended, and only one whose body was read at once can go on.
 * As a 204, it leaves the tab on its page.
 */
function atOnce(
  session: DebuggerSession,
  requestId: string,
  { failure, isCompressed }: ArrivingFile,
): ReadableStream<Uint8Array> {
  async function read(): Promise<Uint8Array> {
    const all = await session.send<{ body: string; base64Encoded: boolean }>('Fetch.getResponseBody', { requestId })
    if (isCompressed) await pause(CAUSE_MS)
    const responseHeaders = [{ name: 'content-type', value: 'text/plain' }]
    await session.send('Fetch.continueResponse', { requestId, responseCode: 204, responseHeaders })
    return bytesOf(all.body, all.base64Encoded)
  }
  async function end(): Promise<void> {
    const cause = await failure
    if (cause !== undefined) throw new Error(`it broke off: ${cause}`)
  }
  return new ReadableStream({
    async start(controller) {
      // If the page is left, the read never ends.
      const [bytes] = await Promise.all([read(), end()])
      controller.enqueue(bytes)
      controller.close()
    },
  })
}

export function pausedBody(
  session: DebuggerSession,
  requestId: string,
  file: ArrivingFile,
): ReadableStream<Uint8Array> {
  return file.length > 0 ? inParts(session, requestId) : atOnce(session, requestId, file)
}
