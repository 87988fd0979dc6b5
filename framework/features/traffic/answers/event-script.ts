import { isPlainObject } from '../match/subset.ts'

/** One step of a stubbed stream. Anything but a string or bytes is sent as JSON. */
export interface ScriptedEvent {
  data: unknown
  event?: string
  id?: string | number
  retry?: number
  /** Milliseconds to wait before it. */
  delay?: number
}

const KEYS = ['data', 'event', 'id', 'retry', 'delay']

/** An item that is not of that shape is the data itself. */
export function toScriptedEvent(item: unknown): ScriptedEvent {
  const isStep = isPlainObject(item) && 'data' in item && Object.keys(item).every((key) => KEYS.includes(key))
  return isStep ? (item as unknown as ScriptedEvent) : { data: item }
}

export function toFrame(data: unknown): string | Buffer {
  if (data instanceof Uint8Array) return Buffer.from(data)
  return typeof data === 'string' ? data : (JSON.stringify(data) ?? '')
}

export function formatEvent({ event, id, retry, data }: ScriptedEvent): string {
  const fields = Object.entries({ event, id, retry }).filter(([, value]) => value !== undefined)
  const head = fields.map(([name, value]) => `${name}: ${String(value).replace(/[\r\n]/g, ' ')}\n`)
  const lines = toFrame(data)
    .toString()
    .split(/\r\n|[\r\n]/)
  return `${head.join('')}${lines.map((line) => `data: ${line}\n`).join('')}\n`
}
