import { isUtf8 } from 'node:buffer'
import { unzipSync } from 'node:zlib'
import { parseJson } from '../../../shared/json.ts'
import { MAX_BODY_BYTES } from '../../../shared/protocol/net/orders.ts'

/** A file in a multipart body. */
export interface FormFile {
  name: string
  type: string
  size: number
  /** Absent unless the file is UTF-8. */
  text?: string
}

export function mediaType(contentType: string): string {
  return contentType.split(';')[0]?.trim().toLowerCase() ?? ''
}

export function isEventStream(contentType: string): boolean {
  return mediaType(contentType) === 'text/event-stream'
}

export function decodeText(bytes: Buffer, contentType: string): string {
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1]
  try {
    return new TextDecoder(charset).decode(bytes)
  } catch {
    return bytes.toString()
  }
}

/** The text in a body that the page has compressed with gzip or deflate, as analytics libraries do. */
export function decompressed(bytes: Buffer): string | undefined {
  if (!/^(?:1f8b|78(?:01|5e|9c|da))/.test(bytes.toString('hex', 0, 2))) return undefined
  try {
    return unzipSync(bytes, { maxOutputLength: 4 * MAX_BODY_BYTES }).toString()
  } catch {
    return undefined
  }
}

/** An object or an array if the text is one in JSON, and otherwise the text. */
export function parseLoosely(text: string): unknown {
  return (/^\s*[[{]/.test(text) ? parseJson(text) : undefined) ?? text
}

export function parseContent(bytes: Buffer, contentType: string, text: () => string): unknown {
  const type = mediaType(contentType)
  if (type === 'multipart/form-data') return parseMultipart(bytes) ?? bytes
  if (!isUtf8(bytes) && !/charset=/i.test(contentType)) return bytes
  const json = type.endsWith('json') ? parseJson(text()) : undefined
  if (json !== undefined) return json
  // JSON often travels as text/plain, to spare a preflight, or as a form, which is jQuery's default.
  const value = parseLoosely(text())
  return typeof value === 'string' && type === 'application/x-www-form-urlencoded'
    ? groupFields(new URLSearchParams(value))
    : value
}

/** A name that comes more than once has an array. */
export function groupFields<T>(fields: Iterable<[string, T]>): Record<string, T | T[]> {
  const groups = new Map<string, T[]>()
  for (const [name, value] of fields) {
    if (!groups.get(name)?.push(value)) groups.set(name, [value])
  }
  return Object.fromEntries(
    Array.from(groups, ([name, values]) => [name, values.length === 1 ? (values[0] as T) : values]),
  )
}

/** RFC 7578. The boundary is read from the first line: a copy of a FormData does not share the header's. */
function parseMultipart(bytes: Buffer): Record<string, unknown> | undefined {
  const raw = bytes.toString('latin1')
  const boundary = /^--[^\r\n]+/.exec(raw)?.[0]
  if (!boundary) return undefined
  const parts = `\r\n${raw}`.split(`\r\n${boundary}`).slice(1, -1)
  return groupFields(
    parts.map((part): [string, string | FormFile] => {
      const split = part.indexOf('\r\n\r\n')
      const head = Buffer.from(part.slice(0, split), 'latin1').toString()
      const content = Buffer.from(part.slice(split + 4), 'latin1')
      const attribute = (name: string): string | undefined =>
        new RegExp(`; ${name}="([^"]*)"`).exec(head)?.[1]?.replace(/%(?:22|0D|0A)/g, decodeURIComponent)
      const name = attribute('filename')
      const type = /^content-type: *([^\r]*)/im.exec(head)?.[1] ?? ''
      const file = {
        name: name ?? '',
        type,
        size: content.length,
        ...(isUtf8(content) && { text: content.toString() }),
      }
      return [attribute('name') ?? '', name === undefined ? content.toString() : file]
    }),
  )
}
