import * as z from 'zod/mini'
import { command } from './command.ts'
import { newCookieSchema, type Cookie } from './profile.ts'

const call = { url: z.string(), allowOrigins: z.optional(z.array(z.string())) }

/** The cookies of an API call that Node makes for a context. They are those that a tab would use at the same URL. */
export const apiCommands = {
  'api.readCookies': command<Cookie[]>()(call),
  'api.writeCookies': command()({ ...call, cookies: z.array(newCookieSchema) }),
}
