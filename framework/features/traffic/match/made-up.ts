/** Which two words may be the same thing in two runs of a page: a reading of the clock, or a random id. */
import { looksRandom } from '../../../shared/random-strings.ts'

const [MINUTE, DAY] = [60_000, 86_400_000]
/** A person's recording takes longer than its replay. An hour would hide a wrong time zone. */
const DRIFT_MS = 30 * MINUTE

const ID_NAME = /^(?:id|key|uid|nonce|(?:client|request|idempotency|correlation|trace|temp|local)\w*(?:id|key))$/i
const CACHE_BUSTER = /^(?:_|t|ts|cb|nonce|rnd|rand|random|timestamp|nocache|cachebust(?:er)?)$/i

/** Milliseconds since the epoch, if `word` is a date, or a time in seconds or finer, or is written as 20240131235959. */
export function timeIn(word: string): number | undefined {
  if (/^[12]\d{9}(?:\.\d+)?$/.test(word)) return Number(word) * 1000
  if (/^[12]\d{12}(?:\.\d+)?$/.test(word)) return Number(word)
  if (/^1\d{15}(?:\d{3})?$/.test(word)) return Number(word.slice(0, 13))
  const iso = word.replace(/^(20\d\d)(\d\d)(\d\d)T?(\d\d)(\d\d)(\d\d)(\d{3})?Z?$/, '$1-$2-$3T$4:$5:$6.0Z')
  const exact = /^\d{17}$/.test(word) ? iso.replace('.0Z', `.${word.slice(14)}Z`) : iso
  return (/^\d{4}-\d\d-\d\d(?:[T ][\d:.]+(?:Z|[+-][\d:]+)?)?$/.test(exact) && Date.parse(exact)) || undefined
}

/** How the clocks of a replay stand to those of its recording. */
export interface Clocks {
  /** When the recording began. */
  recorded: number
  /** How far the page's clock is ahead of that. */
  pageShift: number
  /** How far the machine's is, which a spec reads. */
  machineShift: number
}

/** Whether two times were read from the clock at the same point. A time that somebody chose has to be equal. */
export function isSameMoment(then: number, now: number, { recorded, pageShift, machineShift }: Clocks): boolean {
  const isShiftedBy = (shift: number, slack = DRIFT_MS): boolean => Math.abs(now - then - shift) <= slack
  if (then % MINUTE !== 0 || now % MINUTE !== 0) return [0, pageShift, machineShift].some((it) => isShiftedBy(it))
  if (Math.abs(pageShift) >= DAY) return isShiftedBy(pageShift, DAY)
  return Math.abs(then - recorded) <= DRIFT_MS && isShiftedBy(pageShift)
}

/** Whether two different words look like two draws of one id. `name` is that of their field, or empty for a bare value. */
export function areDrawnAlike(then: string, now: string, name: string): boolean {
  const both = (pattern: RegExp): boolean => pattern.test(then) && pattern.test(now)
  if (both(/^0\.\d{8,}$/)) return true
  if (name === '_rsc' || (CACHE_BUSTER.test(name) && both(/^[\d.]+$/))) return true
  if (both(/^\d+$/)) return (name === '' || ID_NAME.test(name)) && both(/.{7}/)

  const [a, b] = [then.toLowerCase(), now.toLowerCase()]
  const isMangled = a.includes(b) || b.includes(a) || /undefined|null|object/.test(b)
  const isCounted = a.replace(/\d+/g, '#') === b.replace(/\d+/g, '#') && /^(?:\D*\d+|\d+\D*)$/.test(a)
  if (isMangled || isCounted || Math.abs(a.length - b.length) > 3 || !both(/^[\w+/=-]{4,128}$/)) return false
  // Six hex digits are a colour.
  const shortest = ID_NAME.test(name) || CACHE_BUSTER.test(name) ? 4 : both(/^[\da-f]+$/i) ? 7 : 6
  const looksDrawn = (word: string): boolean => /\d[a-z]|[a-z]\d/i.test(word) || looksRandom(word, 0)
  return Math.min(a.length, b.length) >= shortest && (looksDrawn(then) || looksDrawn(now))
}

/** The two words less what they begin with alike, as `row-` or the `tea` of `tea1700000000`. */
export function withoutCommonPrefix(then: string, now: string): [string, string] {
  const prefix = /^(?:[a-z][a-z\d]*?[_-]+(?=\w))*(?:[a-z]+(?=\d{10,}$))?/i.exec(then)?.[0] ?? ''
  const parts = prefix.split(/(?<=[_-])/)
  while (!now.startsWith(parts.join(''))) parts.pop()
  const { length } = parts.join('')
  return [then.slice(length), now.slice(length)]
}
