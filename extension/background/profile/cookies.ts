import { messageOf, RidealongError } from '../../../framework/shared/errors.ts'
import type { Cookie, NewCookie } from '../../../framework/shared/protocol/commands/profile.ts'
import type { Client } from '../hub/client.ts'

const SAME_SITE = { Strict: 'strict', Lax: 'lax', None: 'no_restriction' } as const

function toCookie(cookie: chrome.cookies.Cookie): Cookie {
  const { name, value, domain, path, httpOnly, secure } = cookie
  const sameSite = cookie.sameSite === 'strict' ? 'Strict' : cookie.sameSite === 'no_restriction' ? 'None' : 'Lax'
  const { topLevelSite, hasCrossSiteAncestor } = cookie.partitionKey ?? {}
  const partition = topLevelSite && { partitionKey: topLevelSite, _crHasCrossSiteAncestor: hasCrossSiteAncestor }
  return { name, value, domain, path, expires: cookie.expirationDate ?? -1, httpOnly, secure, sameSite, ...partition }
}

function isFor(host: string, domain: string): boolean {
  return domain.startsWith('.') ? `.${host}`.endsWith(domain) : host === domain
}

function urlOf({ name, url, domain, path = '/', secure, partitionKey, _crHasCrossSiteAncestor }: NewCookie): string {
  if (url !== undefined) return url
  // A cookie in its own site's partition has that site's scheme, and on loopback a secure one may come by http.
  const isPlain = !secure || (_crHasCrossSiteAncestor === false && partitionKey?.startsWith('http:'))
  if (domain !== undefined) return `${isPlain ? 'http' : 'https'}://${domain.replace(/^\./, '')}${path}`
  throw new RidealongError('InvalidArgument', `the cookie "${name}" needs a url, or a domain and a path`)
}

export async function readCookies(client: Client, urls: string[] | undefined): Promise<Cookie[]> {
  const lists = await Promise.all(
    (urls?.map((url) => ({ url })) ?? [{}]).map((filter) => chrome.cookies.getAll({ ...filter, partitionKey: {} })),
  )
  const cookies = new Map(
    lists
      .flat()
      .map(toCookie)
      .map((cookie) => [JSON.stringify(cookie), cookie]),
  )
  const hosts = [...client.hosts]
  // What a site has stored under another one would tell where else the person has been.
  const isOpened = ({ domain, partitionKey }: Cookie): boolean =>
    hosts.some((host) => isFor(host, domain)) &&
    (!partitionKey || hosts.some((host) => isFor(host, `.${new URL(partitionKey).hostname}`)))
  return [...cookies.values()].filter((cookie) => client.throwaway || isOpened(cookie))
}

export async function addCookie(cookie: NewCookie): Promise<void> {
  const { name, value, domain, path, expires = -1, httpOnly, secure, sameSite, partitionKey } = cookie
  const { _crHasCrossSiteAncestor: hasCrossSiteAncestor = true } = cookie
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
      partitionKey: partitionKey ? { topLevelSite: partitionKey, hasCrossSiteAncestor } : undefined,
    })
  } catch (error) {
    throw new RidealongError('InvalidArgument', `the browser refused the cookie "${name}"`, messageOf(error))
  }
}

/** `cookies.remove` goes by URL and name, and would take the same name's cookies of other paths and domains too. */
export function removeCookie(cookie: NewCookie): Promise<void> {
  return addCookie({ ...cookie, expires: 1 })
}
