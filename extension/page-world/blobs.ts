/** The blobs behind this document's URLs. A CSP can forbid fetching them, and we come to them later than Chrome would. */
import { wrapMethod } from './input/wrap.ts'

/** What a tab shows when it goes there. Anything else would be saved. */
const VIEWABLE =
  /^(?:text\/(?:html|plain|xml|css|javascript)|image\/|video\/|audio\/|application\/(?:pdf|json|xml|xhtml))|^$/
/** A real window takes hold of its blob at once. Ours comes later, so the URL has to outlast its revocation. */
const HOLD_MS = 30_000

const blobs = new Map<string, Blob>()
const held = new Set<string>()
let clicked: { url: string; blob: Blob | undefined } | undefined
let isWatching = false

const bare = (url: string): string => url.split('#')[0]!

export function watchBlobs(): void {
  if (isWatching) return
  isWatching = true
  wrapMethod(URL, 'createObjectURL', (native, _self, [source]) => {
    const url = native(source) as string
    if (source instanceof Blob) blobs.set(url, source)
    return url
  })
  wrapMethod(URL, 'revokeObjectURL', (native, _self, [url]) => {
    blobs.delete(String(url))
    if (held.delete(String(url))) setTimeout(() => native(url), HOLD_MS)
    else native(url)
  })
}

/** The navigation that a click starts is announced a task later, and many pages revoke the URL in their next line. */
export function noteClick(url: string): void {
  clicked = { url: bare(url), blob: blobs.get(bare(url)) }
}

/** The blob that a navigation to `url` gets, if its URL was alive when that began. */
export function takeBlob(url: string): Blob | undefined {
  const last = clicked
  clicked = undefined
  return last?.url === url ? last.blob : blobs.get(url)
}

/** Keeps the blob at `url`, if there is one, for the window that is to show it. */
export function holdBlob(url: string): void {
  if (blobs.has(bare(url)) && !isFileBlob(url)) held.add(bare(url))
}

export function isFile(blob: Blob | undefined): boolean {
  return !VIEWABLE.test(blob?.type ?? '')
}

/** Whether `url` is a blob of this page that the browser would save and not show. */
export function isFileBlob(url: string): boolean {
  return isFile(blobs.get(bare(url)))
}
