import { holdsOnlySecrets, isSecretByPlace, isSecretField, isSecretName } from './names.ts'

/** A page can send JSON that is nested deeper than the stack is. */
const MAX_DEPTH = 600

export interface Rewriter {
  text(value: string): string
  /** The name of a field. By default as `text`. */
  key?(value: string): string
  bytes(value: Uint8Array): Uint8Array
  /** The value of a secret-named field or header. */
  secret(name: string, value: string): string
}

/** Whether `name` says that `content` is a secret, or that it holds some. */
function isNamed(name: unknown, content: unknown): name is string {
  return (
    typeof name === 'string' && (isSecretName(name) || (typeof content === 'string' && isSecretField(name, content)))
  )
}

/** A copy of `root` with every string in it rewritten. An instance of a class is copied only if something in it changes. */
export function rewriteDeep(root: unknown, rewriter: Rewriter): unknown {
  const copies = new Map<object, unknown>()
  let changes = 0
  let depth = 0

  function noted(original: string, result: string): string {
    if (result !== original) changes++
    return result
  }

  function leaf(value: string, name: string): string {
    return noted(value, isSecretField(name, value) ? rewriter.secret(name, value) : rewriter.text(value))
  }

  /** `place` is the name of the field that holds it, also where that is no secret's. */
  function visit(value: unknown, name: string, place = ''): unknown {
    if (typeof value === 'string') return leaf(value, name)
    if (typeof value === 'number' && isSecretName(name) && Math.abs(value) >= 100) return leaf(String(value), name)
    if (typeof value !== 'object' || value === null) return value
    if (copies.has(value)) return copies.get(value)
    if (depth > MAX_DEPTH) {
      changes++
      return '[too deep]'
    }
    if (value instanceof Uint8Array) return bytes(value)
    if (value instanceof URL) return leaf(value.href, name)
    if (value instanceof RegExp) return leaf(value.source, '') === value.source ? value : leaf(String(value), '')
    if (value instanceof Headers || value instanceof URLSearchParams) return visit(Object.fromEntries(value), name)
    if (value instanceof Set)
      return fill(value, new Set(), (copy) => value.forEach((item) => copy.add(visit(item, name))))
    if (value instanceof Map) {
      return fill(value, new Map(), (copy) =>
        value.forEach((item, key) => copy.set(visit(key, ''), visit(item, String(key)))),
      )
    }
    if (Array.isArray(value)) {
      const label = value.length === 2 && isNamed(value[0], value[1]) ? value[0] : name
      return fill(value, [] as unknown[], (copy) =>
        value.forEach((item, i) => copy.push(visit(item, i === 1 ? label : name, label))),
      )
    }
    return object(value as Record<string, unknown>, name, place)
  }

  function fill<T>(original: object, copy: T, populate: (copy: T) => void): T {
    copies.set(original, copy)
    depth++
    populate(copy)
    depth--
    return copy
  }

  function bytes(value: Uint8Array): Uint8Array {
    const result = rewriter.bytes(value)
    if (Buffer.compare(result, value) === 0) return value
    changes++
    return result
  }

  function object(value: Record<string, unknown>, name: string, place: string): unknown {
    const prototype = Object.getPrototypeOf(value) as object | null
    const before = changes
    const inherited = holdsOnlySecrets(name) ? name : ''
    const label = [value.name, value.key].find((it) => isNamed(it, value.value)) ?? inherited
    const copy = fill(value, Object.create(prototype) as object, (target) => {
      const keys = value instanceof Error ? Object.getOwnPropertyNames(value) : Object.keys(value)
      for (const key of keys) {
        const describesSecret = /^(?:name|type|domain|path|expires|sameSite)$/.test(key)
        const named = describesSecret || isNamed(key, value[key]) ? key : key === 'value' ? label : inherited
        const itemName = isSecretByPlace(place, key, value) ? 'secret' : named
        const enumerable = Object.prototype.propertyIsEnumerable.call(value, key)
        // Plain assignment would treat a key called `__proto__` as the prototype.
        const property = { value: visit(value[key], itemName, key), enumerable, writable: true, configurable: true }
        Object.defineProperty(target, noted(key, rewriter.key?.(key) ?? rewriter.text(key)), property)
      }
    })
    if (prototype === null || prototype === Object.prototype || changes > before) return copy
    copies.set(value, value)
    return value
  }

  return visit(root, '')
}
