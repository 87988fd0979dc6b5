import { inspect } from 'node:util'
import { holdsOnlySecrets, isSecretName } from '../../../core/secrets/names.ts'
import { REDACTED, redactor } from '../../../core/secrets/redactor.ts'

/** One way in which a request, an event or a message is not the one that was asked for. */
export interface Difference {
  /** `status`, `body.items[0].sku`. */
  path: string
  /** Redacted. Made only when a failure is printed. */
  explain(): string
  /** It may be no difference at all: the value has yet to come, or cannot be known. */
  open?: 'pending' | 'gap'
}

interface StandardSchema {
  '~standard': {
    validate(value: unknown): { issues?: { message: string; path?: (PropertyKey | { key: PropertyKey })[] }[] }
  }
}

interface AsymmetricMatcher {
  asymmetricMatch(value: unknown): boolean
  toAsymmetricMatcher?(): string
  toString(): string
  sample?: unknown
}

function isSchema(value: object): value is StandardSchema {
  return '~standard' in value
}

function isAsymmetric(value: object): value is AsymmetricMatcher {
  return 'asymmetricMatch' in value && typeof value.asymmetricMatch === 'function'
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype: unknown = Object.getPrototypeOf(value)
  return (prototype === null || Object.getPrototypeOf(prototype) === null) && !isSchema(value) && !isAsymmetric(value)
}

/**
 * Compares as `toMatchObject` does. A RegExp, a function, an asymmetric matcher or a schema may stand for any value.
 * With `textual`, for queries, headers and forms, the number 2 equals "2".
 */
export function subsetDifferences(expected: unknown, actual: unknown, path: string, textual = false): Difference[] {
  const unless = (same: boolean): Difference[] => (same ? [] : [differs(path, expected, actual)])
  if (expected === null || (typeof expected !== 'object' && typeof expected !== 'function')) {
    const asText = textual && (typeof expected === 'number' || typeof expected === 'boolean')
    return unless((asText ? String(expected) : expected) === actual)
  }
  if (isSchema(expected)) return schemaDifferences(expected, actual, path)
  if (isAsymmetric(expected)) return unless(expected.asymmetricMatch(actual))
  if (typeof expected === 'function') return predicateDifferences(expected as (value: unknown) => unknown, actual, path)
  if (expected instanceof RegExp)
    return unless(/^(?:string|number)$/.test(typeof actual) && String(actual).search(expected) >= 0)
  if (expected instanceof Date) return unless(expected.toJSON() === actual)
  if (expected instanceof Uint8Array) {
    return unless((typeof actual === 'string' || actual instanceof Uint8Array) && Buffer.from(actual).equals(expected))
  }
  if (Array.isArray(expected)) {
    const items = textual && typeof actual === 'string' ? [actual] : actual
    if (!Array.isArray(items) || items.length !== expected.length) return unless(false)
    return expected.flatMap((item, index) => subsetDifferences(item, items[index], `${path}[${index}]`, textual))
  }
  // A Map, a URLSearchParams or a promise has no keys of its own, and would match anything.
  if (!isPlainObject(actual) || (!isPlainObject(expected) && Object.keys(expected).length === 0)) return unless(false)
  return Object.entries(expected).flatMap(([key, item]) =>
    subsetDifferences(item, Object.hasOwn(actual, key) ? actual[key] : undefined, `${path}.${key}`, textual),
  )
}

function predicateDifferences(test: (value: unknown) => unknown, actual: unknown, path: string): Difference[] {
  try {
    const verdict = test(actual)
    if (verdict instanceof Promise)
      return [{ path, open: 'gap', explain: () => 'the function returned a promise, and has to answer at once' }]
    return verdict ? [] : [differs(path, test, actual)]
  } catch (error) {
    // It is called for every request, also those whose body has another shape.
    return [{ path, explain: () => redactor.text(`the function threw ${String(error)}`) }]
  }
}

function schemaDifferences(schema: StandardSchema, actual: unknown, path: string): Difference[] {
  const result = schema['~standard'].validate(actual)
  if (result instanceof Promise)
    return [{ path, open: 'gap', explain: () => 'the schema is asynchronous, and has to answer at once' }]
  return (result.issues ?? []).map(({ message, path: keys = [] }) => ({
    path: [path, ...keys.map((key) => String(typeof key === 'object' ? key.key : key))].join('.'),
    explain: () => redactor.text(message),
  }))
}

export function differs(path: string, expected: unknown, actual: unknown): Difference {
  const names = path.split(/[.[]/)
  const hidden = isSecretName(names.at(-1) ?? '') || names.some(holdsOnlySecrets)
  const isData = (value: unknown): boolean =>
    /^(?:string|number)$/.test(typeof value) || Array.isArray(value) || isPlainObject(value)
  const shown = (value: unknown): string => (hidden && isData(value) ? REDACTED : show(value))
  return { path, explain: () => `expected ${shown(expected)}, got ${actual === undefined ? 'nothing' : shown(actual)}` }
}

/** On one line, redacted, and only then shortened. */
export function show(value: unknown, length = 160): string {
  const options = { depth: 5, breakLength: Infinity, compact: true, maxStringLength: null, maxArrayLength: 20 }
  const text = redactor.text(inspect(labelled(redactor.data(value), new Set()), options))
  return text.length > length ? `${text.slice(0, length)}…` : text
}

function labelled(value: unknown, seen: Set<unknown>): unknown {
  const label = (text: string): object => ({ [inspect.custom]: () => text })
  if (typeof value === 'function') return label('a value that the function accepts')
  if (typeof value !== 'object' || value === null || seen.has(value)) return value
  seen.add(value)
  if (value instanceof Uint8Array) return label(`${value.length} bytes`)
  if (isSchema(value)) return label('a value that the schema accepts')
  if (isAsymmetric(value)) {
    return label(
      value.toAsymmetricMatcher?.() ??
        `${value.toString()} ${inspect(labelled(value.sample, seen), { maxStringLength: null, breakLength: Infinity })}`,
    )
  }
  if (Array.isArray(value)) return value.map((item) => labelled(item, seen))
  return isPlainObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, labelled(item, seen)]))
    : value
}
