import type { NewCookie, StorageState } from '../shared/protocol/commands/profile.ts'

/**
 * The document with a script that stores `state` before the page's own scripts run. In the copy itself, it can never
 * reach the real site's storage, and a spec needs no line for it.
 */
export function withState(html: string, url: URL, { cookies, origins }: StorageState<NewCookie>): string {
  const stored = origins.find(({ origin }) => origin === url.origin)?.localStorage ?? []
  const own = cookies.filter(({ domain = '' }) => `.${url.hostname}`.endsWith(domain.replace(/^\.?/, '.')))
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
