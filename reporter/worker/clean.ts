/** Redaction for text that has been, or is about to be, coloured or cut short. Either would hide a secret's shape. */
import { stripVTControlCharacters } from 'node:util'
import { REDACTED, redactor } from '../../framework/core/secrets/redactor.ts'
import { blankOut, type Span } from '../../framework/core/secrets/spans.ts'

/** A secret that begins before a cut is found if it ends within this many characters after it. */
const OVERHANG = 4096
/** Fewer characters of a secret give nothing away, and would match other words. */
const MIN_PART = 4

/** Text that holds a secret loses its colours. */
export function cleanColoured(text: string): string {
  const plain = stripVTControlCharacters(text)
  const clean = redactor.text(plain)
  return clean === plain ? text : clean
}

/** The first `limit` characters, without the cost of reading the rest. */
export function cleanStart(text: string, limit: number): string {
  if (text.length <= limit) return redactor.text(text)
  const spans = redactor.spans(text.slice(0, limit + OVERHANG))
  const within = spans.flatMap(([start, end]): Span[] => (start < limit ? [[start, Math.min(end, limit)]] : []))
  return `${blankOut(text.slice(0, limit), within)}…`
}

/** Chai cuts a long value short with `…`, and a diff breaks one into lines. */
function withoutParts(text: string, secrets: string[]): string {
  const spans: Span[] = []
  for (const secret of secrets) {
    for (const { index: end } of text.matchAll(/…/g)) {
      let length = Math.min(secret.length, end, 200)
      while (length >= MIN_PART && !text.startsWith(secret.slice(0, length), end - length)) length--
      if (length >= MIN_PART) spans.push([end - length, end])
    }
  }
  const lines = secrets.flatMap((secret) => (secret.includes('\n') ? secret.split('\n') : []))
  const parts = lines.filter((line) => line.trim().length >= 2 * MIN_PART)
  return parts.reduce((rest, part) => rest.replaceAll(part, REDACTED), blankOut(text, spans))
}

/** A clean copy of an error that Vitest has already made into plain data, with its `diff` worked out. */
export function cleanError(error: unknown, seen: Set<object> = new Set()): unknown {
  if (typeof error !== 'object' || error === null) return redactor.data(error)
  if (seen.has(error)) return undefined
  seen.add(error)
  const { cause, stack, ...fields } = error as Record<string, unknown>
  const compared = [fields.actual, fields.expected].filter((value) => typeof value === 'string')
  redactor.discover(compared)
  const secrets = [...new Set(compared.flatMap((value) => redactor.spans(value).map((span) => value.slice(...span))))]

  const clean = (text: string): string => {
    const plain = stripVTControlCharacters(text)
    const result = withoutParts(redactor.text(plain), secrets)
    return result === plain ? text : result
  }
  const copy = redactor.data(fields)
  for (const key of ['message', 'diff', 'frame']) if (typeof fields[key] === 'string') copy[key] = clean(fields[key])
  if (typeof stack === 'string') {
    const holder = { stack } as Error
    redactor.error(holder)
    copy.stack = withoutParts(holder.stack ?? '', secrets)
  }
  return cause === undefined ? copy : { ...copy, cause: cleanError(cause, seen) }
}

/** A clean copy of a task's result, whatever its shape: Vitest 5 lists the errors a second time, by attempt. */
export function cleanResult<R>(result: R, cleanOne: (error: unknown) => unknown): R {
  if (typeof result === 'string') return redactor.text(result) as R
  if (typeof result !== 'object' || result === null) return result
  if (Array.isArray(result)) return result.map((item: unknown) => cleanResult(item, cleanOne)) as R
  const entries = Object.entries(result).map(([key, value]: [string, unknown]) => {
    // A password may be spelt like one of Vitest's own words.
    if (key === 'state' || key === 'hooks') return [key, value]
    if (key === 'errors' && Array.isArray(value)) return [key, value.map((error) => cleanOne(error))]
    return [key, cleanResult(value, cleanOne)]
  })
  return Object.fromEntries(entries) as R
}
