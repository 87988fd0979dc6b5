/** Storage that makes a page believe that somebody is signed in, and that opens no door on the real site. */
import { isSecretName } from '../../../core/secrets/names.ts'
import { redactor } from '../../../core/secrets/redactor.ts'
import { tryJson } from '../../../shared/json.ts'
import type { StorageState, StoredRecord } from '../../../shared/protocol/commands/profile.ts'
import { randomStringsIn } from '../../../shared/random-strings.ts'
import { standInToken } from '../har/stand-in-token.ts'
import { isPlainObject } from '../match/subset.ts'

const STAND_IN = 'stand-in'
const JWT = /^eyJ[\w-]+\.[\w-]+\.[\w-]*$/
/** They tie a token to one sign-in. */
const PASSING_CLAIMS = /^(?:iat|nbf|exp|auth_time|jti|sid|session_state|\w+_hash|uti|aio|rh)$/
const ID_CLAIM = /^(?:sub|nonce|aud|azp|iss|[out]?id|.*_id|.*[a-z]Id)$/

/** For a page that reads its user's name and roles from a token. */
export function standInJwt(token: string): string | undefined {
  if (!JWT.test(token)) return undefined
  const [header, claims] = token.split('.', 2).map((part) => tryJson(Buffer.from(part, 'base64url').toString()))
  if (!isPlainObject(header) || !isPlainObject(claims)) return undefined
  const kept = Object.entries(claims).filter(([name]) => !PASSING_CLAIMS.test(name))
  // The last look cannot replace what is inside a token.
  const withoutKeys = (name: string, value: unknown): unknown =>
    typeof value === 'string' && !ID_CLAIM.test(name) && randomStringsIn(value).length > 0 ? STAND_IN : value
  const safe: unknown = JSON.parse(JSON.stringify(Object.fromEntries(kept), withoutKeys))
  return standInToken(header.alg, standIn('', safe) as object)
}

function standIn(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => standIn(name, item))
  if (isPlainObject(value)) {
    // A value of IndexedDB that is not plain JSON has its fields as { k, v }.
    const nameOf = (key: string): string => (key === 'v' && typeof value.k === 'string' ? value.k : key)
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [redactor.text(key), standIn(nameOf(key), item)]),
    )
  }
  if (typeof value !== 'string' || /^(?:|true|false|null)$/.test(value)) return value
  const inner = /^[[{"]/.test(value) ? tryJson(value) : undefined
  if (inner !== undefined) return JSON.stringify(standIn(name, inner))
  return standInJwt(value) ?? (isSecretName(name) || redactor.text(value) !== value ? STAND_IN : value)
}

/** Undefined if nothing is stored that a page could read. Random strings are left to the last look. */
export function standInStorage({ cookies, origins }: StorageState): StorageState | undefined {
  const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : Number(a.name > b.name))
  const items = <T extends { name: string; value: string }>(list: T[]): T[] =>
    list
      .map((item) => ({ ...item, name: redactor.text(item.name), value: standIn(item.name, item.value) }))
      .sort(byName)
  const standInRecord = (record: StoredRecord): StoredRecord => {
    const name = typeof record.key === 'string' ? record.key : ''
    const parts = Object.entries(record).map(([part, item]) => [
      part,
      standIn(part.startsWith('key') ? '' : name, item),
    ])
    return Object.fromEntries(parts) as StoredRecord
  }
  const state = {
    cookies: items(cookies.filter(({ httpOnly }) => !httpOnly)).map((cookie) => ({ ...cookie, expires: -1 })),
    origins: origins.map(({ origin, localStorage, sessionStorage = [], indexedDB = [] }) => ({
      origin,
      localStorage: items(localStorage),
      ...(sessionStorage.length > 0 && { sessionStorage: items(sessionStorage) }),
      ...(indexedDB.length > 0 && {
        indexedDB: indexedDB.map((database) => ({
          ...database,
          name: redactor.text(database.name),
          stores: database.stores.map((store) => ({ ...store, records: store.records.map(standInRecord) })),
        })),
      }),
    })),
  }
  return state.cookies.length + state.origins.length > 0 ? state : undefined
}
