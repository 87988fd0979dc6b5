import { isUtf8 } from 'node:buffer'
import { Signal } from '../../../shared/signal.ts'
import type { Answer } from '../answers/answer.ts'
import type { Exchange } from '../capture/exchange.ts'
import { groupFields, mediaType } from '../content/content.ts'
import { operationsOf } from '../content/graphql.ts'
import type { Clocks } from '../match/made-up.ts'
import { printable, likeness } from '../match/nearest.ts'
import { isLoopback } from '../match/volatile.ts'
import { isAsset, type Recorded } from './archive.ts'
import { closest, describeMismatches } from './closest.ts'
import { type Accepts, isMatch, type Mismatch, mismatches } from './compare.ts'
import { type Attempt, type Pairs, Renaming } from './renaming.ts'
import { type MissedFrame, StreamReplay } from './stream-replay.ts'

type Asked = Pick<Exchange, 'method' | 'url' | 'body' | 'type' | 'query' | 'requestBody'> &
  Partial<Pick<Exchange, 'headers'>>

/** Tells the entries that may answer from those that another of the test's users has asked for. */
export type IsOwn = (entry: Recorded) => boolean

export interface Missing {
  /** Why, in a few words. */
  missing: string
  /** The recorded request that comes closest, and how it differs. */
  nearest: string[]
}

/** What a test's own archive knows beyond a HAR. */
export interface ReplaySettings {
  clocks?: Clocks
  /** The texts, such as the spec, whose words no page has made up. */
  given?: string
  /** A call that the archive has only for another host is answered all the same. */
  anyHost?: boolean
  /** Without it, a frame that the archive lacks counts as the next that it has. */
  onMissedFrame?: (frame: MissedFrame) => void
}

/** Answers requests from an archive, in the order in which the site answered them. */
export class Replay {
  /** The entries that have been asked for. */
  readonly played = new Set<Recorded>()
  /** Notified after each answer. */
  readonly progress = new Signal()
  readonly renaming: Renaming
  readonly #writes: Recorded[]
  readonly #passedOver = new Set<Recorded>()
  /** When the latest write that has been replayed was made. */
  #clock = -Infinity

  constructor(
    private readonly entries: Recorded[],
    readonly settings: ReplaySettings = {},
  ) {
    this.#writes = entries.filter(({ writes, status }) => writes && status > 0)
    this.renaming = new Renaming(entries, this.played, settings.given ?? '', settings.clocks)
  }

  answer(request: Asked): Answer | 'failed' | Missing {
    const entry = this.find(request)
    return 'missing' in entry ? entry : this.play(entry, request)
  }

