import * as z from 'zod/mini'
import { command } from './command.ts'

const cookieFields = {
  /** Its name. */
  name: z.string(),
  /** Its value. */
  value: z.string(),
  /** Its host. With a leading dot, the subdomains too. */
  domain: z.optional(z.string()),
  /** The path under which it is sent. */
  path: z.optional(z.string()),
  /** Gives the domain and the path, in the place of those two. */
  url: z.optional(z.string()),
  /** In seconds since the epoch; -1 for a session cookie. */
  expires: z.optional(z.number()),
  /** Whether scripts are kept from reading it. */
  httpOnly: z.optional(z.boolean()),
  /** Whether it is sent over HTTPS only. */
  secure: z.optional(z.boolean()),
  /** When it is sent with a request from another site. */
  sameSite: z.optional(z.enum(['Strict', 'Lax', 'None'])),
  /** The top-level site under which a partitioned cookie is kept. */
  partitionKey: z.optional(z.string()),
  /** For a partitioned cookie: whether its frame is inside one of another site. */
  _crHasCrossSiteAncestor: z.optional(z.boolean()),
}
export const newCookieSchema = z.object(cookieFields)

const items = z.array(
  z.object({
    /** Its name. */
    name: z.string(),
    /** Its value. */
    value: z.string(),
  }),
)
const keyPath = {
  /** The field that is the key. */
  keyPath: z.optional(z.string()),
  /** The fields that are the key together. */
  keyPathArray: z.optional(z.array(z.string())),
}
const anything = z.optional(z.unknown())
const recordSchema = z.object({
  /** The key, where JSON can hold it. */
  key: anything,
  /** The key, where JSON cannot. */
  keyEncoded: anything,
  /** Its value. */
  value: anything,
  /** The value, where JSON cannot hold it. */
  valueEncoded: anything,
})
const indexSchema = z.object({
  /** Its name. */
  name: z.string(),
  ...keyPath,
  /** Whether each item of a list is a key. */
  multiEntry: z.boolean(),
  /** Whether a key may stand only once. */
  unique: z.boolean(),
})
const storeSchema = z.object({
  /** Its name. */
  name: z.string(),
  /** Whether the store makes its own keys. */
  autoIncrement: z.boolean(),
  ...keyPath,
  /** What the store holds. */
  records: z.array(recordSchema),
  /** The store's indexes. */
  indexes: z.array(indexSchema),
})
const databaseSchema = z.object({
  /** Its name. */
  name: z.string(),
  /** The database's version. */
  version: z.int().check(z.gte(1)),
  /** The database's object stores. */
  stores: z.array(storeSchema),
})
const fileSchema = z.object({
  /** From the root, with slashes. */
  path: z.string(),
  /** Whether it is a file or a folder. */
  type: z.enum(['file', 'directory']),
  /** A file's content. */
  base64: z.optional(z.string()),
})
export const passkeySchema = z.object({
  /** In base64url, as are the user's handle and the keys. */
  id: z.string(),
  /** The site that it is for, such as `shop.example`. */
  rpId: z.string(),
  /** Stands for the account. */
  userHandle: z.string(),
  /** As PKCS #8. */
  privateKey: z.string(),
  /** As SPKI. */
  publicKey: z.string(),
  /** How often it has been used. */
  signCount: z._default(z.int(), 0),
})
export const originStorageSchema = z.object({
  /** Such as `https://shop.example`. */
  origin: z.string(),
  /** The origin's `localStorage`. */
  localStorage: items,
  /** Playwright has none. */
  sessionStorage: z.optional(items),
  /** The origin's databases. */
  indexedDB: z.optional(z.array(databaseSchema)),
  /** The origin's private file system. */
  opfs: z.optional(z.array(fileSchema)),
})

/** A cookie to set: it needs a `url`, or a `domain`. `expires` is in seconds since the epoch, or -1 for a session. */
export type NewCookie = z.infer<typeof newCookieSchema>
type Partition = Pick<NewCookie, 'partitionKey' | '_crHasCrossSiteAncestor'>
/** A cookie, as a browser holds it. */
export type Cookie = Required<Omit<NewCookie, 'url' | keyof Partition>> & Partition
export type StoredRecord = z.infer<typeof recordSchema>
export type StoredDatabase = z.infer<typeof databaseSchema>
export type StoredFile = z.infer<typeof fileSchema>
/** A virtual WebAuthn credential. */
export type Passkey = z.infer<typeof passkeySchema>
export type OriginStorage = z.infer<typeof originStorageSchema>

/** Cookies and each origin's storage, in Playwright's format. */
export interface StorageState<C = Cookie> {
  /** The cookies of all sites. */
  cookies: C[]
  /** What each origin has stored. */
  origins: OriginStorage[]
  /** The virtual passkeys. */
  credentials?: Passkey[]
}

/** A storage state, or the path of a file that holds one. */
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
