import type { HeaderList } from '../../../shared/protocol/net/orders.ts'
import { percentEncode } from '../../../shared/url-glob.ts'
import { formatEvent } from '../answers/event-script.ts'
import { groupFields, isEventStream, mediaType, parseContent } from '../content/content.ts'
import { operationsOf } from '../content/graphql.ts'
import { isPlainObject } from '../match/subset.ts'
import { type HarEntry, type HarFile, readHar } from './read.ts'

/** A part of a stream, or a frame that the page sent. */
export interface RecordedItem {
  /** Its place among the entries' `time`s. */
  time: number
  /** When it came or went, in milliseconds since the epoch, if the archive says. */
  at?: number
  sent: boolean
  /** The page sent it from a timer. */
  timed?: boolean
  data: string | Buffer
}

/** An entry of an archive, in the terms of replay. */
export interface Recorded {
  method: string
  url: URL
  /** Undefined if there is none, or the archive does not have it. */
  body: unknown
  /** As in a test's log: `document`, `fetch`, `image`, or `request` for a call from Node. Empty if the archive does not say. */
  type: string
  /** In a suite's archive, the test that asked. Undefined for a hook, and for a page that a hook has opened. */
  test?: string
  /** Which of a test's contexts asked, counted from 1. Undefined for the first, and for a call of `request`. */
  context?: number
  /** Its place in the order of the archive. */
  time: number
  /** When it began, in milliseconds since the epoch, if the archive says. */
  at?: number
  /** How long its answer took, in milliseconds. */
  wait?: number
  /** The `time` of a write that its answer had waited for, as that of a long poll does. */
  after?: number
  /** The page made it from a timer, so that whether and when it does depends on the speed of the machine. */
  timed?: boolean
  /** The page or the test gave it up before it had an answer. */
  unanswered?: boolean
  /** The same, before the end of its answer. */
  left?: boolean
  /** It may have changed what later requests get. */
  writes: boolean
  /** 0 if it failed. */
  status: number
  statusText: string
  headers: HeaderList
  response: Buffer
  /** Why `response` is not what the server sent. */
  gap: string | undefined
  items: RecordedItem[] | undefined
  /** The stream had not ended. */
  open: boolean
}

/** They describe the bytes on the wire, tie the page to its real origin, or would change the browser for good. */
const DROPPED =
  /^(?:content-(?:encoding|length|security-policy.*)|transfer-encoding|connection|keep-alive|upgrade|set-cookie|strict-transport-security|alt-svc|clear-site-data|x-frame-options|cross-origin-.*|report-to|reporting-endpoints|nel|server-timing)$/i

/** The default of `devtools.netmonitor.responseBodyLimit`. */
const FIREFOX_LIMIT = 1024 * 1024

export function loadArchive(path: string): Recorded[] {
  return entriesOf(readHar(path))
}

export function entriesOf(file: HarFile): Recorded[] {
  const entries = file.entries.flatMap((entry, index) => {
    const place = `log.entries[${index}]`
    if (!URL.canParse(entry.request.url)) throw file.refuse(`${place}.request.url is not a whole URL`)
    return /^(?:http|ws)s?:/.test(entry.request.url) ? [toRecorded(entry, file, place)] : []
  })
  if (entries.every(({ time }) => time > 0)) entries.sort((a, b) => a.time - b.time)
  // Those that began in the same millisecond keep their order.
  entries.forEach((entry, index) => (entry.time = Math.max(entry.time, (entries[index - 1]?.time ?? -1) + 0.001)))
  return fillFromCache(entries)
}

function toRecorded(entry: HarEntry, file: HarFile, place: string): Recorded {
  const { request, response } = entry
  const { content } = response
  const method = request.method.toUpperCase()
  const isSocket = response.status === 101 || Boolean(entry._webSocketMessages)
  const url = new URL(isSocket ? request.url.replace(/^http/, 'ws') : request.url)
  url.hash = ''
  const body = requestBody(entry, file, place)
  const time = Date.parse(entry.startedDateTime ?? '') || 0
  const kind = isSocket ? 'websocket' : (entry._resourceType ?? '')
  const headers = responseHeaders(entry)
  const bytes = file.bytesOf(content, `${place}.response.content`)
  const items = isSocket ? framesOf(entry) : eventsOf(entry)
  const redirects = headers.some(([name]) => name === 'location') && response.status >= 300
  const size = content?.size ?? 0
  const truncated =
    content?.text?.length === FIREFOX_LIMIT && size > FIREFOX_LIMIT ? 'Firefox cut it at 1 MiB' : undefined
  // Firefox leaves the size out with the body, and says so in a comment in the user's language.
  const isSizeLeftOut = content?.size == null && Boolean(content?.comment)
  const lacksBody =
    !bytes &&
    !items &&
    !redirects &&
    method !== 'HEAD' &&
    (size > 0 || response.status === 304 || (response.status === 200 && (size < 0 || isSizeLeftOut)))
  const type = headers.find(([name]) => name === 'content-type')?.[1] ?? ''
  return {
    method,
    url,
    body,
    type: kind,
    test: entry._test ?? undefined,
    context: entry._context ?? undefined,
    time,
    at: time,
    wait: entry.timings?.wait,
    timed: entry._timed ?? undefined,
    unanswered: response.status === 0 && /^(?:net::ERR_ABORTED)?$/.test(response._error ?? ''),
    left: entry._left ?? undefined,
    writes: isWrite({ method, body, type: kind }),
    // A browser exports what it had in its cache under the status of the revalidation.
    status: response.status === 304 ? 200 : response.status < 200 && !isSocket ? 0 : Math.max(response.status, 0),
    statusText: response.status === 304 ? 'OK' : (response.statusText ?? ''),
    headers,
    response: bytes ?? Buffer.alloc(0),
    gap: items
      ? undefined
      : (content?._gap ?? truncated ?? (lacksBody ? 'it was exported without its content' : undefined)),
    items,
    open: entry._open ?? (isSocket || (isEventStream(type) && entry._resourceType !== 'fetch')),
  }
}

