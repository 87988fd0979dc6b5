import type { Payload } from './page-reports.ts'

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })
const encoder = new TextEncoder()

export function toBase64(bytes: Uint8Array): string {
  const native = bytes as { toBase64?(): string }
  if (native.toBase64) return native.toBase64()
  let binary = ''
  for (let at = 0; at < bytes.length; at += 0x2000) binary += String.fromCharCode(...bytes.subarray(at, at + 0x2000))
  return btoa(binary)
}

/** At most `room` of the bytes. With `binary` they stay base64 even if they would read as text. */
export function bytesPayload(bytes: Uint8Array, room: number, binary = false): Payload {
  const kept = bytes.subarray(0, room)
  const cut = bytes.length > room || undefined
  try {
    return binary ? { base64: toBase64(kept), cut } : { text: utf8.decode(kept), cut }
  } catch {
    return { base64: toBase64(kept), cut }
  }
}

export function textPayload(text: string, room: number): Payload {
  return text.length > room ? { text: text.slice(0, room), cut: true } : { text }
}

export function payloadBytes({ text = '', base64 }: Payload): Uint8Array<ArrayBuffer> {
  if (base64 === undefined) return encoder.encode(text)
  const native = Uint8Array as { fromBase64?(base64: string): Uint8Array<ArrayBuffer> }
  return native.fromBase64?.(base64) ?? Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))
}

export function concat(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0))
  let at = 0
  for (const chunk of chunks) {
    bytes.set(chunk, at)
    at += chunk.length
  }
  return bytes
}

/** Whether HTTP gives an answer with this status, to a request with this method, no body. */
export function isBodyless(method: string, status: number): boolean {
  return method === 'HEAD' || [204, 205, 304].includes(status)
}
