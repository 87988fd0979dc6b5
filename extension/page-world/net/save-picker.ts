import { takeGesture } from '../input/gesture.ts'
import type { PageLink } from '../link.ts'
import { wrapMethod } from './patch.ts'

type WriteCommand = { type: 'write' | 'seek' | 'truncate'; data?: BlobPart; position?: number; size?: number }
type Picker = { showSaveFilePicker(options?: { suggestedName?: string }): Promise<object> }

/** Answers `showSaveFilePicker` with a file in memory, which is handed to `save` each time that it is closed. */
export function hookSavePicker(link: PageLink, enabled: () => boolean, save: (file: File) => void): void {
  if (!('showSaveFilePicker' in globalThis)) return
  wrapMethod(globalThis as unknown as Picker, 'showSaveFilePicker', (_self, args, original) => {
    // Chrome refuses a frame of another origin than the page's, whatever the gesture.
    if (!enabled() || origin === 'null' || origin !== ([...location.ancestorOrigins].at(-1) ?? origin))
      return original(...args)
    if (takeGesture(link)) return Promise.resolve(memoryHandle(args[0]?.suggestedName ?? '', save))
    const refusal = 'Must be handling a user gesture to show a file picker.'
    return Promise.reject(
      new DOMException(`Failed to execute 'showSaveFilePicker' on 'Window': ${refusal}`, 'SecurityError'),
    )
  })
}

function memoryHandle(name: string, save: (file: File) => void): object {
  let file = new File([], name)
  const granted = async (): Promise<string> => 'granted'
  const createWritable = async (options?: FileSystemCreateWritableOptions): Promise<WritableStream> =>
    writable(options?.keepExistingData ? file : new Blob(), (content) => save((file = new File([content], name))))
  return {
    kind: 'file',
    name,
    getFile: async () => file,
    queryPermission: granted,
    requestPermission: granted,
    createWritable,
  }
}

/** https://fs.spec.whatwg.org/#write-a-chunk */
function writable(content: Blob, close: (content: Blob) => void): WritableStream {
  let cursor = 0
  const firstBytes = (size: number): BlobPart[] => [
    content.slice(0, size),
    new Uint8Array(Math.max(0, size - content.size)),
  ]
  const write = async (chunk: BlobPart | WriteCommand): Promise<void> => {
    const isCommand = typeof chunk === 'object' && 'type' in chunk && !(chunk instanceof Blob)
    const {
      type,
      data = '',
      position = cursor,
      size = 0,
    }: WriteCommand = isCommand ? chunk : { type: 'write', data: chunk }
    const added = new Blob([data])
    cursor = type === 'truncate' ? Math.min(cursor, size) : position + added.size
    if (type === 'truncate') content = new Blob(firstBytes(size))
    if (type === 'write') content = new Blob([...firstBytes(position), added, content.slice(cursor)])
  }
  return Object.assign(new WritableStream({ write, close: () => close(content) }), {
    write,
    seek: (position: number) => write({ type: 'seek', position }),
    truncate: (size: number) => write({ type: 'truncate', size }),
  })
}
