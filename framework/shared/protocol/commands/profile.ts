import * as z from 'zod/mini'
import { command } from './command.ts'

const cookieFields = {
  name: z.string(),
  value: z.string(),
  domain: z.optional(z.string()),
  path: z.optional(z.string()),
  url: z.optional(z.string()),
  expires: z.optional(z.number()),
  httpOnly: z.optional(z.boolean()),
  secure: z.optional(z.boolean()),
  sameSite: z.optional(z.enum(['Strict', 'Lax', 'None'])),
}
export const newCookieSchema = z.object(cookieFields)
export const originStorageSchema = z.object({
  origin: z.string(),
  localStorage: z.array(z.object({ name: z.string(), value: z.string() })),
})

/** A cookie to set: it needs a `url`, or a `domain`. `expires` is in seconds since the epoch, or -1 for a session. */
export type NewCookie = z.infer<typeof newCookieSchema>
export type Cookie = Required<Omit<NewCookie, 'url'>>
export type OriginStorage = z.infer<typeof originStorageSchema>

/** What concerns a whole browser profile. Only a throwaway profile obeys those that change it. */
/** Cookies and localStorage, in Playwright's format. */
export interface StorageState<C = Cookie> {
  cookies: C[]
  origins: OriginStorage[]
}

export type StorageSource = string | Partial<StorageState<NewCookie>>

export const profileCommands = {
  /** In an everyday profile, only the cookies of sites that the client's tabs have shown. */
  'profile.cookies': command<Cookie[]>()({ urls: z.optional(z.array(z.string())) }),
  'profile.addCookies': command()({ cookies: z.array(newCookieSchema) }),
  'profile.removeCookies': command()({ cookies: z.array(newCookieSchema) }),
  /** Fills each origin's localStorage before the first script of its first page. */
  'profile.seedStorage': command()({ origins: z.array(originStorageSchema) }),
  /** Closes every window but a blank one for the next test. One that was used still has its history, origin and name. */
  'profile.closeWindows': command<{ spareWasUsed: boolean }>()({}),
  /** Forgets all that sites have stored. */
  'profile.reset': command()({}),
  'profile.status': command<{ userScripts: boolean; stopped: boolean; tabs: number }>()({}),
}
