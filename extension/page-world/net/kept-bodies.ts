/** What a page can still tell of a body that it has loaded, with no debugger and no request. */
import { describeResponse } from '../../../framework/shared/protocol/net/body-reading.ts'
import { OWN_REQUEST } from '../../../framework/shared/protocol/net/orders.ts'
import type { Fetched } from '../../../framework/shared/protocol/net/page-reports.ts'
import { navigationEntry } from '../../shared/marker.ts'
import { nativeFetch } from './fetch.ts'
import { isBehindWorker, withoutFragment } from './tap.ts'

export async function readCached(url: string): Promise<Fetched | null> {
  // A service worker would get this request, and the browser logs one to another origin as an error.
  if (isBehindWorker() || new URL(url).origin !== origin) return null
  return describeResponse(await nativeFetch(url + OWN_REQUEST, { cache: 'only-if-cached', mode: 'same-origin' }))
}

/** The text of a document that is no HTML, unless the parser has changed it, as it does a CRLF. */
export function shownText(url: string): string | null {
  const entry = navigationEntry()
  const text = document.querySelector('body > pre')?.textContent ?? ''
  const isWhole = new TextEncoder().encode(text).length === entry?.decodedBodySize
  return isWhole && withoutFragment(entry.name) === url ? text : null
}
