import * as z from 'zod/mini'
import { RidealongError, type ErrorCode } from '../errors.ts'
import { tryJson } from '../json.ts'

/** The version of the handshake and of the envelopes below, which are all that the hub understands. */
export const HUB_PROTOCOL = 1
export const MAX_MESSAGE_BYTES = 256 * 1024 * 1024
/** Chrome passes at most 64 MiB between the parts of an extension, and the worker adds a little to a command. */
export const MAX_COMMAND_BYTES = 63 * 1024 * 1024

const token = z.string().check(z.regex(/^[\da-f]{32,64}$/))
const wireError = z.object({ code: z.custom<ErrorCode>((code) => typeof code === 'string'), message: z.string() })

export const helloSchema = z.object({ protocol: z.int(), role: z.enum(['client', 'extension']), nonce: token })
export const challengeSchema = z.union([z.object({ nonce: token, proof: token }), z.object({ error: wireError })])

const identitySchema = z.object({
  /** Stays the same across reconnections. */
  id: z.string().check(z.maxLength(100)),
  profile: z.string().check(z.maxLength(100)),
  product: z.string().check(z.maxLength(100)),
  /** The extension's build. */
  version: z.string().check(z.maxLength(100)),
  throwaway: z.boolean(),
})
export const proofSchema = z.object({ proof: token, browser: z.optional(identitySchema) })
export const welcomeSchema = z.union([z.object({ error: wireError }), z.object({ profile: z.optional(z.string()) })])

export type BrowserIdentity = z.infer<typeof identitySchema>
export interface BrowserInfo extends BrowserIdentity {
  /** The process, when we launched it. */
  pid?: number
}

const request = { id: z.int(), method: z.string(), params: z.unknown() }
const replySchema = z.object({ id: z.int(), result: z.optional(z.unknown()), error: z.optional(wireError) })
const event = { event: z.string(), tab: z.int(), data: z.unknown() }

/** A request without a browser is for the hub itself. */
export const fromClientSchema = z.object({ ...request, browser: z.optional(z.string()) })
export const toClientSchema = z.union([
  replySchema,
  z.object({ ...event, browser: z.string() }),
  z.object({ browserGone: z.string() }),
])
/** The hub sets `client`, so no client can speak as another. */
export const toExtensionSchema = z.union([z.object({ ...request, client: z.int() }), z.object({ clientGone: z.int() })])
export const fromExtensionSchema = z.union([
  replySchema,
  z.object({ ...event, client: z.int() }),
  z.object({ alive: z.literal(true) }),
])

export type Reply = z.infer<typeof replySchema>
export type FromClient = z.infer<typeof fromClientSchema>
export type ToClient = z.infer<typeof toClientSchema>
export type ToExtension = z.infer<typeof toExtensionSchema>
export type FromExtension = z.infer<typeof fromExtensionSchema>

export function checked<T>(schema: z.ZodMiniType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const places = result.error.issues.map((issue) => issue.path.join('.')).filter(Boolean)
  throw new RidealongError('BadMessage', `${what} is malformed${places.length > 0 ? ` at ${places.join(', ')}` : ''}`)
}

export function parseMessage<T>(schema: z.ZodMiniType<T>, text: string): T {
  const value = tryJson(text)
  if (value === undefined) throw new RidealongError('BadMessage', 'a message is not JSON')
  return checked(schema, value, 'a message')
}
