/** One request in an archive's file, which is written to be read in a review. */
import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import { STATUS_CODES } from 'node:http'
import { mimes } from 'mrmime'
import * as z from 'zod/mini'
import { parseJson } from '../../../shared/json.ts'
import { mediaType } from '../content/content.ts'
import { isAsset, isWrite, type Recorded, type RecordedItem } from '../har/archive.ts'
import { SITE } from './move-origin.ts'

const flag = z.optional(z.literal(true))
const count = z.optional(z.int().check(z.gte(0)))
const headerValue = z.string().check(z.regex(/^[\t -~]*$/))

/** `json` is the value of a JSON text, `text` a text or its lines, and `bytes` has one character for each byte. */
const content = {
  json: z.optional(z.unknown()),
  text: z.optional(z.union([z.string(), z.array(z.string())])),
  bytes: z.optional(z.string()),
}

export const storedRequestSchema = z.object({
  /** `GET /api/teas`, with the origin only if it is not the site's. */
  request: z
    .string()
    .check(z.refine((line) => /^[A-Z]+ (?:\/|(?:http|ws)s?:)/.test(line) && URL.canParse(line.split(' ')[1]!, SITE))),
  type: z.string(),
  test: z.optional(z.string()),
  context: z.optional(z.int().check(z.gte(2))),
  at: z.optional(z.number()),
  timed: flag,
  body: z.optional(z.unknown()),
  bodyBytes: z.optional(z.string()),
  /** Which write, counted from 1, the answer waited for. */
  afterWrite: count,
  status: z.union([z.int().check(z.gte(100), z.lte(999)), z.enum(['failed', 'unanswered'])]),
  statusText: z.optional(z.string()),
  headers: z.optional(
    z.record(z.string().check(z.regex(/^[\w!#$%&'*+.^`|~-]+$/)), z.union([headerValue, z.array(headerValue)])),
  ),
  ...content,
  /** An archive may come from anyone, and must not have a page read this machine's files. */
  asset: z.optional(z.string().check(z.regex(/^\w[\w.-]*$/))),
  gap: z.optional(z.string()),
  open: flag,
  messages: z.optional(
    z.array(
      z.object({
        from: z.enum(['page', 'site']),
        at: z.optional(z.number()),
        timed: flag,
        afterWrite: count,
        ...content,
      }),
    ),
  ),
})

export type StoredRequest = z.infer<typeof storedRequestSchema>
type Content = Pick<StoredRequest, keyof typeof content>

const MAX_INLINE_BYTES = 128 * 1024

function textContent(text: string, mayRespell: boolean): Content {
  const json = /^[[{]/.test(text) ? parseJson(text) : undefined
  // Parsing rounds long numbers, and a text of several lines may be shown as it is.
  const isLossless = (): boolean =>
    mayRespell ? !/\n.|[:,[]\s*-?[\d.]{16}/s.test(text) : JSON.stringify(json) === text
  if (json !== undefined && isLossless()) return { json }
  return { text: text.includes('\n') ? text.split('\n') : text }
}

function dataOf({ json, text = '', bytes }: Content): string | Buffer {
  if (bytes !== undefined) return Buffer.from(bytes, 'latin1')
  return json === undefined ? [text].flat().join('\n') : JSON.stringify(json)
}

/** The name says what it is, and the hash lets all archives share it. */
function assetName({ url, response }: Recorded, type: string): string {
  const stem = /([\w-]{1,40})[^/]*$/.exec(url.pathname.split('/').at(-1)!)?.[1]?.replace(/^-+/, '') || 'index'
  const extension = /javascript/.test(type)
    ? 'js'
    : (Object.keys(mimes).findLast((it) => mimes[it] === type && url.pathname.endsWith(`.${it}`)) ??
      /^(?:text|image|application)\/(html|css|json|png|jpeg|gif|svg|webp)/.exec(type)?.[1])
  return `${stem.toLowerCase()}.${createHash('sha256').update(response).digest('hex').slice(0, 12)}.${extension ?? 'bin'}`
}

export function toStored(
  entries: Recorded[],
  keepTimes: boolean,
): { requests: StoredRequest[]; assets: Map<string, Buffer> } {
  const assets = new Map<string, Buffer>()
  const writeTimes = entries.filter(({ writes }) => writes).map(({ time }) => time)
  const writesBy = (time: number): number => writeTimes.findLastIndex((it) => it <= time) + 1

  function answerOf(entry: Recorded): Content & Pick<StoredRequest, 'asset'> {
    const { response, headers, items } = entry
    if (response.length === 0 || items) return {}
    const type = mediaType(new Map(headers).get('content-type') ?? '')
    const isData = !isAsset(entry) && entry.type !== 'document' && !/script|css/.test(type)
    if (isData && response.length <= MAX_INLINE_BYTES && isUtf8(response))
      return textContent(response.toString(), type.endsWith('json'))
    const asset = assetName(entry, type)
    assets.set(asset, response)
    return { asset }
  }

  const requests = entries.map((entry): StoredRequest => {
    const { method, url, type, body, status, statusText, headers, items, after } = entry
    const isSites = url.host === new URL(SITE).host
    const names = [...new Set(headers.map(([name]) => name))]
    const valuesOf = (name: string): string[] => headers.flatMap(([other, value]) => (other === name ? value : []))
    const messageOf = (
      { sent, at, timed, time, data }: RecordedItem,
      index: number,
    ): NonNullable<StoredRequest['messages']>[0] => ({
      from: sent ? 'page' : 'site',
      at: keepTimes ? at : undefined,
      timed: timed || undefined,
      afterWrite: writesBy(time) === writesBy(items![index - 1]?.time ?? entry.time) ? undefined : writesBy(time),
      ...(typeof data === 'string' ? textContent(data, false) : { bytes: data.toString('latin1') }),
    })
    return {
      request: `${method} ${isSites ? url.pathname + url.search : url.href}`,
      type,
      test: entry.test,
      context: entry.context,
      at: keepTimes ? entry.at : undefined,
      timed: entry.timed || undefined,
      ...(body instanceof Buffer ? { bodyBytes: body.toString('latin1') } : { body }),
      afterWrite: after === undefined ? undefined : writesBy(after),
      status: status || (entry.unanswered ? 'unanswered' : 'failed'),
      statusText: statusText && statusText !== STATUS_CODES[status] ? statusText : undefined,
      headers:
        names.length === 0
          ? undefined
          : Object.fromEntries(
              names.map((name) => [name, valuesOf(name).length === 1 ? valuesOf(name)[0]! : valuesOf(name)]),
            ),
      ...answerOf(entry),
      gap: status === 0 ? undefined : entry.gap,
      open: entry.open || undefined,
      messages: items?.map(messageOf),
    }
  })
  return { requests, assets }
}

/** They have yet to be `numbered`. */
export function fromStored(requests: StoredRequest[], readAsset: (name: string) => Buffer): Recorded[] {
  const asked = requests.map(({ request, type, body, bodyBytes }) => {
    const [method = '', address = ''] = request.split(' ')
    const url = new URL(
      address.startsWith('/') ? (type === 'websocket' ? SITE.replace('http', 'ws') : SITE) + address : address,
    )
    const sent = { method, url, type, body: bodyBytes === undefined ? body : Buffer.from(bodyBytes, 'latin1') }
    return { ...sent, writes: isWrite(sent) }
  })
  const writes = asked.flatMap((it, index) => (it.writes ? index : []))
  return requests.map((stored, index) => {
    const { test, context, at, timed, status, headers = {}, asset, gap, afterWrite } = stored
    let time = -1
    const items = stored.messages?.map((message): RecordedItem => {
      if (message.afterWrite !== undefined) time = writes[message.afterWrite - 1] ?? -1
      return { time, at: message.at, sent: message.from === 'page', timed: message.timed, data: dataOf(message) }
    })
    const code = typeof status === 'number' ? status : 0
    return {
      ...asked[index]!,
      test,
      context,
      time: index,
      at,
      timed,
      after: afterWrite === undefined ? undefined : writes[afterWrite - 1],
      unanswered: status === 'unanswered',
      status: code,
      statusText: stored.statusText ?? STATUS_CODES[code] ?? '',
      headers: Object.entries(headers).flatMap(([name, values]) =>
        [values].flat().map((value): [string, string] => [name.toLowerCase(), value]),
      ),
      response: asset === undefined ? Buffer.from(dataOf(stored)) : readAsset(asset),
      gap,
      items,
      open: stored.open ?? false,
    }
  })
}
