import type { HeaderList } from '../../../shared/protocol/net/orders.ts'
import { percentEncode } from '../../../shared/url-glob.ts'
import { formatEvent } from '../answers/event-script.ts'
import { groupFields, isEventStream, parseContent } from '../content/content.ts'
import { operationsOf } from '../content/graphql.ts'
import { type HarEntry, type HarFile, readHar } from './read.ts'

/** A part of a stream, or a frame that the page sent. */
export interface RecordedItem {
  time: number
  sent: boolean
  data: string | Buffer
}

/** An entry of an archive, in the terms of replay. */
export interface Recorded {
  method: string
  url: URL
  /** Undefined if there is none, or the archive does not have it. */
  body: unknown
  time: number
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
  const file = readHar(path)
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
  const operations = operationsOf({ body, query: {} })
  const onlyAsks =
    /^(?:GET|HEAD|OPTIONS)$/.test(method) || (operations.length > 0 && operations.every(({ kind }) => kind === 'query'))
  const headers = responseHeaders(entry)
  const bytes = file.bytesOf(content, `${place}.response.content`)
  const items = isSocket ? framesOf(entry) : eventsOf(entry)
  const redirects = headers.some(([name]) => name === 'location') && response.status >= 300
  const size = content?.size ?? 0
  const truncated =
    content?.text?.length === FIREFOX_LIMIT && size > FIREFOX_LIMIT ? 'Firefox cut it at 1 MiB' : undefined
  const lacksBody =
    !bytes &&
    !items &&
    !redirects &&
    method !== 'HEAD' &&
    (size > 0 || response.status === 304 || (size < 0 && response.status === 200))
  const type = headers.find(([name]) => name === 'content-type')?.[1] ?? ''
  return {
    method,
    url,
    body,
    time: Date.parse(entry.startedDateTime ?? '') || 0,
    writes: !onlyAsks && !/^(?:ping|beacon)$/.test(entry._resourceType ?? ''),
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

function requestBody({ request: { postData } }: HarEntry, file: HarFile, place: string): unknown {
  const bytes = file.bytesOf(postData, `${place}.request.postData`)
  if (bytes?.length) return parseContent(bytes, postData?.mimeType ?? '', () => bytes.toString())
  return postData?.params?.length
    ? groupFields(postData.params.map(({ name, value }) => [name, value ?? '']))
    : undefined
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
  return (frames ?? []).flatMap(({ type, time, opcode, data }) =>
    type === 'error' || (opcode ?? 1) > 2
      ? []
      : { time: toMilliseconds(time), sent: type === 'send', data: opcode === 2 ? Buffer.from(data, 'base64') : data },
  )
}

function eventsOf({ _eventSourceMessages: events }: HarEntry): RecordedItem[] | undefined {
  return events?.map(({ time, eventName, eventId, data }) => ({
    time: toMilliseconds(time),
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
    return donor ? { ...donor, time: entry.time } : entry
  })
}
