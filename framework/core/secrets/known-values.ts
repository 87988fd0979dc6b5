import type { Span } from './spans.ts'
import { isQuoted, type WordPlaces } from './word-places.ts'

/** How sure we have to be that a stretch of text is the secret and not an ordinary word that is spelt like it. */
type Strictness = 'anywhere' | 'base64' | 'alone' | 'quoted'

const PREFIX = 4
const TABLE_BITS = 18
/** Shorter stretches of base64 turn up by chance in images and hashes. */
const MIN_BASE64 = 7
const BASE64_CHARACTER = /[\w+/-]/

/** Finds any number of values in a text in one pass, as they are and inside base64. */
export class KnownValues {
  readonly #added = new Map<string, Strictness>()
  readonly #byPrefix = new Map<number, [needle: string, rule: Strictness][]>()
  readonly #hasPrefix = new Uint8Array(1 << TABLE_BITS)
  readonly #tiny = new Set<string>()

  /** A value that is `declared` a secret is removed from inside words too, however ordinary it looks. */
  add(value: string, declared: boolean): void {
    const rule = ruleFor(value, declared)
    const earlier = this.#added.get(value)
    // The word itself is beside every password, and keeps nothing secret. The other is what a replay stores for one.
    if (!declared && /^(?:password|stand-in)$/i.test(value)) return
    if (value.trim().length < 2 || earlier === rule || earlier === 'anywhere') return
    this.#added.set(value, rule)
    if (rule === 'quoted') return void this.#tiny.add(value)

    // A form writes a space as `+`, which undoing percent escapes leaves alone.
    // Bytes, headers among them, are searched as Latin-1.
    for (const needle of new Set([value, value.replaceAll(' ', '+'), Buffer.from(value).toString('latin1')]))
      this.#index(needle, rule)
    const forms = [value, JSON.stringify(value).slice(1, -1), new URLSearchParams({ '': value }).toString().slice(1)]
    if (!/\p{Cs}/u.test(value)) forms.push(encodeURIComponent(value))
    for (const needle of new Set([...new Set(forms)].flatMap(base64Cores))) this.#index(needle, 'base64')
  }

  find(text: string, words?: WordPlaces): Span[] {
    const mayBeThere = words ?? (() => true)
    const spans: Span[] = []
    for (const value of this.#tiny) {
      for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
        const end = at + value.length
        if (isQuoted(text, at, end) && mayBeThere(text, at, end)) spans.push([at, end])
      }
    }
    if (this.#byPrefix.size === 0) return spans

    let runEnd = 0
    for (let at = 0; at + PREFIX <= text.length; at++) {
      const key = prefixKey(text, at)
      if (!this.#hasPrefix[key]) continue
      for (const [needle, rule] of this.#byPrefix.get(key) ?? []) {
        if (!text.startsWith(needle, at)) continue
        const end = at + needle.length
        if (rule === 'base64') {
          if (end <= runEnd) continue
          const run = base64Run(text, at, end)
          runEnd = run[1]
          spans.push(run)
        } else if (
          rule === 'anywhere' ||
          (!words && isDrawnNumber(needle)) ||
          (standsAlone(text, at, end) && mayBeThere(text, at, end))
        )
          spans.push([at, end])
      }
    }
    return spans
  }

  #index(needle: string, rule: Strictness): void {
    const key = prefixKey(needle, 0)
    this.#hasPrefix[key] = 1
    const bucket = this.#byPrefix.get(key)
    if (bucket) bucket.push([needle, rule])
    else this.#byPrefix.set(key, [[needle, rule]])
  }
}

function ruleFor(value: string, declared: boolean): Strictness {
  if (value.length < PREFIX) return 'quoted'
  const ordinary = value.length < 6 || /^(?:[A-Z]?[a-z]{1,9}|\d{1,8})$/.test(value)
  return ordinary && !declared ? 'alone' : 'anywhere'
}

/** A one-time code. Outside a program it is met by chance too seldom to matter, and a page's text runs it into its neighbours. */
function isDrawnNumber(value: string): boolean {
  return /^\d{6,}$/.test(value) && new Set(value).size > 2 && !'01234567890 9876543210'.includes(value)
}

function prefixKey(text: string, at: number): number {
  let hash = 0
  for (let i = 0; i < PREFIX; i++) hash = Math.imul(hash ^ text.charCodeAt(at + i), 0x9e3779b1)
  return hash >>> (32 - TABLE_BITS)
}

/** The characters that `value` alone decides, at each of the three places it can have in a group, in both alphabets. */
function base64Cores(value: string): string[] {
  const bytes = Buffer.from(value)
  const cores = [0, 1, 2].flatMap((offset) => {
    const padded = Buffer.concat([Buffer.alloc(offset), bytes])
    const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((padded.length * 4) / 3)]
    return [padded.toString('base64').slice(start, end), padded.toString('base64url').slice(start, end)]
  })
  const whole = bytes.toString('base64')
  return [...cores, whole].filter((core) => core.length >= MIN_BASE64)
}

/** The neighbouring characters hold bits of the secret, so the whole run goes. */
function base64Run(text: string, start: number, end: number): Span {
  while (BASE64_CHARACTER.test(text.charAt(start - 1))) start--
  while (BASE64_CHARACTER.test(text.charAt(end))) end++
  for (let padding = 0; padding < 2 && text[end] === '='; padding++) end++
  return [start, end]
}

/** Not part of a longer word, number, file name or path. */
function standsAlone(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 2), start)
  return (
    !/(?:[\p{L}\d_/]|[\p{L}\d][.-])$/u.test(before) && !/^(?:[\p{L}\d_/]|[.-][\p{L}\d])/u.test(text.slice(end, end + 2))
  )
}
