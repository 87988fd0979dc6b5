import { escapeRegex } from '../../../shared/escape-regex.ts'
import { areDrawnAlike, type Clocks, isSameMoment, timeIn } from '../match/made-up.ts'
import { isAsset, type Recorded } from './archive.ts'
import { hasTokens, reissueTokens } from './stand-in-token.ts'

/** A recorded word, and the one that stands for it in this run. */
export type Pairs = Map<string, string>

/** Shorter ones would be found by chance. */
const MIN_RENAMED = 4

/**
 * The ids and times that the page made up while it was recorded, each with the one that it has made up this time. They
 * are learnt from its requests, and put into the answers.
 */
export class Renaming {
  readonly #pairs: Pairs = new Map()
  readonly #thenOf = new Map<string, string>()
  readonly #firstNamed = new Map<string, number>()
  #pattern: RegExp | undefined

  constructor(
    private readonly entries: Recorded[],
    private readonly played: ReadonlySet<Recorded>,
    /** What else a page may have a word from: the spec, and the storage. */
    private readonly given: string,
    /** Without them, any time may stand for any other. */
    private readonly clocks: Clocks | undefined,
  ) {}

  /**
   * Whether `now` may stand for `then` in what was sent at `time`. If so, the pair is added to `pairs`. A request that
   * `repeats` one that has had its answer may have ids of its own.
   */
  accepts(then: string, now: string, name: string, { time, repeats, pairs }: Attempt): boolean {
    const [before, after] = [timeIn(then), timeIn(now)]
    if (before !== undefined && after !== undefined) {
      const isReading = this.clocks
        ? isSameMoment(before, after, this.clocks)
        : !/^[\d-]{10}$/.test(then) || !then.includes('-')
      if (!isReading || this.given.includes(then)) return false
      // Two readings may have been equal then, and need not be now.
      if (!pairs.has(then) && then.length >= 13) pairs.set(then, now)
      return true
    }
    const known = pairs.get(then) ?? this.#pairs.get(then)
    if (known === now) return true
    const isTaken = this.#thenOf.has(now) || [...pairs.values()].includes(now)
    if (isTaken || pairs.has(then) || (known !== undefined && !repeats)) return false
    if (!areDrawnAlike(then, now, name)) return false
    if (then.length < MIN_RENAMED || /^\d{1,6}$/.test(then)) return true
    if (known === undefined && (this.#isGiven(then, time) || this.#isGiven(now, Infinity))) return false
    pairs.set(then, now)
    return true
  }

  learn(pairs: Pairs): void {
    for (const [then, now] of pairs) {
      // A time that is an id stays what it first became.
      if (this.#pairs.has(then) && timeIn(then) !== undefined) continue
      this.#pairs.set(then, now)
      this.#thenOf.set(now, then)
      this.#pattern = undefined
    }
  }

  /** Bytes that are not text keep their length, since they may hold offsets. */
  apply<T extends string | Buffer>(data: T, isText: boolean = typeof data === 'string', own?: Pairs): T {
    const renamed = this.#rename(data, isText, own)
    if (!isText || !this.clocks || !hasTokens(renamed)) return renamed
    const now = Date.now() - this.clocks.machineShift + this.clocks.pageShift
    const text = reissueTokens(renamed.toString(), now, (claims) => this.#rename(claims, true, own))
    return (typeof data === 'string' ? text : Buffer.from(text)) as T
  }

  #rename<T extends string | Buffer>(data: T, isText: boolean, own?: Pairs): T {
    if (this.#pairs.size === 0) return data
    const words = (): string[] => [...this.#pairs.keys()].sort((a, b) => b.length - a.length).map(escapeRegex)
    this.#pattern ??= new RegExp(words().join('|'), 'g')
    const text = typeof data === 'string' ? data : data.toString('latin1')
    const renamed = text.replace(this.#pattern, (then, at: number) => {
      const now = own?.get(then) ?? this.#pairs.get(then)!
      const isPartOfWord = then.length < 8 && /[a-z\d]/i.test(text.charAt(at - 1) + text.charAt(at + then.length))
      return isPartOfWord || (!isText && now.length !== then.length) ? then : now
    })
    return (typeof data === 'string' ? renamed : Buffer.from(renamed, 'latin1')) as T
  }

  /** Whether the page had the word from the site or the spec by that time, and so did not make it up. */
  #isGiven(word: string, time: number): boolean {
    if (!this.#firstNamed.has(word)) this.#firstNamed.set(word, this.#whenNamed(word))
    const inDocument = (entry: Recorded): boolean => entry.type === 'document' && names(entry, word)
    // A document that comes from a live site has words of its own in the places of the recorded ones.
    return this.#firstNamed.get(word)! < time || [...this.played].some((it) => it.time < time && inDocument(it))
  }

  #whenNamed(word: string): number {
    if (this.given.toLowerCase().includes(word.toLowerCase())) return -Infinity
    let first = Infinity
    for (const entry of this.entries) {
      if (entry.type !== 'document' && entry.time < first && names(entry, word))
        first = isAsset(entry) && entry.response.includes(word) ? -Infinity : entry.time
      for (const { sent, time, data } of entry.items ?? [])
        if (!sent && time < first && data.includes(word)) first = time
    }
    return first
  }
}

/** The comparison of one request or frame with one that was recorded. */
export interface Attempt {
  time: number
  repeats: boolean
  pairs: Pairs
}

function names({ type, response, headers }: Recorded, word: string): boolean {
  if (/^(?:image|font|media)$/.test(type)) return false
  return response.includes(word) || headers.some(([, value]) => value.includes(word))
}