  /** The entry whose turn it is to answer the request. Nothing changes before it is played. */
  find(request: Asked, isOwn: IsOwn = () => true): Recorded | Missing {
    const url = new URL(request.url)
    const { length } = url.pathname.split('/')
    const possible = this.entries.filter(
      (it) => isOwn(it) && it.method === request.method.toUpperCase() && it.url.pathname.split('/').length === length,
    )
    const fitting = (entries: Recorded[], loosely: boolean): Recorded[] =>
      entries.filter((it) => isMatch(this.#mismatches(it, request, url, loosely ? this.#attempt(it) : undefined)))
    const exact = fitting(possible, false)
    const found = exact.length > 0 ? exact : fitting(possible, true)
    const here = acceptable(
      preferring(found, (entry) => entry.url.host === url.host),
      request.headers?.accept,
    )
    // A request that was aborted and made again is in the archive twice. Only a last one may be a long poll.
    const isAnswer = (it: Recorded): boolean =>
      (it.status > 0 && (it.writes || !it.gap)) || (it === here.at(-1) && this.#isLongPoll(it, here))
    const entry = this.#choose(preferring(here, isAnswer))
    if (!entry) return this.#nearest(request, url, isOwn)
    return entry.gap && entry.status > 0 && !entry.open
      ? { missing: `it has no whole body for this request: ${entry.gap}`, nearest: [] }
      : entry
  }

  /** How the request differs from the entry's, apart from what the page has made up. */
  differences(entry: Recorded, request: Asked): Mismatch[] {
    return [...this.#mismatches(entry, request, new URL(request.url), this.#attempt(entry))]
  }

  play(entry: Recorded, request: Asked): Answer | 'failed' {
    const attempt = this.#attempt(entry)
    isMatch(this.#mismatches(entry, request, new URL(request.url), attempt))
    this.renaming.learn(attempt.pairs)
    this.played.add(entry)
    if (entry.writes) this.#advanceTo(entry)
    this.progress.notify()
    return this.answerOf(entry, attempt.pairs)
  }

  /** The entry has had its turn, although something else has answered. */
  passOver(entry: Recorded): void {
    this.#passedOver.add(entry)
  }

  answerOf(entry: Recorded, own?: Pairs): Answer | 'failed' {
    if (entry.status === 0) return 'failed'
    const { status, statusText, response, items, open } = entry
    const headers = entry.headers.map(([name, value]): [string, string] => [name, this.renaming.apply(value)])
    const body = isAsset(entry) ? response : this.renaming.apply(response, isUtf8(response), own)
    if (!items && !open) return { status, statusText, headers, body }
    const script = items ?? [{ time: 0, sent: false, data: body }]
    return { status, statusText, headers, stream: (outlet) => new StreamReplay(this, entry, script, outlet).run() }
  }

  /** Whether the write of that time has been replayed or passed. */
  hasReached(time: number): boolean {
    return time <= this.#clock
  }

  /**
   * Whether the latest write to this site between the two times, if there was one, has been replayed or passed. With
   * `certain`, one that a timer made does not count, since it may never come.
   */
  isDue(time: number, { hostname }: URL, since: number, certain = false): boolean {
    const write = this.#writes.findLast(
      (it) =>
        it.time <= time && it.time > since && !(certain && it.timed) && siteOf(it.url.hostname) === siteOf(hostname),
    )
    return !write || this.hasReached(write.time)
  }

  /** The writes that the page has left out, although it has been told what the site said after them. */
  skippedWrites(): Recorded[] {
    const told = [...this.played].filter((it) => !isAsset(it) && !it.timed && !it.items && it.status > 0)
    const showsIn = (write: Recorded, read: Recorded): boolean =>
      !read.writes && read.time > write.time && siteOf(read.url.hostname) === siteOf(write.url.hostname)
    return this.#writes.filter(
      (write) => !this.played.has(write) && !write.timed && write.status < 400 && told.some((it) => showsIn(write, it)),
    )
  }

  /** A timer may fire early. Its write then says nothing of those that the steps have yet to make. */
  #advanceTo({ time, timed }: Recorded): void {
    const awaited = timed && this.#writes.find((it) => !it.timed && it.time > this.#clock && !this.played.has(it))
    if (!awaited || awaited.time > time) this.#clock = Math.max(this.#clock, time)
  }

  #attempt(entry: Recorded): Attempt {
    return { time: entry.time, repeats: this.played.has(entry), pairs: new Map() }
  }

  *#mismatches(entry: Recorded, request: Asked, url: URL, attempt: Attempt | undefined): Generator<Mismatch> {
    const accepts: Accepts = attempt && ((then, now, name) => this.renaming.accepts(then, now, name, attempt))
    const isElsewhere = placeOf(entry.url) !== placeOf(url)
    const mayMove = this.settings.anyHost && attempt && entry.type !== 'document' && !isAsset(entry)
    if (isElsewhere && !(mayMove && url.protocol.charAt(0) === entry.url.protocol.charAt(0)))
      yield { path: 'origin', recorded: entry.url.origin, asked: url.origin }
    // The name of a script's file is a hash of its content, which no page makes up.
    const inPath = /^(?:script|stylesheet)$/.test(entry.type) ? undefined : accepts
    if (!isMatch(mismatches(entry.url.pathname.split('/'), url.pathname.split('/'), 'path', inPath)))
      yield { path: 'path', recorded: entry.url.pathname, asked: url.pathname }
    yield* mismatches(groupFields(entry.url.searchParams), request.query, 'query', accepts)
    if (entry.body !== undefined && request.requestBody.state === 'whole')
      yield* mismatches(entry.body, request.body, 'body', accepts)
  }

