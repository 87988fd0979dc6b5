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
  /** The top-level site under which a partitioned cookie is kept. */
  partitionKey: z.optional(z.string()),
  _crHasCrossSiteAncestor: z.optional(z.boolean()),
}
export const newCookieSchema = z.object(cookieFields)

const items = z.array(z.object({ name: z.string(), value: z.string() }))
const keyPath = { keyPath: z.optional(z.string()), keyPathArray: z.optional(z.array(z.string())) }
const anything = z.optional(z.unknown())
const recordSchema = z.object({ key: anything, keyEncoded: anything, value: anything, valueEncoded: anything })
const indexSchema = z.object({ name: z.string(), ...keyPath, multiEntry: z.boolean(), unique: z.boolean() })
const storeSchema = z.object({
  name: z.string(),
  autoIncrement: z.boolean(),
  ...keyPath,
  records: z.array(recordSchema),
  indexes: z.array(indexSchema),
})
const databaseSchema = z.object({ name: z.string(), version: z.int().check(z.gte(1)), stores: z.array(storeSchema) })
export const originStorageSchema = z.object({
  origin: z.string(),
  localStorage: items,
  /** Playwright has none. */
  sessionStorage: z.optional(items),
  indexedDB: z.optional(z.array(databaseSchema)),
})

/** A cookie to set: it needs a `url`, or a `domain`. `expires` is in seconds since the epoch, or -1 for a session. */
export type NewCookie = z.infer<typeof newCookieSchema>
type Partition = Pick<NewCookie, 'partitionKey' | '_crHasCrossSiteAncestor'>
export type Cookie = Required<Omit<NewCookie, 'url' | keyof Partition>> & Partition
export type StoredRecord = z.infer<typeof recordSchema>
export type StoredDatabase = z.infer<typeof databaseSchema>
export type OriginStorage = z.infer<typeof originStorageSchema>

/** Cookies and each origin's storage, in Playwright's format. */
export interface StorageState<C = Cookie> {
  cookies: C[]
  origins: OriginStorage[]
}

export type StorageSource = string | Partial<StorageState<NewCookie>>

/** Of the page that `profile.enterOrigin` shows. */
export const EMPTY_PAGE_PATH = '/.ridealong-storage'

/** What concerns a whole browser profile. Only a throwaway profile obeys those that change it. */
export const profileCommands = {
  /** In an everyday profile, only the cookies of sites that the client's tabs have shown. */
  'profile.cookies': command<Cookie[]>()({ urls: z.optional(z.array(z.string())) }),
  'profile.addCookies': command()({ cookies: z.array(newCookieSchema) }),
  'profile.removeCookies': command()({ cookies: z.array(newCookieSchema) }),
  /** Takes a tab to an empty page of `origin`, with no request. */
  'profile.enterOrigin': command()({ tab: z.int(), origin: z.string(), timeout: z.number() }),
  /** Fills each origin's localStorage and sessionStorage before the first script of its first page. */
  'profile.seedStorage': command()({ origins: z.array(originStorageSchema) }),
  /** Closes every window but a blank one for the next test. One that was used still has its history, origin and name. */
  'profile.closeWindows': command<{ spareWasUsed: boolean }>()({}),
  /** Forgets all that sites have stored. */
  'profile.reset': command()({}),
  /** With `tidy`, the person has granted the optional permissions that keep a run out of history and autofill. */
  'profile.status': command<{ userScripts: boolean; stopped: boolean; tabs: number; tidy: boolean }>()({}),
  /** Whether a tab other than those in `own` shows the origin of this frame. */
  'tab.hasNeighbours': command<boolean>()({ tab: z.int(), frame: z.int(), own: z.array(z.int()) }),
}
