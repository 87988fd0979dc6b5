/** Compares what a page sends with what it sent when it was recorded. */
import { isUtf8 } from 'node:buffer'
import { isSecretParameter } from '../../../core/secrets/names.ts'
import { REDACTED } from '../../../core/secrets/redactor.ts'
import { escapeRegex } from '../../../shared/escape-regex.ts'
import { parseLoosely } from '../content/content.ts'
import { withoutCommonPrefix } from '../match/made-up.ts'
import { isPlainObject } from '../match/subset.ts'
import { withoutTokens } from './stand-in-token.ts'

export interface Mismatch {
  /** `query.page`, `body.items[0].sku`. */
  path: string
  recorded: unknown
  asked: unknown
}

/** Whether a word may stand for a recorded one. `name` is that of its field. Without one, a comparison is exact. */
export type Accepts = ((then: string, now: string, name: string) => boolean) | undefined

const DATE_TIME = '\\d{4}-\\d\\d-\\d\\d[T ][\\d:.]*\\d(?:Z|[+-]\\d\\d:?\\d\\d)?'
const WORD = new RegExp(`(${DATE_TIME}|\\d+\\.\\d{3,}|%[\\dA-F]{2}|(?:[\\w-]|${escapeRegex(REDACTED)})+)`)

/** Lazy, so that a search for a match stops at the first. */
export function* mismatches(recorded: unknown, asked: unknown, path: string, accepts: Accepts): Generator<Mismatch> {
  if (Array.isArray(recorded) && Array.isArray(asked) && recorded.length === asked.length) {
    for (const [index, item] of recorded.entries()) yield* mismatches(item, asked[index], `${path}[${index}]`, accepts)
  } else if (isPlainObject(recorded) && isPlainObject(asked) && !(accepts && isUploadWithoutBytes(recorded))) {
    yield* fieldMismatches(recorded, asked, path, accepts)
  } else if (!isSameValue(recorded, asked, /([^.[\]]*)[[\]\d]*$/.exec(path)?.[1] ?? '', accepts)) {
    yield { path, recorded, asked }
  }
}

export function isMatch(found: Iterator<Mismatch>): boolean {
  return found.next().done === true
}

/** A key may be made up too, as in `?1700000000` or a map by id. Those that only one side has are paired in order. */
function* fieldMismatches(
  recorded: Record<string, unknown>,
  asked: Record<string, unknown>,
  path: string,
  accepts: Accepts,
): Generator<Mismatch> {
  const shared = Object.keys(recorded).filter((key) => Object.hasOwn(asked, key))
  for (const key of shared) yield* mismatches(recorded[key], asked[key], `${path}.${key}`, accepts)
  const added = new Set(Object.keys(asked).filter((key) => !Object.hasOwn(recorded, key)))
  for (const key of Object.keys(recorded).filter((it) => !Object.hasOwn(asked, it))) {
    const twin = [...added].find((other) => isSameText(key, other, '', accepts))
    if (twin !== undefined) added.delete(twin)
    yield* mismatches(recorded[key], twin === undefined ? undefined : asked[twin], `${path}.${key}`, accepts)
  }
  for (const key of added) yield { path: `${path}.${key}`, recorded: undefined, asked: asked[key] }
}

/** A browser exports an upload without its bytes. */
function isUploadWithoutBytes({ name, size, text }: Record<string, unknown>): boolean {
  return size === 0 && typeof name === 'string' && !text
}

function isSameValue(recorded: unknown, asked: unknown, name: string, accepts: Accepts): boolean {
  if (recorded === asked || recorded === REDACTED) return true
  if (recorded instanceof Buffer && asked instanceof Buffer)
    return recorded.equals(asked) || isSameText(recorded.toString('latin1'), asked.toString('latin1'), name, accepts)
  if (typeof recorded === 'string' && typeof asked === 'string') return isSameText(recorded, asked, name, accepts)
  if (!accepts) return false
  if (typeof recorded === 'number' && typeof asked === 'number') return accepts(String(recorded), String(asked), name)
  // The browser shows only the name of a file that a form posts.
  const fileName = (it: unknown): unknown => (isPlainObject(it) && 'size' in it ? it.name : it)
  return (isPlainObject(asked) || isPlainObject(recorded)) && fileName(recorded) === fileName(asked)
}

function isSameText(recorded: string, asked: string, name: string, accepts: Accepts): boolean {
  if (recorded === asked || fitsAround(withoutTokens(recorded), asked)) return true
  if (!accepts) return false
  // The export of a browser has its secrets still.
  if (isSecretParameter(name, recorded) && !/pass|pwd|pin/i.test(name)) {
    // If the page has made it up, it may come back.
    accepts(recorded, asked, name)
    return true
  }
  const [inner, innerAsked] = [recorded, asked].map(valueInside)
  if (inner !== undefined && innerAsked !== undefined) return isMatch(mismatches(inner, innerAsked, name, accepts))

  // Every other part is a word.
  const [before, now] = [recorded.split(WORD), asked.split(WORD)]
  if (before.length !== now.length || before.some((part, index) => index % 2 === 0 && part !== now[index]))
    return recorded.length === asked.length && /^[\w+/]{16,}={0,2}$/.test(recorded) && accepts(recorded, asked, name)
  return before.every(
    (word, index) =>
      word === now[index] || fitsAround(word, now[index]!) || accepts(...withoutCommonPrefix(word, now[index]!), name),
  )
}

/** JSON in a string, or text in base64, which would pass for a random id. */
function valueInside(text: string): unknown {
  const value = parseLoosely(text)
  if (typeof value !== 'string') return value
  const bytes = /^[\w+/-]{8,}={0,2}$/.test(text) ? Buffer.from(text, 'base64') : undefined
  return bytes && isUtf8(bytes) && /^[\P{C}\s]+$/u.test(bytes.toString()) ? bytes.toString() : undefined
}

/** Whatever stands where the archive has had a secret removed. */
function fitsAround(recorded: string, text: string): boolean {
  if (!recorded.includes(REDACTED)) return false
  const parts = recorded.split(REDACTED)
  let at = 0
  const inOrder = parts.every((part) => {
    const found = text.indexOf(part, at)
    at = found + part.length
    return found >= 0
  })
  return inOrder && text.startsWith(parts[0] ?? '') && text.endsWith(parts.at(-1) ?? '')
}
