import { isSecretName } from '../core/secrets/names.ts'
import { redactor } from '../core/secrets/redactor.ts'
import { tryJson } from '../shared/json.ts'
import type { StorageState } from '../shared/protocol/commands/profile.ts'
/** Storage that makes a page believe that somebody is signed in, and that opens no door on the real site. */

const STAND_IN = 'stand-in'
const JWT = /^eyJ[\w-]+\.[\w-]+\.[\w-]*$/
/** Long and with no space: whatever its name, it may be a key. */
const OPAQUE = /^(?=.*\d)(?=.*[A-Za-z])[\w+/=.~%:-]{16,}$/
const DATE = /^\d{4}-\d\d-\d\dT[\d:.]+Z?$/

/** A page may read a token's claims, to see that it has not expired. */
const STAND_IN_JWT = [
  { alg: 'none', typ: 'JWT' },
  { sub: STAND_IN, exp: 4_102_444_800 },
]
  .map((part) => `${Buffer.from(JSON.stringify(part)).toString('base64url')}.`)
  .join('')

function standIn(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => standIn(name, item))
  if (typeof value === 'object' && value !== null) {
    const entries = Object.entries(value).map(([key, item]) => [redactor.text(key), standIn(key, item)])
    return Object.fromEntries(entries)
  }
  if (typeof value !== 'string' || /^(?:|true|false|null)$/.test(value)) return value
  const inner = /^[[{"]/.test(value) ? tryJson(value) : undefined
  if (inner !== undefined) return JSON.stringify(standIn(name, inner))
  if (JWT.test(value)) return STAND_IN_JWT
  const isSecret = isSecretName(name) || (OPAQUE.test(value) && !DATE.test(value)) || redactor.text(value) !== value
  return isSecret ? STAND_IN : value
}

/** Undefined if nothing is stored that a page could read. */
export function standInState({ cookies, origins }: StorageState): StorageState | undefined {
  const state = {
    cookies: cookies
      .filter(({ httpOnly }) => !httpOnly)
      .map((cookie) => ({ ...cookie, value: standIn(cookie.name, cookie.value) as string, expires: -1 })),
    origins: origins.map(({ origin, localStorage }) => ({
      origin,
      localStorage: localStorage.map(({ name, value }) => ({
        name: redactor.text(name),
        value: standIn(name, value) as string,
      })),
    })),
  }
  return state.cookies.length + state.origins.length > 0 ? state : undefined
}

/**
 * The document with a script that stores `state` before the page's own scripts run. In the copy itself, it can never
 * reach the real site's storage, and a spec needs no line for it.
 */
export function withState(html: string, url: URL, { cookies, origins }: StorageState): string {
  const stored = origins.find(({ origin }) => origin === url.origin)?.localStorage ?? []
  const own = cookies.filter(({ domain }) => `.${url.hostname}`.endsWith(domain.replace(/^\.?/, '.')))
  if (stored.length + own.length === 0) return html
  const data = JSON.stringify([stored, own.map(({ name, value }) => `${name}=${value}; path=/`)]).replace(
    /[<\u0080-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  const script = `<script>{
    const [stored, cookies] = sessionStorage.ridealong ? [[], []] : ${data}
    for (const { name, value } of stored) localStorage.setItem(name, value)
    for (const cookie of cookies) document.cookie = cookie
    sessionStorage.ridealong = 'stored'
    document.currentScript.remove()
  }</script>`
  // The encoding has to be declared near the start.
  const [before = ''] =
    /^(?:(?!<script)[^])*?<meta[^>]+charset[^>]*>|^(?:(?!<script)[^])*?<head\b[^>]*>|^\s*<!doctype[^>]*>/i.exec(
      html.slice(0, 4096),
    ) ?? []
  return before + script + html.slice(before.length)
}
