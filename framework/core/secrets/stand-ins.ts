import { createHash } from 'node:crypto'
import { isUuid, MIN_RANDOM } from '../../shared/random-strings.ts'
import { plainestReading } from './decodings.ts'

const [DIGITS, SMALL, CAPITALS] = ['0123456789', 'abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
const RUN = new RegExp(`[\\w+/=-]{${MIN_RANDOM},}`, 'g')

/**
 * A string of the same length and alphabet, so that it passes the page's checks and leaves a binary frame's offsets
 * right. It is drawn from `seed`, and so tells nothing of `value` and is the same in the next recording.
 */
export function standInFor(value: string, seed: string): string {
  if (/^0x[\da-f]+$/i.test(value)) return `0x${standInFor(value.slice(2), seed)}`
  const bytes = createHash('shake256', { outputLength: value.length }).update(seed).digest()
  const letters = [/[a-z]/.test(value) ? SMALL : '', /[A-Z]/.test(value) ? CAPITALS : '']
  const isHex = /^[\da-f-]+$/i.test(value)
  const alphabet = DIGITS + letters.map((all) => (isHex ? all.slice(0, 6) : all)).join('')
  // It begins with a letter, since it may be a name in a script or a selector.
  const choicesAt = (at: number): string => (at === 0 && alphabet.slice(DIGITS.length)) || alphabet
  const drawn = value.replace(/[A-Za-z\d]/g, (_char, at: number) => choicesAt(at)[bytes[at]! % choicesAt(at).length]!)
  // Two digits say which kind of UUID it is.
  return isUuid(value) ? `${drawn.slice(0, 14)}${value[14]}${drawn.slice(15, 19)}8${drawn.slice(20)}` : drawn
}

/** Finds random strings in texts, also inside longer ones and under URL, JSON and HTML escapes. */
export class StringFinder {
  readonly #byStart = new Map<string, string[]>()

  constructor(values: Iterable<string>) {
    for (const value of [...values].sort((a, b) => b.length - a.length)) {
      const start = value.slice(0, MIN_RANDOM)
      if (!this.#byStart.get(start)?.push(value)) this.#byStart.set(start, [value])
    }
  }

  /** Takes `text` as it is, with no escape undone. */
  *find(text: string): Generator<{ value: string; index: number }> {
    if (this.#byStart.size === 0) return
    for (const { 0: run, index } of text.matchAll(RUN)) {
      for (let at = 0; at + MIN_RANDOM <= run.length; at++) {
        const value = this.#byStart.get(run.slice(at, at + MIN_RANDOM))?.find((it) => run.startsWith(it, at))
        if (value === undefined) continue
        yield { value, index: index + at }
        at += value.length - 1
      }
    }
  }
}

/** Puts each stand-in in the place of its value. Escapes stay as they are. */
export function replacerOf(standIns: ReadonlyMap<string, string>): (text: string) => string {
  const finder = new StringFinder(standIns.keys())
  return (text) => {
    if (text.length < MIN_RANDOM || standIns.size === 0) return text
    const reading = plainestReading(text)
    let [result, done] = ['', 0]
    for (const { value, index } of finder.find(reading.text)) {
      for (const { 0: part, index: at } of standIns.get(value)!.matchAll(/[A-Za-z\d]+/g)) {
        const [start, end] = reading.toOriginal([index + at, index + at + part.length])
        result += text.slice(done, start) + part
        done = end
      }
    }
    return result + text.slice(done)
  }
}
