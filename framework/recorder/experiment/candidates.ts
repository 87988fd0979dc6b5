/** Orders the texts that a step has made appear, by how likely each is to be its result. */
import { REDACTED } from '../../core/secrets/redactor.ts'
import { escapeRegex } from '../../shared/escape-regex.ts'
import type { ShownText } from '../../shared/protocol/inspections.ts'
import { randomStringsIn } from '../../shared/random-strings.ts'
import { splitVolatile } from '../../shared/tree/volatile.ts'
import { isBusyText } from '../steps/effects.ts'
import { textOfId } from '../steps/recorded-texts.ts'

export const RANK = {
  echo: 100,
  answer: 90,
  oldEcho: 88,
  choice: 85,
  notice: 80,
  heading: 55,
  change: 50,
  control: 42,
  counter: 25,
  other: 20,
}
/** With more new texts than this, it is a new view, most of which has nothing to do with the step. */
const NEW_VIEW = 14
/** Several words of this length are in no text by chance. */
const PHRASE = 12
const TIME_AT_EDGE = /^(?:now|today|yesterday)\b|\b(?:now|today|yesterday)$/i
const ID_FIELD = /"(?:id|pk|no|number|\w*(?:_id|Id|ID|_number|Number))"\s*:\s*"?(\d+)/g

export interface Evidence {
  /** What the steps have entered since the write before this step's, and what they entered earlier. */
  fresh: string[]
  earlier: string[]
  /** The names of what was clicked on the way to this step's write, such as an option of a menu. */
  chosen: string[]
  /** The data that came in answer to the step. */
  answers: string[]
  /** Where the step has led, and what it has asked for. */
  urls: string[]
  /** What showed before the step. */
  before: string[]
  /** The texts of the pages before this one. */
  elsewhere: Set<string>
}

export interface Ranked extends ShownText {
  text: string
  /** A pattern, if part of it will differ. */
  expected: string | RegExp
  rank: number
  /** The part of it that came in an answer. */
  value?: string
}

/** `text` where it is not part of a longer word or number, also after an escape such as `\n`. A phrase may be anywhere. */
export function alone(text: string, flags = ''): RegExp {
  if (text.length >= PHRASE && text.includes(' ')) return new RegExp(escapeRegex(text), `u${flags}`)
  return new RegExp(String.raw`(?<=^|[^\p{L}\p{N}]|\\n)${escapeRegex(text)}(?![\p{L}\p{N}])`, `u${flags}`)
}

/** A number is a result, and is asserted exactly, unless it names a record: the next one will have another. */
function expectedFor(text: string, keep: string[], ids: Set<string>): string | RegExp | undefined {
  const isTyped = (part: string): boolean => keep.some((typed) => typed.includes(part))
  if (text.includes(REDACTED) || randomStringsIn(text).some(({ value }) => !isTyped(value))) return undefined
  if (TIME_AT_EDGE.test(text) && !isTyped(text)) return undefined
  const pieces = splitVolatile(text, { keep }).map((piece, i, all) => {
    const isNumber = /^\d{1,6}$/.test(piece.text)
    const isId = (all[i - 1]?.text ?? '').endsWith('#') || (ids.has(piece.text) && piece.text !== text)
    return isNumber && !isId ? { text: piece.text } : piece
  })
  // A date that is not known as one, as in another language, would fail on another day.
  const year = alone(String(new Date().getFullYear()))
  const hasYear = pieces.some(({ text: part, pattern }) => !pattern && year.test(part))
  if (hasYear && !keep.some((typed) => year.test(typed))) return undefined
  if (pieces.every(({ pattern }) => !pattern)) return text
  if (!pieces.some(({ text: part, pattern }) => !pattern && /\p{L}{3}/u.test(part))) return undefined
  return new RegExp(pieces.map(({ text: part, pattern }) => pattern ?? escapeRegex(part)).join(''))
}

/** It is words, which will be the same in the next run, and does not say that the page is still at work. */
export function isPlainText(text: string): boolean {
  return /\p{L}{3}/u.test(text) && !isBusyText(text) && expectedFor(text, [], new Set()) === text
}

/** With white space as a page shows it, also where JSON has escaped it. */
export function asOneText(answers: string[]): string {
  return answers.join('\n').replace(/(?:\\[nrt]|\s)+/g, ' ')
}

export function isValueIn(answers: string, text: string): boolean {
  return new RegExp(`(?:^|[":,[]) ?${escapeRegex(text)} ?(?:$|[",}\\]])`).test(answers)
}

export function rank(texts: ShownText[], evidence: Evidence): Ranked[] {
  const { fresh, earlier, chosen, urls, before, elsewhere } = evidence
  const answers = asOneText(evidence.answers)
  const ids = new Set([
    ...[...answers.matchAll(ID_FIELD)].map(([, id]) => id!),
    ...urls.flatMap((url) => url.replace(/^\w+:\/\/[^/]+/, '').split(/[/?&=#]/)),
  ])
  const wording = (text: string): string => text.replace(/\d+/g, '0')
  const worded = new Set(before.map(wording))
  const isView = texts.length > NEW_VIEW

  const ranked = texts.flatMap((shown): Ranked[] => {
    const { kind } = shown
    const text = textOfId(shown.id)
    const expected = isBusyText(text) ? undefined : expectedFor(text, [...fresh, ...earlier], ids)
    if (expected === undefined) return []
    const echoed = (typed: string[]): string | undefined => typed.find((it) => it.length > 2 && alone(it).test(text))
    const numbers = typeof expected === 'string' ? (text.match(/\d+(?:\.\d+)?/g) ?? []) : []
    // One digit among signs, as in `[1]`, is found in any answer.
    const answered = [text, ...numbers.filter((it) => it.length > 1 || /\p{L}/u.test(text))].find((it) =>
      isValueIn(answers, it),
    )
    const echo = echoed(fresh) ?? echoed(earlier)
    const isCounter = numbers.length > 0 && worded.has(wording(text))

    let score = RANK.other
    if (echo) score = (fresh.includes(echo) ? RANK.echo : RANK.oldEcho) - Math.min(text.length - echo.length, 5)
    else if (kind === 'frame' || (isView && elsewhere.has(text))) return []
    else if (answered) score = RANK.answer - (answered === text ? 0 : 5) - (isView ? 45 : 0)
    else if (chosen.includes(text) && !kind) score = RANK.choice
    else if (kind === 'notice') score = RANK.notice
    else if (isCounter) score = RANK.counter
    else if (kind === 'heading') score = RANK.heading
    else if (!isView) score = kind === 'control' ? RANK.control : RANK.change
    const bonus = echo
      ? { heading: 6, notice: 6, control: -12, frame: -25, field: -3, editor: 0, none: 0 }[kind ?? 'none']
      : 0
    const malus = (typeof expected === 'string' ? 0 : 4) + (shown.whole ? 0 : 2) + (text.length > 60 ? 3 : 0)
    return [{ ...shown, text, expected, rank: score + bonus - malus, value: echo ?? answered }]
  })
  return ranked.sort((a, b) => b.rank - a.rank)
}