export function isWrite({ method, body, type }: Pick<Recorded, 'method' | 'body' | 'type'>): boolean {
  const operations = operationsOf({ body, query: {} })
  const onlyQueries = operations.length > 0 && operations.every(({ kind }) => kind === 'query')
  return !/^(?:GET|HEAD|OPTIONS)$/.test(method) && !onlyQueries && !/^(?:ping|beacon)$/.test(type)
}

/** A script, a style sheet, a picture and the like. */
export function isAsset({ type }: { type: string }): boolean {
  return /^(?:script|stylesheet|image|font|media)$/.test(type)
}

function requestBody({ request: { postData } }: HarEntry, file: HarFile, place: string): unknown {
  const bytes = file.bytesOf(postData, `${place}.request.postData`)
  if (!bytes?.length) {
    const fields = postData?.params?.map(({ name, value, fileName }): [string, unknown] => [
      name,
      fileName ? { name: fileName, size: 0 } : (value ?? ''),
    ])
    return fields?.length ? groupFields(fields) : undefined
  }
  const body = parseContent(bytes, postData?.mimeType ?? '', () => bytes.toString())
  const isSpelledOut = !postData?.encoding && typeof postData?.text === 'string'
  return isSpelledOut && mediaType(postData.mimeType ?? '') === 'multipart/form-data' ? withoutLostBytes(body) : body
}

/** Exporters spell a binary file's bytes as Latin-1, as escapes or as U+FFFD. Then only the file's name is certain. */
function withoutLostBytes(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutLostBytes)
  if (!isPlainObject(value)) return value
  const { name, type, size, text } = value
  if (typeof size !== 'number')
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutLostBytes(item)]))
  const isText = /^text\/|json|xml/.test(String(type)) || /^[\t\r\n -[\]-~]*$/.test(String(text))
  return isText ? value : { name, size: 0 }
}

function responseHeaders({ response: { headers, content, redirectURL, status } }: HarEntry): HeaderList {
  const list = (headers ?? []).flatMap(({ name, value }) =>
    // HTTP/2's pseudo-headers start with a colon, and Firefox joins repeated headers with a line break.
    /^[\w!#$%&'*+.^`|~-]+$/.test(name) && !DROPPED.test(name)
      ? (value ?? '')
          .split(/\r?\n/)
          .map((line): HeaderList[0] => [name.toLowerCase(), line.replace(/[^\t -~]+/gu, percentEncode)])
      : [],
  )
  const has = (wanted: string): boolean => list.some(([name]) => name === wanted)
  if (!has('content-type') && /^[ -~]+$/.test(content?.mimeType ?? ''))
    list.push(['content-type', content?.mimeType ?? ''])
  if (!has('location') && redirectURL && status >= 300)
    list.push(['location', redirectURL.replace(/[^ -~]+/gu, percentEncode)])
  // Text in a HAR has been decoded, so it is served as UTF-8 whatever it once was.
  const decoded = typeof content?.text === 'string' && !content.encoding
  return list.map(([name, value]) => [
    name,
    decoded && name === 'content-type' ? value.replace(/charset=(?!"?utf-8)[^;]+/i, 'charset=utf-8') : value,
  ])
}

function framesOf({ _webSocketMessages: frames }: HarEntry): RecordedItem[] {
  return (frames ?? []).flatMap(({ type, time, opcode, data, _timed }, index) =>
    type === 'error' || (opcode ?? 1) > 2
      ? []
      : {
          // Those of the same millisecond keep their order.
          time: toMilliseconds(time) + index / 1000,
          at: toMilliseconds(time),
          sent: type === 'send',
          timed: _timed ?? undefined,
          data: opcode === 2 ? Buffer.from(data, 'base64') : data,
        },
  )
}

function eventsOf({ _eventSourceMessages: events }: HarEntry): RecordedItem[] | undefined {
  return events?.map(({ time, eventName, eventId, data }) => ({
    time: toMilliseconds(time),
    at: toMilliseconds(time),
    sent: false,
    data: formatEvent({ event: eventName || undefined, id: eventId || undefined, data }),
  }))
}

/** Chrome writes seconds. */
function toMilliseconds(time: number): number {
  return time < 1e11 ? Math.round(time * 1000) : time
}

/** An entry that came from the cache often has no body, where another for the same URL has. */
function fillFromCache(entries: Recorded[]): Recorded[] {
  const whole = new Map<string, Recorded>()
  return entries.map((entry) => {
    if (entry.method !== 'GET' || entry.status !== 200) return entry
    if (!entry.gap) whole.set(entry.url.href, entry)
    const donor = entry.gap?.includes('without its content') ? whole.get(entry.url.href) : undefined
    return donor ? { ...donor, time: entry.time, at: entry.at } : entry
  })
}
