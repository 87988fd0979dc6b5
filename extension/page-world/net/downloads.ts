import { reportDownload, VIEWABLE } from '../../../framework/shared/protocol/net/download-reports.ts'
import { listen as listenForGood } from '../../shared/lasting-listeners.ts'
import { wrapAccessor } from '../input/wrap.ts'
import { nativeFetch } from './fetch.ts'
import { listen, wrapMethod } from './patch.ts'
import { hookSavePicker } from './save-picker.ts'
import { type Tap, withoutFragment } from './tap.ts'

export { VIEWABLE }

/** Takes the files that a page makes itself, or links with `download`, before the browser's downloader sees them. */
export function hookDownloads(tap: Tap, enabled: () => boolean): void {
  // A page's CSP can forbid fetching a blob's URL, and the URL is often revoked in the line after the click.
  const blobs = new Map<string, Blob>()
  wrapMethod(URL, 'createObjectURL', (_self, args, original) => {
    const url = original(...args)
    if (args[0] instanceof Blob) blobs.set(url, args[0])
    return url
  })
  wrapMethod(URL, 'revokeObjectURL', (_self, args, original) => {
    original(...args)
    const url = String(args[0])
    // The navigation that a click starts is announced a task later.
    setTimeout(() => blobs.delete(url), 1000)
  })

  const send = (url: string, name: string, open: () => Promise<Response>): void =>
    void reportDownload({ id: tap.nextId(), url, name }, open, tap.report)

  /** `download` is the link's attribute. True if the file is ours to fetch, and no longer the browser's. */
  function take(address: string, download: string | null): boolean {
    const url = withoutFragment(address)
    const blob = blobs.get(url)
    const name = download ?? (blob && !VIEWABLE.test(blob.type) ? '' : null)
    // Another origin's link ignores `download`: its response decides, which the extension's worker sees.
    if (name === null || !enabled() || (url.startsWith('http') && new URL(url).origin !== origin)) return false
    if (!url.startsWith('http')) {
      send(url, name, async () =>
        blob ? new Response(blob) : url.startsWith('data:') ? readDataUrl(url) : nativeFetch(url),
      )
    } else void fetchOrFollow(url, name)
    return true
  }

  /** A redirect to another origin's file cannot be read from here. Chrome makes a navigation of it, and so does this. */
  async function fetchOrFollow(url: string, name: string): Promise<void> {
    const response = nativeFetch(url)
    const [first] = await Promise.allSettled([response])
    const [second] =
      first.status === 'rejected' ? await Promise.allSettled([nativeFetch(url, { redirect: 'manual' })]) : []
    if (second?.status === 'fulfilled' && second.value.type === 'opaqueredirect') location.assign(url)
    else send(url, name, () => response)
  }

  listen(navigation, 'navigate', (event: NavigateEvent) => {
    if (event.cancelable && take(event.destination.url, event.downloadRequest)) event.preventDefault()
  })

  // A sandboxed frame and the first, empty document of an iframe have no navigate event.
  const takeLink = (link: unknown): boolean =>
    !navigation.currentEntry && link instanceof HTMLAnchorElement && take(link.href, link.getAttribute('download'))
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

  wrapAccessor<HTMLIFrameElement, [unknown]>(HTMLIFrameElement.prototype, 'src', 'set', (set, _frame, [url]) => {
    if (typeof url !== 'string' || !take(url, null)) set(url)
  })

  hookSavePicker(enabled, (file) => send('about:blank', file.name, async () => new Response(file)))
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
