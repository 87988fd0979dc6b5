import type { Payload } from '../../../framework/shared/protocol/net/page-reports.ts'
import { bytesPayload, textPayload } from '../../../framework/shared/protocol/net/payload.ts'

/** Up to `cap` bytes of what a socket sends or receives. A Blob can only be read later. */
export function payloadOf(content: unknown, cap: number): Payload | Promise<Payload> {
  if (content instanceof Blob) {
    return content
      .slice(0, cap + 1)
      .arrayBuffer()
      .then(
        (bytes) => payloadOf(bytes, cap),
        () => ({ base64: '', cut: true }),
      )
  }
  if (content instanceof ArrayBuffer) return payloadOf(new Uint8Array(content), cap)
  if (!ArrayBuffer.isView(content)) return textPayload(String(content), cap)
  return bytesPayload(new Uint8Array(content.buffer, content.byteOffset, content.byteLength), cap, true)
}
