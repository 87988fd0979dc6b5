/** Reads logged values as the browser's console does: at the call, and without running the page's getters. */

const PREVIEWED_KEYS = 5
const PREVIEWED_ITEMS = 100
/** A page may log its whole store at each action. */
const COPIED_VALUES = 1000

function fieldsOf(value: object, limit: number): [string, unknown][] {
  const keys = Array.isArray(value) ? Object.keys(value.slice(0, limit)) : Object.keys(value).slice(0, limit)
  return keys.map((key) => [key, Object.getOwnPropertyDescriptor(value, key)?.value])
}

function kindOf(value: object): string {
  if (Array.isArray(value)) return `Array(${value.length})`
  const name = (Object.getPrototypeOf(value) as object | null)?.constructor?.name || 'Object'
  return value instanceof Map || value instanceof Set ? `${name}(${value.size})` : name
}

function brief(value: unknown): string {
  if (typeof value === 'bigint') return `${value}n`
  if (Object.is(value, -0)) return '-0'
  if (typeof value !== 'object' || value === null) return String(value)
  if (value instanceof Error) return value.stack ?? String(value)
  if (value instanceof Node) return 'JSHandle@node'
  return value instanceof Date || value instanceof RegExp ? String(value) : kindOf(value)
}

/** The text that Playwright gives an argument: one level of an array or a plain object. */
export function preview(value: unknown): string {
  if (Array.isArray(value))
    return `[${fieldsOf(value, PREVIEWED_ITEMS)
      .map(([, item]) => brief(item))
      .join(', ')}]`
  if (typeof value !== 'object' || value === null || kindOf(value) !== 'Object') return brief(value)
  return `{${fieldsOf(value, PREVIEWED_KEYS)
    .map(([key, item]) => `${key}: ${brief(item)}`)
    .join(', ')}}`
}

/** A copy of `root`. Beyond the limit, and where it refers to itself, it has `[truncated]`. */
export function snapshot(root: unknown): unknown {
  let budget = COPIED_VALUES
  function copy(value: unknown, path: unknown[]): unknown {
    if (--budget < 0 || path.includes(value)) return '[truncated]'
    if (typeof value !== 'object' || value === null || value === window) return value
    if (value instanceof Node || value instanceof Error || value instanceof Date || value instanceof RegExp)
      return value
    if (ArrayBuffer.isView(value)) return kindOf(value)
    const fields = fieldsOf(value, budget + 1).map(([key, item]) => [key, copy(item, [...path, value])] as const)
    return Array.isArray(value) ? fields.map(([, item]) => item) : Object.fromEntries(fields)
  }
  return copy(root, [])
}
