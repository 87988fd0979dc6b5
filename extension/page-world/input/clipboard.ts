/** Points the page's clipboard APIs at the test's own clipboard. */
import { type ClipboardContents, imageFileOf } from '../../shared/input-calls.ts'
import type { PageLink } from '../link.ts'
import type { Ask } from './ask.ts'
import { hasGesture, isScripted } from './gesture.ts'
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

type Method = 'read' | 'readText' | 'write' | 'writeText'
type WithPolicy = Document & { featurePolicy?: { allowsFeature(name: string): boolean } }

function refusal(method: Method, reason: string): DOMException {
  return new DOMException(`Failed to execute '${method}' on 'Clipboard': ${reason}`, 'NotAllowedError')
}

/** Chrome's conditions. It would ask a person before a read, who is taken to agree. */
async function assertAllowed(method: Method): Promise<void> {
  const feature = method.startsWith('read') ? 'clipboard-read' : 'clipboard-write'
  if ((document as WithPolicy).featurePolicy?.allowsFeature(feature) === false)
    throw refusal(
      method,
      'The Clipboard API has been blocked because of a permissions policy applied to the current document.',
    )
  if (!isScripted() && !document.hasFocus()) throw refusal(method, 'Document is not focused.')
  if (feature === 'clipboard-read' || hasGesture()) return
  const { state } = await navigator.permissions.query({ name: feature, allowWithoutGesture: true } as never)
  if (state !== 'granted') throw refusal(method, 'Write permission denied.')
}

export function hookClipboard(ask: Ask, link: PageLink): void {
  wrapMethod(Document.prototype, 'execCommand', (native, _self, args) => {
    const command = String(args[0]).toLowerCase()
    if (command !== 'copy' && command !== 'cut') return native(...args)
    if (!hasGesture()) return false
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

  async function write([item, ...more]: ClipboardItem[]): Promise<void> {
    if (more.length > 0) throw refusal('write', 'Support for multiple ClipboardItems is not implemented.')
    const unsupported = item?.types.find((type) => !ClipboardItem.supports(type))
    if (unsupported) throw refusal('write', `Type ${unsupported} not supported on write.`)
    const entries = item?.types.map(async (type) => [type, await encode(await item.getType(type))] as const)
    if (entries) ask('writeClipboard', Object.fromEntries(await Promise.all(entries)))
  }

  const methods: Record<Method, (arg: never) => unknown> = {
    read: async () => itemsOf(await read()),
    readText: async () => (await read())['text/plain'] ?? '',
    write,
    writeText: (text: unknown) => ask('writeClipboard', { 'text/plain': String(text) }),
  }
  for (const [name, method] of Object.entries(methods)) {
    wrapMethod(Clipboard.prototype, name, (_native, _self, [arg]) =>
      assertAllowed(name as Method).then(() => method(arg as never)),
    )
  }
}