  /**
   * The next answer that has not been given, or else the last again. A page polls more or less often than it did, so
   * writes set the pace: what was read before a replayed write is skipped, and what was read after one waits for it.
   */
  #choose(candidates: Recorded[]): Recorded | undefined {
    const last = candidates.findLast((entry) => this.played.has(entry) || this.#passedOver.has(entry))
    const rest = candidates.slice(last ? candidates.indexOf(last) + 1 : 0)
    if (rest[0]?.writes || rest[0]?.type === 'websocket') return rest[0]
    const next = rest.find(({ time }) => time >= this.#clock) ?? rest.at(-1)
    const earlier = next && candidates[candidates.indexOf(next) - 1]
    if (!next || !earlier) return next ?? last
    // Nothing polls for a page, so its next load does not wait for what a timer may never write.
    const movesOn = earlier.time < this.#clock || next.type === 'document'
    return this.isDue(next.time, next.url, earlier.time, movesOn) ? next : earlier
  }

  #isLongPoll({ unanswered, writes }: Recorded, all: Recorded[]): boolean {
    return Boolean(unanswered && !writes && this.settings.clocks) && all.some((it) => it.after !== undefined)
  }

  #nearest(request: Asked, url: URL, isOwn: IsOwn): Missing {
    const operationOf = ({ body }: { body: unknown }): string => operationsOf({ body, query: {} })[0]?.name ?? ''
    const differences = (entry: Recorded): Mismatch[] => [
      ...(entry.method === request.method ? [] : [{ path: 'method', recorded: entry.method, asked: request.method }]),
      ...this.differences(entry, request),
    ]
    const entry = closest(
      this.entries.filter((it) => isOwn(it) && isAsset(it) === isAsset(request)),
      (it) => {
        const found = differences(it)
        const has = (path: string): number => Number(found.some((one) => one.path === path))
        const place = has('path') * (200 - 100 * likeness(it.url.pathname, url.pathname)) + has('method') * 40
        const kind = has('origin') * 30 + Number(operationOf(it) !== operationOf(request)) * 20
        return place + kind + Math.min(found.length, 10) + Number(this.played.has(it)) * 1.5
      },
    )
    if (!entry) return { missing: 'it has no such request', nearest: [] }
    const found = differences(entry)
    const isSamePlace = found.every(({ path }) => /^(?:query|body)/.test(path))
    const fields = new Set(found.flatMap(({ path }) => /^\w+\.([^.[]+)/.exec(path)?.[1] ?? []))
    const named = fields.size > 0 ? ` (${[...fields].slice(0, 5).join(', ')})` : ''
    const title = printable(`${entry.method} ${entry.url.href} ${operationOf(entry)}`.trim(), 200)
    return {
      missing: isSamePlace ? `it has this path only with another query or body${named}` : 'it has no such request',
      nearest: [title, ...describeMismatches(found)],
    }
  }
}

/** A local site is on another port in each run. */
function placeOf({ protocol, hostname, host }: URL): string {
  return `${protocol}${isLoopback(hostname) ? '' : host}`
}

function siteOf(hostname: string): string {
  return isLoopback(hostname) ? '' : hostname.split('.').slice(-2).join('.')
}

/** One URL may have answered in several formats, of which the request names its own. */
function acceptable(entries: Recorded[], accept = ''): Recorded[] {
  const typeOf = ({ headers }: Recorded): string => mediaType(new Map(headers).get('content-type') ?? '')
  const isNamed = (entry: Recorded): boolean =>
    entry.status === 200 && typeOf(entry) !== '' && accept.includes(typeOf(entry))
  return entries.some(isNamed) ? entries.filter((it) => it.status !== 200 || isNamed(it)) : entries
}

function preferring<T>(items: T[], better: (item: T) => boolean): T[] {
  return items.some(better) ? items.filter(better) : items
}
