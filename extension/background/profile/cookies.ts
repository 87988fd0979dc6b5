import { messageOf, RidealongError } from '../../../framework/shared/errors.ts'
import type { Cookie, NewCookie } from '../../../framework/shared/protocol/commands/profile.ts'
import type { Client } from '../hub/client.ts'

const SAME_SITE = { Strict: 'strict', Lax: 'lax', None: 'no_restriction' } as const

function toCookie(cookie: chrome.cookies.Cookie): Cookie {
  const { name, value, domain, path, httpOnly, secure } = cookie
  const sameSite = cookie.sameSite === 'strict' ? 'Strict' : cookie.sameSite === 'no_restriction' ? 'None' : 'Lax'
  return { name, value, domain, path, expires: cookie.expirationDate ?? -1, httpOnly, secure, sameSite }
}

function isFor(host: string, { domain }: Cookie): boolean {
  return domain.startsWith('.') ? `.${host}`.endsWith(domain) : host === domain
}

function urlOf({ name, url, domain, path = '/', secure }: NewCookie): string {
  if (url !== undefined) return url
  if (domain !== undefined) return `${secure ? 'https' : 'http'}://${domain.replace(/^\./, '')}${path}`
  throw new RidealongError('InvalidArgument', `the cookie "${name}" needs a url, or a domain and a path`)
}

export async function readCookies(client: Client, urls: string[] | undefined): Promise<Cookie[]> {
  const lists = await Promise.all(
    (urls?.map((url) => ({ url })) ?? [{}]).map((filter) => chrome.cookies.getAll(filter)),
  )
  const cookies = new Map(
    lists.flat().map((cookie) => [`${cookie.domain} ${cookie.path} ${cookie.name}`, toCookie(cookie)]),
  )
  return [...cookies.values()].filter(
    (cookie) => client.throwaway || [...client.hosts].some((host) => isFor(host, cookie)),
  )
}

export async function addCookie(cookie: NewCookie): Promise<void> {
  const { name, value, domain, path, expires = -1, httpOnly, secure, sameSite } = cookie
  const url = urlOf(cookie)
  try {
    await chrome.cookies.set({
      url,
      name,
      value,
      path,
      httpOnly,
      secure: secure ?? url.startsWith('https:'),
      // Without a domain, the cookie is for the URL's host alone.
      domain: domain?.startsWith('.') ? domain : undefined,
      expirationDate: expires < 0 ? undefined : expires,
      sameSite: sameSite && SAME_SITE[sameSite],
    })
  } catch (error) {
    throw new RidealongError('InvalidArgument', `the browser refused the cookie "${name}"`, messageOf(error))
  }
}

/** `cookies.remove` goes by URL and name, and would take the same name's cookies of other paths and domains too. */
export function removeCookie(cookie: NewCookie): Promise<void> {
  return addCookie({ ...cookie, expires: 1 })
}
