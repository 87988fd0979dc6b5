import { wrapMethod } from '../input/wrap.ts'
import { VIEWABLE } from '../net/downloads.ts'

/** A real window takes hold of its blob at once. Ours comes later, so the URL has to outlast its revocation. */
const HOLD_MS = 30_000

const types = new Map<string, string>()
const held = new Set<string>()

export function watchBlobs(): void {
  wrapMethod(URL, 'createObjectURL', (native, _self, [source]) => {
    const url = native(source) as string
    if (source instanceof Blob) types.set(url, source.type)
    return url
  })
  wrapMethod(URL, 'revokeObjectURL', (native, _self, [url]) => {
    types.delete(String(url))
    if (held.delete(String(url))) setTimeout(() => native(url), HOLD_MS)
    else native(url)
  })
}

/** Keeps the blob at `url`, if there is one, for the window that is to show it. */
export function holdBlob(url: string): void {
  const bare = url.split('#')[0]!
  if (types.has(bare)) held.add(bare)
}

/** Whether `url` is a blob of this page that the browser would save and not show. */
export function isFileBlob(url: string): boolean {
  return !VIEWABLE.test(types.get(url.split('#')[0]!) ?? '')
}
