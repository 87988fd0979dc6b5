/** Tells strings that a machine drew from those that a person chose. By itself that makes nothing a secret. */

export const MIN_RANDOM = 16

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i
const HEX = /(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{16}/i
/** What words and numbers seldom have: a letter beside a digit, a capital after a small letter, three consonants. */
const ODD =
  /(?=[a-zA-Z]\d|\d[a-zA-Z]|[a-z][A-Z](?![a-z]{2})|[A-Z]{2}[a-z][^a-z]|[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{3})/g
/** These are odd by that measure, and still say something. */
const TELLING =
  /\d{4}-?\d\d-?\d\dT[\d:]{4,}(?:\.\d+)?Z?|\d+x\d+|https?|html|ght|[nrt]ch|[nr]?st[rs]|[cmn]t[hs]|[nr]ds|sc[hr]|thr|mpl|x86|sha\d+|utf-?8|base64|oauth2|[il]1[08]n/gi
const ODD_SHARE = 0.2
const UNSPOKEN = /[^aeiouy]{5}|q(?!u)|[jvxz][^aeiouytp]|[^aeiouybdn]j/i
const WORD = /[A-Z]?[a-z]+|[A-Z]{2,5}(?![a-z])|\d{1,2}$/g

/** A name in a program, such as `strictNullChecks`. One of its words may be an abbreviation. */
function isCamelCase(text: string): boolean {
  const words = text.match(WORD) ?? []
  const spoken = words.filter(
    (word) => /^[A-Z]?[a-z]{2,15}$/.test(word) && /[aeiouy]/i.test(word) && !UNSPOKEN.test(word),
  )
  return words.join('') === text && spoken.length >= 2 && spoken.join('').length >= text.length - 5
}

export function isUuid(text: string): boolean {
  return text.length === 36 && UUID.test(text)
}

/** Such as hex, a UUID or base64. A date, an order number and words, however they are joined, are not. */
export function looksRandom(text: string, minLength: number = MIN_RANDOM): boolean {
  if (text.length < minLength || !/^[\w+/=.~|:$*!-]+$/.test(text)) return false
  if (UUID.test(text) || HEX.test(text)) return true
  if (isCamelCase(text.replace(/=+$/, ''))) return false
  // In a long string, one drawn part is enough: `projects/checkout/keys/Qm7xK29fLp0aZr5T`.
  const parts = [text, ...text.split(/[\W_]/).filter((part) => part.length >= MIN_RANDOM)]
  return parts.some(
    (part) => (part.replace(TELLING, '-').match(ODD)?.length ?? 0) >= Math.max(3, ODD_SHARE * part.length),
  )
}

export interface RandomString {
  value: string
  index: number
}

const RUN = /[\w+/-]{16,}={0,2}/g
/** Words before or after the drawn part, as in `row-…` or `cus_…`. */
const AFFIXES = /^((?:[A-Za-z][a-z]*[_-]+|[_-]+)*)(.*?)(?:[_-][a-z]{3,}|[_-])*$/

function isBase64(run: string): boolean {
  const parts = run.replace(/=+$/, '').split(/[+/]/)
  const isWord = (part: string): boolean => /^(?:(?=.*[aeiou])[a-z]{4,}\d?|[A-Z][a-z]{4,}|api|v\d)$/.test(part)
  const words = parts.filter(isWord).length
  if (/[_-]/.test(run) || !/[a-z]/.test(run) || !/[A-Z]/.test(run)) return false
  return run.endsWith('=') ? words < 2 : words === 0 && (run.includes('+') || !run.startsWith('/'))
}

/** The random strings in a text: a segment of a path, or base64 with its slashes. With `bare`, less any prefix. */
export function randomStringsIn(text: string, { bare = false } = {}): RandomString[] {
  const found: RandomString[] = []
  for (const { 0: run, index: start } of text.matchAll(RUN)) {
    const followsHost = /\w[.:]$/.test(text.slice(Math.max(0, start - 2), start)) && /^(?:[a-z]+|\d+)\//.test(run)
    const parts = isBase64(run) && !followsHost ? [{ 0: run, index: 0 }] : run.matchAll(/[\w-]{16,}/g)
    for (const { 0: whole, index } of parts) {
      if (!looksRandom(whole)) continue
      const uuid = bare ? UUID.exec(whole) : null
      const [, prefix = '', core = ''] = (bare && !uuid && whole.length < 200 && AFFIXES.exec(whole)) || []
      if (uuid && whole.length < 72) found.push({ value: uuid[0], index: start + index + uuid.index })
      else if (core.length >= MIN_RANDOM) found.push({ value: core, index: start + index + prefix.length })
      else found.push({ value: whole, index: start + index })
    }
  }
  return found
}
