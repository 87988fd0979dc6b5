/** Points the page's clipboard APIs at the test's own clipboard. */
import { type ClipboardContents, imageFileOf } from '../../shared/input-calls.ts'
import type { PageLink } from '../link.ts'
import type { Ask } from './ask.ts'
import { wrapMethod } from './wrap.ts'

function encode(blob: Blob): Promise<string> {
  if (!blob.type.startsWith('image/')) return blob.text()
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result as string)
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(blob)
  })
}

function itemsOf(contents: ClipboardContents): ClipboardItem[] {
  const blobs = Object.entries(contents)
    .filter(([type]) => ClipboardItem.supports(type))
    .map(([type, data]) => [type, type.startsWith('image/') ? imageFileOf(type, data) : new Blob([data], { type })])
  return blobs.length > 0 ? [new ClipboardItem(Object.fromEntries(blobs) as Record<string, Blob>)] : []
}

export function hookClipboard(ask: Ask, link: PageLink): void {
  wrapMethod(Document.prototype, 'execCommand', (native, _self, args) => {
    const command = String(args[0]).toLowerCase()
    if (command !== 'copy' && command !== 'cut') return native(...args)
    ask('copy', command === 'cut')
    return true
  })

  // Only secure pages have the rest.
  if (typeof Clipboard === 'undefined') return
  const readers: ((contents: ClipboardContents) => void)[] = []
  link.handle('input.clipboard', (contents: ClipboardContents) => {
    for (const reader of readers.splice(0)) reader(contents)
  })
  const read = (): Promise<ClipboardContents> =>
    new Promise((resolve) => {
      readers.push(resolve)
      if (!ask('readClipboard')) resolve({})
    })

  wrapMethod(Clipboard.prototype, 'read', async () => itemsOf(await read()))
  wrapMethod(Clipboard.prototype, 'readText', async () => (await read())['text/plain'] ?? '')
  wrapMethod(Clipboard.prototype, 'writeText', async (_native, _self, [text]) => {
    ask('writeClipboard', { 'text/plain': String(text) })
  })
  wrapMethod(Clipboard.prototype, 'write', async (_native, _self, [[item]]: [ClipboardItem[]]) => {
    if (!item) return
    const entries = item.types.map(async (type) => [type, await encode(await item.getType(type))] as const)
    ask('writeClipboard', Object.fromEntries(await Promise.all(entries)))
  })
}
