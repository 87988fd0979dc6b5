import { isUtf8 } from 'node:buffer'
import type { Content, Entry, Har, Header, PostData } from 'har-format'
import { writeWhole } from '../../../core/files/write-whole.ts'
import { redactor } from '../../../core/secrets/redactor.ts'
import { messageOf, RidealongError } from '../../../shared/errors.ts'
import type { Body } from '../capture/body.ts'
import { type Exchange, headerList } from '../capture/exchange.ts'
import { ABORTED } from '../capture/page-call.ts'
import type { StreamItem } from '../capture/stream-item.ts'
import type { TrafficLog } from '../capture/traffic-log.ts'
import { mediaType, parseLoosely } from '../content/content.ts'
import { HAR_EXTENSIONS_VERSION } from './read.ts'

/** HAR 1.2, redacted. Streams and sockets are written as Chrome writes them. */
export function toHar(
  exchanges: readonly Exchange[],
  { events, messages }: Pick<TrafficLog, 'events' | 'messages'>,
  version: string,
): Har {
  const items = new Map<Exchange | undefined, StreamItem[]>()
  for (const item of [...events, ...messages]) {
    if (!items.get(item.source)?.push(item)) items.set(item.source, [item])
  }
  const entries = exchanges.map((exchange) => toEntry(exchange, items.get(exchange) ?? []))
  const log = { version: '1.2', creator: { name: 'Ridealong', version }, _ridealong: HAR_EXTENSIONS_VERSION, entries }
  return { log }
}

/** Readable by its owner only. */
export async function writeHar(path: string, har: Har): Promise<void> {
  try {
    await writeWhole(path, `${JSON.stringify(har, null, 2)}\n`, 0o600)
  } catch (error) {
    throw new RidealongError('InvalidArgument', `cannot write ${path}`, messageOf(error))
  }
}

function toEntry(exchange: Exchange, items: StreamItem[]): Entry {
  const { method, start, requestBody, status = 0, duration = 0, respondedAt } = exchange
  const url = redactor.url(exchange.url)
  const wait = respondedAt === undefined ? duration : Math.max(0, respondedAt - start)
  const receive = Math.max(0, duration - wait)
  const unknown = { httpVersion: '', cookies: [], headersSize: -1 }
  const responseHeaders = headersOf(exchange.responseHeaders)
  // A page that is being left reports either of these for what it was still reading.
  const isLeft = exchange.state === 'pending' || exchange.failure === ABORTED || exchange.failure === 'net::ERR_FAILED'
  const entry = {
    startedDateTime: new Date(start).toISOString(),
    time: wait + receive,
    request: {
      method,
      url,
      ...unknown,
      headers: headersOf(exchange.headers),
      queryString: Array.from(new URLSearchParams(/\?.*/.exec(url)?.[0]), ([name, value]) => ({ name, value })),
      bodySize: requestBody.size,
      ...(requestBody.size > 0 && requestBody.state === 'whole' && { postData: contentOf(requestBody) as PostData }),
    },
    response: {
      status,
      statusText: redactor.text(exchange.statusText),
      ...unknown,
      headers: responseHeaders,
      content: responseContent(exchange),
      redirectURL: responseHeaders.find(({ name }) => name === 'location')?.value ?? '',
      bodySize: -1,
      ...(exchange.failure && { _error: redactor.text(exchange.failure) }),
    },
    cache: {},
    timings: { send: 0, wait, receive },
    _resourceType: exchange.type,
    ...(status > 0 && !exchange.isStream && isLeft && { _left: true }),
    ...(exchange.timed && { _timed: true }),
    ...(exchange.isStream && exchange.type !== 'media' && streamOf(exchange, items)),
  }
  return entry as Entry
}

function headersOf(headers: Record<string, string>): Header[] {
  return redactor.data(headerList(headers).map(([name, value]) => ({ name, value })))
}

function responseContent({ responseBody: body, rendered }: Exchange): Content {
  if (body.state === 'whole') return { size: body.size, ...contentOf(body, true) }
  if (rendered !== undefined) {
    const comment = 'The document as it was once it had loaded, and not as it was sent'
    return {
      size: Buffer.byteLength(rendered),
      mimeType: 'text/html',
      text: redactContent(rendered, 'text/html'),
      comment,
    }
  }
  // A secret that the cut runs through would not be recognised, and half a body cannot be replayed.
  const gap = { _gap: body.gap ?? 'it had not all arrived' }
  return { size: body.size, mimeType: redactor.text(body.contentType), ...gap }
}

function contentOf(body: Body, isAnswer = false): { mimeType: string; text: string; encoding?: string } {
  const mimeType = redactor.text(body.contentType)
  if (isUtf8(body.bytes()) || /charset=/i.test(mimeType)) {
    const text = redactContent(body.text(), mediaType(mimeType), isAnswer)
    // Text is replayed as UTF-8, which a page that decodes the bytes by itself does not expect.
    if (isUtf8(body.bytes()) || text !== body.text()) return { mimeType, text }
  }
  return {
    mimeType,
    text: redactor.bytes(body.bytes(), { keepLength: isAnswer }).toString('base64'),
    encoding: 'base64',
  }
}

/** Without secrets, and still JSON, HTML or a script that runs. */
export function redactContent(text: string, type = '', keepLabels = false): string {
  if (/script$|css$/.test(type)) return redactor.code(text)
  if (type === 'text/html') return redactor.html(text)
  const value = parseLoosely(text)
  if (typeof value === 'string') return redactor.text(text)
  const clean = redactor.data(value, { keepLabels })
  const written = JSON.stringify(clean, hideSecretNumber)
  // The text is kept where it can be, since parsing rounds large numbers. The second pass is for a secret that is one.
  return written === JSON.stringify(value) && redactor.code(text) === text ? text : written
}

function hideSecretNumber(_key: string, value: unknown): unknown {
  return typeof value === 'number' && redactor.text(String(value)) !== String(value) ? 0 : value
}

function streamOf(exchange: Exchange, items: StreamItem[]): object {
  const whole = items.filter(({ gap }) => !gap)
  const _open = exchange.state === 'pending' || exchange.closedByPage
  if (exchange.type !== 'websocket') {
    const _eventSourceMessages = whole.map(({ time, event, id, raw }) => ({
      time: time / 1000,
      eventName: redactor.text(event),
      eventId: redactor.text(id),
      data: redactContent(String(raw)),
    }))
    return exchange.status === 200 && (whole.length > 0 || _open) ? { _open, _eventSourceMessages } : {}
  }
  const _webSocketMessages = whole.map(({ time, direction, raw, timed }) => ({
    type: direction === 'sent' ? 'send' : 'receive',
    time: time / 1000,
    opcode: typeof raw === 'string' ? 1 : 2,
    data:
      typeof raw === 'string'
        ? redactContent(raw)
        : redactor.bytes(raw, { keepLength: direction !== 'sent' }).toString('base64'),
    ...(timed && { _timed: true }),
  }))
  return { _open, _webSocketMessages }
}
