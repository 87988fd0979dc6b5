/** Each text of what is about to be written, with what the last look has to know of it. */
import type { Entry, Har } from 'har-format'
import type { RecordedEvent } from '../../shared/protocol/recording.ts'

/** An archive, its storage and its recording, already redacted. Give all that belong together in one call. */
export interface Written {
  har?: Har
  /** Plain data of any shape: cookies, local and session storage, IndexedDB. */
  storage?: unknown
  events?: RecordedEvent[]
}

/**
 * - `given`: the page got it as data, from an answer, a message or its storage.
 * - `document`: the same, from a document, which a replay may take from the live site.
 * - `sent`: the page put it into a call's URL or body, or a message. A replay compares these.
 * - `opened`: the same, for a document.
 * - `code`: it is part of the front end: a script, a style sheet, a picture, or the URL of one.
 * - `step`: the spec will spell it out.
 * - `aside`: nothing depends on it, such as a request's header.
 */
export type Role = 'given' | 'document' | 'sent' | 'opened' | 'code' | 'step' | 'aside'

export interface Source {
  role: Role
  time: number
  /** `the answer to GET /api/keys` */
  place: string
  /** The header, parameter or field that holds the text. */
  name: string
}

export type Rewrite = (text: string, source: Source) => string

const CODE_TYPE = /script|css|wasm|^(?:image|font|audio|video)\//
/** Other binary formats have checksums, or are compressed. */
const BINARY_DATA = /octet-stream|proto|grpc|msgpack|cbor|form-data/

function deep<T>(value: T, source: Source, rewrite: Rewrite): T {
  if (typeof value === 'string') return rewrite(value, source) as T
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map((item: unknown) => deep(item, source, rewrite)) as T
  const fields = value as Record<string, unknown>
  const isBinary = fields.encoding === 'base64' || fields.opcode === 2
  const entries = Object.entries(fields).map(([key, item]) => {
    const name =
      key === 'value' && typeof fields.name === 'string' ? fields.name : /^(?:text|data)$/.test(key) ? '' : key
    if (key === 'base64') return [key, item]
    if (!isBinary || name !== '' || typeof item !== 'string')
      return [rewrite(key, source), deep(item, { ...source, name }, rewrite)]
    const role = fields.opcode === 2 || BINARY_DATA.test(String(fields.mimeType)) ? source.role : 'code'
    const bytes = rewrite(Buffer.from(item, 'base64').toString('latin1'), { ...source, role })
    return [key, Buffer.from(bytes, 'latin1').toString('base64')]
  })
  return Object.fromEntries(entries) as T
}

function rewriteEntry(entry: Entry, rewrite: Rewrite): Entry {
  const { request, response, _webSocketMessages, ...rest } = entry
  const { url, postData, ...asked } = request
  const { content, ...answered } = response
  const start = Date.parse(entry.startedDateTime)
  const call = `${request.method} ${url.replace(/^\w+:\/\/[^/]*|[?#].*/g, '')}`
  const isDocument = entry._resourceType === 'document'
  const isCode = !isDocument && CODE_TYPE.test(content.mimeType)
  const sent: Source = { role: isCode ? 'code' : isDocument ? 'opened' : 'sent', time: start, place: call, name: '' }
  const given: Source = {
    role: isCode ? 'code' : isDocument ? 'document' : 'given',
    time: start + Math.max(entry.timings.wait, 0.5),
    place: `the answer to ${call}`,
    name: '',
  }
  const messages = (_webSocketMessages as { type: string; time: number }[] | undefined)?.map((message) => {
    const role = message.type === 'send' ? 'sent' : 'given'
    return deep(message, { role, time: message.time * 1000, place: `a message on ${call}`, name: '' }, rewrite)
  })
  return {
    ...deep(rest, given, rewrite),
    request: {
      ...deep({ method: request.method, url }, sent, rewrite),
      ...deep(asked, { ...sent, role: 'aside' }, rewrite),
      ...(postData && { postData: deep(postData, sent, rewrite) }),
    },
    response: {
      ...deep(answered, isCode ? { ...given, role: 'aside' } : given, rewrite),
      content: deep(content, given, rewrite),
    },
    ...(messages && { _webSocketMessages: messages }),
  } as Entry
}

function rewriteEvent(event: RecordedEvent, rewrite: Rewrite): RecordedEvent {
  const isStep = event.type === 'action' || event.type === 'dialog'
  const place = isStep ? 'a step of the recording' : `a ${event.type} in the recording`
  // `element` is the recorder's own name for an element.
  const source: Source = { role: isStep ? 'step' : 'aside', time: Infinity, place, name: '' }
  return deep(event, source, (text, at) => (at.name === 'element' ? text : rewrite(text, at)))
}

/** A copy in which each text has passed `rewrite`. */
export function rewriteWritten<T extends Written>(written: T, rewrite: Rewrite): T {
  const { har, storage, events } = written
  const stored: Source = { role: 'given', time: -Infinity, place: 'the storage', name: '' }
  const { entries = [], ...log } = har?.log ?? {}
  return {
    ...written,
    ...(storage !== undefined && { storage: deep(storage, stored, rewrite) }),
    ...(har && {
      har: { ...har, log: { ...deep(log, stored, rewrite), entries: entries.map((it) => rewriteEntry(it, rewrite)) } },
    }),
    ...(events && { events: events.map((event) => rewriteEvent(event, rewrite)) }),
  }
}
