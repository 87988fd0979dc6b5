import { LINK_DOWNLOAD, reportDownload } from '../../../framework/shared/protocol/net/download-reports.ts'
import { realUrl } from '../../../framework/shared/protocol/net/mirror.ts'
import { listen as listenForGood } from '../../shared/lasting-listeners.ts'
import { isFile, takeBlob, watchBlobs } from '../blobs.ts'
import { wrapAccessor } from '../input/wrap.ts'
import type { PageLink } from '../link.ts'
import { sandboxClue } from '../sandbox.ts'
import { nativeFetch } from './fetch.ts'
import { listen, wrapMethod } from './patch.ts'
import { hookSavePicker } from './save-picker.ts'
import { isBehindWorker, type Tap, withoutFragment } from './tap.ts'

const MAX_REDIRECTS = 20

/** Takes the files that a page makes itself, or links with `download`, before the browser's downloader sees them. */
export function hookDownloads(tap: Tap, link: PageLink, enabled: () => boolean): void {
  watchBlobs()

  const send = (url: string, name: string, open: () => Promise<Response>): void =>
    void reportDownload({ id: tap.nextId(), url, name }, open, tap.report)

  /** What a sandbox forbids is left to the browser, which refuses it. */
  function isAllowed(): boolean {
    const clue = sandboxClue()
    return !clue || link.call('ask', { topic: 'download.allowed', data: clue }) !== false
  }

  /** `download` is the link's attribute. True if the file is ours to fetch, and no longer the browser's. */
  function take(address: string, download: string | null): boolean {
    const url = withoutFragment(address)
    const blob = takeBlob(url)
    const name = download ?? (isFile(blob) ? '' : null)
    // Another origin's link ignores `download`: its response decides, which the extension's worker sees.
    const isForeign = url.startsWith('http') && new URL(url).origin !== origin
    if (name === null || !enabled() || isForeign || !isAllowed()) return false
    if (url.startsWith('http')) void fetchLink(url, name)
    else send(url, name, async () => (blob ? new Response(blob) : readLocalUrl(url)))
    return true
  }

  /** Asks for each hop once. Chrome makes a navigation of a redirect to another origin, and so does this. */
  async function fetchLink(url: string, name: string, hops = 0): Promise<void> {
    const response = nativeFetch(url + LINK_DOWNLOAD, { redirect: hops < MAX_REDIRECTS ? 'manual' : 'error' })
    const [answer] = await Promise.allSettled([response])
    if (answer.status === 'rejected' || answer.value.type !== 'opaqueredirect') return send(url, name, () => response)
    // The browser does not tell the extension of what a service worker answers.
    const to = !isBehindWorker() && link.call('ask', { topic: 'download.redirect', data: url + LINK_DOWNLOAD })
    if (typeof to !== 'string') return location.assign(url)
    const next = withoutFragment(to)
    // The redirect is one of ours, to a stub, and no server has been asked.
    if (!next.startsWith('http') || realUrl(next) !== next) send(url, name, () => nativeFetch(url))
    else if (new URL(next).origin === origin) await fetchLink(next, name, hops + 1)
    else location.assign(next)
  }

  listen(navigation, 'navigate', (event: NavigateEvent) => {
    if (event.cancelable && take(event.destination.url, event.downloadRequest)) event.preventDefault()
  })

  // A sandboxed frame and the first, empty document of an iframe have no navigate event.
  const takeLink = (node: unknown): boolean =>
    !navigation.currentEntry && node instanceof HTMLAnchorElement && take(node.href, node.getAttribute('download'))
  const onClick = (event: Event): void => {
    if (!event.defaultPrevented && event.composedPath().some(takeLink)) event.preventDefault()
  }
  listenForGood(window, 'click', onClick, {})
  if (!navigation.currentEntry) {
    wrapMethod(HTMLElement.prototype, 'click', (element, args, original) => {
      if (!element.isConnected) listen(element, 'click', onClick)
      return original(...args)
    })
  }

  wrapAccessor<HTMLIFrameElement, [unknown]>(HTMLIFrameElement.prototype, 'src', 'set', (set, frame, [url]) => {
    const isForbidden = frame.hasAttribute('sandbox') && !frame.sandbox.contains('allow-downloads')
    if (typeof url !== 'string' || isForbidden || !take(url, null)) set(url)
  })

  hookSavePicker(link, enabled, (file) => send('about:blank', file.name, async () => new Response(file)))
}

/** A blob that is not known here is another document's, or has been revoked. */
async function readLocalUrl(url: string): Promise<Response> {
  if (url.startsWith('data:')) return readDataUrl(url)
  return nativeFetch(url).catch(() =>
    Promise.reject(new Error('its URL was revoked before the click, or names no blob')),
  )
}

/** Read here and not by `fetch`, which a CSP can forbid. */
function readDataUrl(url: string): Response {
  const comma = url.indexOf(',')
  const head = url.slice('data:'.length, comma)
  const text = url
    .slice(comma + 1)
    .replace(/%([\da-f]{2})/gi, (_escape, hex: string) => String.fromCharCode(parseInt(hex, 16)))
  const bytes = Uint8Array.from(/;base64$/i.test(head) ? atob(text) : text, (char) => char.charCodeAt(0))
  return new Response(bytes, { headers: { 'content-type': head.replace(/;base64$/i, '') || 'text/plain' } })
}
