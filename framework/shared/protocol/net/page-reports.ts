import * as z from 'zod/mini'

const id = z.string().check(z.maxLength(40))
const url = z.string().check(z.maxLength(2 * 1024 * 1024))
const name = z.string().check(z.maxLength(4096))
const headers = z.array(z.tuple([name, z.string().check(z.maxLength(256 * 1024))])).check(z.maxLength(1000))
/** Milliseconds since the epoch, within what a Date can hold. */
const time = z.number().check(z.gte(0), z.lte(8e15))

/** Bytes, as text where they are UTF-8. `cut` says that there were more than the cap allows. */
const payloadSchema = z.object({
  text: z.optional(z.string()),
  base64: z.optional(z.string()),
  cut: z.optional(z.boolean()),
})
export type Payload = z.infer<typeof payloadSchema>

/** What the hooks in a page say about its traffic. The page can forge any of it. */
export const pageReportSchema = z.discriminatedUnion('is', [
  /** The frame has a new document, so the calls of its last one will say no more. */
  z.object({ is: z.literal('document') }),
  z.object({
    is: z.literal('request'),
    id,
    time,
    type: z.enum(['fetch', 'xhr', 'eventsource', 'websocket', 'beacon']),
    method: name,
    url,
    headers,
    /** With `later`, a `requestBody` follows. */
    body: z.optional(z.union([payloadSchema, z.literal('later')])),
    /** The call waits for an order. */
    held: z.boolean(),
    /** It has been sent, and the browser may pause it. A `fetch` can then still be answered by an order. */
    pausable: z.optional(z.boolean()),
    /** A redirect is the page's to deal with. */
    manualRedirect: z.optional(z.boolean()),
    keepalive: z.optional(z.boolean()),
    /** An interval has made it. */
    polled: z.optional(z.boolean()),
    timed: z.optional(z.boolean()),
    /** A service worker gets it first. */
    behindWorker: z.optional(z.boolean()),
    /** By default its cookies go only to its page's origin. */
    credentials: z.optional(z.enum(['include', 'omit'])),
  }),
  /** A document or an asset of a page behind a service worker, once it has loaded; or a form, once it is sent. */
  z.object({
    is: z.literal('load'),
    type: z.enum(['document', 'script', 'stylesheet', 'image', 'font', 'media', 'other']),
    method: z.enum(['GET', 'POST']),
    url,
    time,
    end: time,
    status: z.optional(z.int()),
    form: z.optional(z.array(z.tuple([name, z.string()]))),
  }),
  z.object({ is: z.literal('requestBody'), id, body: payloadSchema, contentType: z.optional(name) }),
  z.object({
    is: z.literal('response'),
    id,
    time,
    status: z.int(),
    statusText: name,
    headers,
    redirectedTo: z.optional(url),
    /** Why no chunks will come. */
    unreadable: z.optional(z.enum(['opaque', 'events'])),
  }),
  z.object({ is: z.literal('chunk'), id, time, data: payloadSchema }),
  z.object({ is: z.literal('end'), id, time, failure: z.optional(name) }),
  /** From the browser's own EventSource, whose bytes cannot be read. */
  z.object({ is: z.literal('event'), id, time, event: name, data: payloadSchema, lastEventId: name }),
  z.object({
    is: z.literal('frame'),
    id,
    time,
    sent: z.boolean(),
    timed: z.optional(z.boolean()),
    data: payloadSchema,
  }),
  /** One side of a routed socket has sent `data`, or without that has closed. */
  z.object({
    is: z.literal('relay'),
    id,
    from: z.enum(['page', 'server']),
    data: z.optional(payloadSchema),
    code: z.optional(z.int()),
    reason: z.optional(name),
  }),
  /** The page has a shared worker whose requests cannot be listed. */
  z.object({ is: z.literal('unseenWorker') }),
  z.object({ is: z.literal('broadcast'), channel: name, time, sent: z.boolean(), data: payloadSchema }),
  /** Its bytes follow as `downloadChunk`s, up to a `downloadEnd`. */
  z.object({
    is: z.literal('download'),
    id,
    url,
    name,
    contentType: name,
    disposition: name,
    /** It is read from a second request. */
    repeated: z.optional(z.boolean()),
  }),
  z.object({ is: z.literal('downloadChunk'), id, data: payloadSchema }),
  z.object({ is: z.literal('downloadEnd'), id, failure: z.optional(name) }),
])
export type PageReport = z.infer<typeof pageReportSchema>
export type ReportOf<K extends PageReport['is']> = Extract<PageReport, { is: K }>

export const fetchedSchema = z.object({ url, status: z.int(), statusText: name, headers, body: payloadSchema })
/** A whole response that the page or the extension fetched for us. */
export type Fetched = z.infer<typeof fetchedSchema>
