/** Finds the parts of a text that will read otherwise in the next run: dates, times, ids and counters. */
import { escapeRegex } from '../escape-regex.ts'

const MONTH = String.raw`(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?`
const WEEKDAY = String.raw`(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?,? )?`
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th|\.)?`
const UNIT = '(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|weeks?|months?|years?)'

/** What to find, and the pattern that stands for it. Without one, the text stays: a wrong price is a fault to catch. */
const KINDS: [find: string, pattern: string | undefined][] = [
  [String.raw`\b[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\b`, String.raw`[\w-]+`],
  [String.raw`\b\d{4}-\d\d-\d\dT\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?`, String.raw`\S+`],
  [String.raw`(?<!\d)\d{4}-\d\d-\d\d(?!\d)`, String.raw`\d+-\d+-\d+`],
  [String.raw`\b\d{1,4}[/.]\d{1,2}[/.]\d{2,4}\b`, String.raw`[\d./]+`],
  [String.raw`(?:\b|(?<=\d)(?=[A-Z]))${WEEKDAY}(?:${MONTH} ${DAY}|${DAY} ${MONTH})(?:,? \d{4})?(?!\w)`, '.+'],
  [String.raw`\b${MONTH},? (?:19|20)\d\d\b`, String.raw`\S+ \d+`],
  [String.raw`\b\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]\b)`, String.raw`[\d:.]+ ?\w+`],
  [String.raw`\b\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?\b`, String.raw`[\d:.]+`],
  [String.raw`\b(?:(?:\d+ ?|an? |a few )${UNIT} ago|[Jj]ust now)\b`, '.+'],
  [String.raw`\b\d+(?:\.\d+)? ?(?:ms|s|seconds)\b`, String.raw`[\d.]+ ?\w+`],
  [String.raw`\p{Sc} ?\d+(?:[.,]\d+)*|\b\d+(?:[.,]\d+)* ?(?:\p{Sc}|%)|\b\d+(?:[.,]\d+)+\b`, undefined],
  [String.raw`(?<=\b[A-Z]{2,5}[-_])(?=[A-Z\d]*[A-Z])(?=[A-Z\d]*\d)[A-Z\d]{4,}\b`, String.raw`\w+`],
  [String.raw`\b(?=\w*[A-Za-z])(?=\w*\d[A-Za-z]|\w*\d{4})\w{6,}\b`, String.raw`\w+`],
  [String.raw`\b\d+\b`, String.raw`\d+`],
]
const ANY_KIND = new RegExp(KINDS.map(([find]) => `(${find})`).join('|'), 'gu')

export interface VolatileOptions {
  /** Texts that are the same in every run, such as what the test types. */
  keep?: readonly string[]
  /** Leave a short number alone unless it is in brackets or after `#`: in a name it more often tells things apart. */
  keepShortNumbers?: boolean
}

export type Piece = { text: string; pattern?: string }

function keptRanges(text: string, keep: readonly string[]): [number, number][] {
  return keep.flatMap((kept) => {
    const at = kept ? text.indexOf(kept) : -1
    return at < 0 ? [] : [[at, at + kept.length] as [number, number]]
  })
}

/** The text in pieces. Each that changes from run to run has the `pattern` that stands for it. */
export function splitVolatile(text: string, { keep = [], keepShortNumbers }: VolatileOptions = {}): Piece[] {
  if (!/\d|ago|now/.test(text)) return [{ text }]
  const kept = keptRanges(text, keep)
  const pieces: Piece[] = []
  let done = 0
  for (const match of text.matchAll(ANY_KIND)) {
    const [start, end] = [match.index, match.index + match[0].length]
    const pattern = KINDS[match.slice(1).findIndex((group) => group !== undefined)]![1]
    const isShort = /^\d{1,3}$/.test(match[0]) && !/[(#[]/.test(text[start - 1] ?? '')
    if (!pattern || (keepShortNumbers && isShort) || kept.some(([from, to]) => from <= start && end <= to)) continue
    if (start > done) pieces.push({ text: text.slice(done, start) })
    pieces.push({ text: match[0], pattern })
    done = end
  }
  if (done < text.length) pieces.push({ text: text.slice(done) })
  return pieces
}

/** The text itself if all of it is stable, or else a regular expression for it and its like. */
export function generalise(text: string, options?: VolatileOptions): string | { regex: string } {
  const pieces = splitVolatile(text, options)
  if (pieces.every((piece) => !piece.pattern)) return text
  const sources = pieces.map((piece, i) => {
    if (piece.pattern) return piece.pattern
    const source = escapeRegex(piece.text)
    // "1 item" and "2 items" are the one message.
    const counted = pieces[i - 1]?.pattern === String.raw`\d+` && /^\d{1,3}$/.test(pieces[i - 1]!.text)
    const isOne = pieces[i - 1]?.text === '1'
    return counted ? source.replace(isOne ? /^( [a-z]{3,}(?<!ed))\b/ : /^( [a-z]{3,})s\b/, '$1s?') : source
  })
  return { regex: sources.join('') }
}
