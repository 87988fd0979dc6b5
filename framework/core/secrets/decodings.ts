import type { Span } from './spans.ts'

/** A text as it reads once some escapes are undone, and the way back to the original. */
export interface Decoding {
  text: string
  toOriginal(span: Span): Span
}

interface Escaping {
  pattern: RegExp
  decode(escape: string): string
}

const CONTROLS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' }
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0' }

const ESCAPINGS: Escaping[] = [
  {
    // One UTF-8 character at a time, so that each has a place of its own in the original.
    pattern: /%[0-7][\da-f]|%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}/gi,
    decode: (escape) => Buffer.from(escape.replaceAll('%', ''), 'hex').toString(),
  },
  {
    pattern: /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|["'`\\/bfnrt])/g,
    decode: (escape) =>
      escape.length > 2
        ? String.fromCharCode(parseInt(escape.slice(2), 16))
        : (CONTROLS[escape.slice(1)] ?? escape.slice(1)),
  },
  {
    pattern: /&(?:#\d{1,6}|#x[\da-fA-F]{1,5}|amp|lt|gt|quot|apos|nbsp);/g,
    decode: (escape) =>
      ENTITIES[escape.slice(1, -1)] ?? String.fromCodePoint(Number(escape.slice(2, -1).replace('x', '0x'))),
  },
]

/** JSON in a query parameter of a URL that is itself a parameter is three deep. */
const DEPTH = 3
/** A bundle has every kind of escape, and so some twenty readings, each of which takes a while to search. */
export const LARGE: number = 256 * 1024

/**
 * `text` itself, then each different reading of it with URL, JSON and HTML escapes undone, in any order. Of a large
 * text, each kind alone and all together.
 */
export function decodingsOf(text: string): Decoding[] {
  const all: Decoding[] = [{ text, toOriginal: (span) => span }]
  for (let depth = 0, done = 0; depth < (text.length > LARGE ? 1 : DEPTH); depth++) {
    const layer = all.slice(done)
    done = all.length
    for (const inner of layer.flatMap((outer) => ESCAPINGS.map((escaping) => unescape(outer, escaping))))
      if (inner && !all.some((known) => known.text === inner.text)) all.push(inner)
  }
  const plainest = text.length > LARGE && all.length > 1 ? plainestReading(text) : undefined
  if (plainest && !all.some((known) => known.text === plainest.text)) all.push(plainest)
  return all
}

/** `text` with all of its escapes undone. */
export function plainestReading(text: string): Decoding {
  let reading: Decoding = { text, toOriginal: (span) => span }
  for (let depth = 0; depth < DEPTH; depth++)
    for (const escaping of ESCAPINGS) reading = unescape(reading, escaping) ?? reading
  return reading
}

function unescape(outer: Decoding, { pattern, decode }: Escaping): Decoding | undefined {
  // After the escape that ends at `ends[i]` of the result, the outer text is `shifts[i]` characters ahead.
  const ends: number[] = []
  const shifts: number[] = []
  let shift = 0
  const text = outer.text.replace(pattern, (escape: string, index: number) => {
    const decoded = decode(escape)
    ends.push(index - shift + decoded.length)
    shifts.push((shift += escape.length - decoded.length))
    return decoded
  })
  if (ends.length === 0) return undefined

  const toOuter = (index: number): number => {
    let [low, high] = [0, ends.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((ends[middle] ?? 0) <= index) low = middle + 1
      else high = middle
    }
    return index + (shifts[low - 1] ?? 0)
  }
  return { text, toOriginal: ([start, end]) => outer.toOriginal([toOuter(start), toOuter(end)]) }
}
