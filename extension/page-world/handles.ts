/** The values that a spec has handles to. They last as long as the document. */
import { HANDLE_GONE, type Kept } from '../../framework/shared/protocol/commands/tab.ts'
import type { PageLink } from './link.ts'

const values = new Map<string, unknown>()

export function heldValue(id: string): unknown {
  if (!values.has(id)) throw HANDLE_GONE
  return values.get(id)
}

export function installHandles(link: PageLink): { get(id: string): unknown; keep(value: unknown): Kept } {
  /** Random, so that an id from another document means nothing here. */
  const prefix = crypto.getRandomValues(new Uint32Array(2)).join('')
  let last = 0

  link.handle('hold', (ref: string, element) => void values.set(ref, element))
  link.handle('release', (id: string) => void values.delete(id))

  return {
    get: heldValue,
    keep(value) {
      if (Object(value) !== value && typeof value !== 'symbol') return { preview: String(value), copy: { value } }
      const isElement = value instanceof Element
      const id = isElement ? String(link.call('refOf', undefined, value)) : `${prefix}_${++last}`
      values.set(id, value)
      return { id, isElement, preview: Object.prototype.toString.call(value).slice('[object '.length, -1) }
    },
  }
}
