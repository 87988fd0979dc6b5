/** An archive that was recorded on one origin is replayed on another. */
import { isUtf8 } from 'node:buffer'
import { escapeRegex } from '../../../shared/escape-regex.ts'
import { isAsset, type Recorded } from '../har/archive.ts'
import { isPlainObject } from '../match/subset.ts'
import type { InitialState, TrafficArchive } from './archive.ts'

/** Stands for the site in a file, which then is the same whatever port it was recorded on. RFC 2606 reserves it. */
export const SITE = 'http://site.invalid'

function spellings(origin: string): string[] {
  const { host } = new URL(origin)
  const urls = [origin, origin.replace(/^http/, 'ws'), `//${host}`]
  const encoded = urls.map(encodeURIComponent)
  return [...urls, ...urls.map((url) => url.replaceAll('/', '\\/')), ...encoded, ...encoded.map(encodeURIComponent)]
}

function mover(from: string, to: string): (text: string) => string {
  const [before, after] = [spellings(from), spellings(to)]
  // Without a port, a bare host is also the end of a mail address, or the name of a product.
  if (from === SITE || new URL(from).port) {
    before.push(new URL(from).host)
    after.push(new URL(to).host)
  }
  const pattern = new RegExp(`(?:${before.map(escapeRegex).join('|')})(?![\\w-]|\\.\\w|(?::|%3A)\\d)`, 'g')
  return (text) => text.replace(pattern, (found) => after[before.indexOf(found)]!)
}

function deep<T>(value: T, move: (text: string) => string): T {
  if (typeof value === 'string') return move(value) as T
  if (Array.isArray(value)) return value.map((item: unknown) => deep(item, move)) as T
  if (!isPlainObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [move(key), deep(item, move)])) as T
}

/** Scripts and style sheets stay as they are, since a page may check their hashes. */
export function moveOrigin(archive: TrafficArchive, to: string | undefined): TrafficArchive {
  const { origin: from, otherContexts, entries } = archive
  if (from === undefined || to === undefined || from === to) return archive
  const move = mover(from, to)
  const moveEntry = (entry: Recorded): Recorded => ({
    ...entry,
    url: new URL(move(entry.url.href)),
    body: deep(entry.body, move),
    headers: deep(entry.headers, move),
    response: isAsset(entry) || !isUtf8(entry.response) ? entry.response : Buffer.from(move(entry.response.toString())),
    items: entry.items?.map((item) => ({ ...item, data: deep(item.data, move) })),
  })
  const isSites = (domain = ''): boolean => `.${new URL(from).hostname}`.endsWith(domain.replace(/^\.?/, '.'))
  const moveState = <T extends InitialState>(state: T): T => {
    const cookies = state.storage?.cookies.map((cookie) =>
      isSites(cookie.domain) ? { ...cookie, domain: new URL(to).hostname } : cookie,
    )
    return { ...state, storage: state.storage && deep({ ...state.storage, cookies }, move) }
  }
  return {
    ...moveState(archive),
    origin: to,
    otherContexts: otherContexts?.map(moveState),
    entries: entries.map(moveEntry),
  }
}
