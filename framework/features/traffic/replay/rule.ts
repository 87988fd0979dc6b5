/** The rule by which a test's archive answers, and what it found lacking. */
import { RidealongError } from '../../../shared/errors.ts'
import type { RequestChanges } from '../../../shared/protocol/net/orders.ts'
import type { Fetched } from '../../../shared/protocol/net/page-reports.ts'
import { bytesPayload } from '../../../shared/protocol/net/payload.ts'
import { type Answer, type Decision, gather, methodAfter, redirectOf } from '../answers/answer.ts'
import type { Exchange } from '../capture/exchange.ts'
import { filterOf } from '../control/rule-kinds.ts'
import type { FetchLimits, Held } from '../control/rules.ts'
import { isAsset, type Recorded } from '../har/archive.ts'
import { type IsOwn, Replay, type ReplaySettings } from '../har/replay.ts'
import type { MissedFrame } from '../har/stream-replay.ts'
import { isTracker } from '../match/analytics.ts'
import { printable } from '../match/nearest.ts'
import { requestMatcher } from '../match/request-match.ts'
import type { Network } from '../network.ts'
import type { TrafficArchive } from './archive.ts'
import { Autosaves, type LostWrite } from './autosaves.ts'
import { changedCopy } from './changed-copy.ts'
import { FrontEnd, LIVE } from './front-end.ts'
import { PageLoads } from './page-loads.ts'

/** Something that the page has asked for, and the archive lacks. */
export interface Miss {
  /** Redacted: `POST http://localhost:3000/api/orders`. */
  request: string
  /** The request, the nearest that was recorded, and the difference, on several lines. */
  text: string
  /** It fails the test by itself. An asset does not, nor does what the page asks for when a timer fires. */
  fatal: boolean
}

const NO_CONTENT: Decision = { answer: { status: 204, headers: [] } }

function decisionOf(answer: Answer | 'failed'): Decision {
  return answer === 'failed' ? { fail: 'net::ERR_FAILED' } : { answer }
}

export class ArchiveReplay {
  readonly misses: Miss[] = []
  readonly #replay: Replay
  readonly #autosaves: Autosaves
  readonly #loads: PageLoads
  readonly #origin: string | undefined
  /** Those of the site's pages. */
  readonly #hosts: string[]
  readonly #frontEnd: FrontEnd
  /** The requests that the pages have begun, and that have yet to come here. */
  readonly #begun = new Map<Exchange, IsOwn>()

  constructor(
    private readonly archive: TrafficArchive,
    private readonly mode: 'api' | 'all',
    settings: Pick<ReplaySettings, 'clocks' | 'given'> & { source?: string },
    private readonly signal: AbortSignal,
  ) {
    this.#origin = archive.origin ?? archive.entries.find(({ type }) => type === 'document')?.url.origin
    this.#hosts = archive.entries.flatMap(({ type, url }) => (type === 'document' ? url.hostname : []))
    if (this.#origin) this.#hosts.push(new URL(this.#origin).hostname)
    this.#frontEnd = new FrontEnd(this.#origin)
    const onMissedFrame = (frame: MissedFrame): void => this.#missFrame(frame)
    this.#replay = new Replay(archive.entries, { ...settings, anyHost: true, onMissedFrame })
    this.#autosaves = new Autosaves(archive.entries, this.#replay, settings.source ?? '')
    this.#loads = new PageLoads(archive.entries)
    signal.addEventListener('abort', () => this.#replay.progress.notify())
  }

  /** Answers the nth context of the archive's owner, or of one `test` of a suite. */
  serve(network: Network, context: number, test?: string): Promise<void> {
    const matcher = requestMatcher({})
    const filter = filterOf(matcher, 'replay')
    const isOwn: IsOwn = (it) =>
      isAsset(it) || (it.type !== 'request' && it.test === test && (it.context ?? 1) === context)
    network.log.on('request', (exchange) => {
      if (exchange.method !== 'GET' && !exchange.routed) this.#begun.set(exchange, isOwn)
    })
    return network.add({
      matcher,
      holds: true,
      intercepts: true,
      sealed: true,
      isNetwork: true,
      // For what cannot be held, such as a worker's socket.
      wire: this.mode === 'all' ? [{ action: 'block', filter }] : [],
      decide: (held) => this.#decide(held, isOwn),
      fetch: (held, changes, limits) => this.#fetch(held, changes, limits, isOwn),
    })
  }

  /** Answers a call of `request`. */
  async call(exchange: Exchange, test?: string): Promise<Answer & { body: Buffer }> {
    const decision = await this.#answer(exchange, (it) => it.type === 'request' && it.test === test)
    return this.#whole(exchange, decision)
  }

  /** The entries that have been asked for. */
  get played(): ReadonlySet<Recorded> {
    return this.#replay.played
  }

  /** The writes that the page has left out, although it has read what followed from them. They get `ms` to come. */
  async skippedWrites(ms: number, test?: string): Promise<LostWrite[]> {
    const [replay, autosaves] = [this.#replay, this.#autosaves]
    // A page that leaves takes its last requests with it.
    const wasBegun = (write: Recorded): boolean =>
      [...this.#begun].some(([exchange, isOwn]) => !exchange.routed && replay.find(exchange, isOwn) === write)
    const skipped = (): LostWrite[] =>
      [
        ...replay.skippedWrites().flatMap((write) => (autosaves.has(write) ? [] : { write })),
        ...autosaves.lost(),
      ].filter(({ write }) => write.test === test && !wasBegun(write))
    await replay.progress.until(() => skipped().length === 0 || undefined, Date.now() + ms)
    return skipped()
  }

  /** The autosaves that the page has made, but never with the text that they had. */
  changedSaves(test?: string): LostWrite[] {
    return this.#autosaves.lost().filter(({ write }) => write.test === test && this.#autosaves.hasLent(write))
  }

  /** For `route.fetch()`. */
  async #fetch(held: Held, changes: RequestChanges, limits: FetchLimits = {}, isOwn: IsOwn): Promise<Fetched> {
    const exchange = changedCopy(held.exchange, changes)
    const decision = await this.#decide({ exchange, fetch: () => held.fetch(changes, limits) }, isOwn)
    if ('pass' in decision) return held.fetch(changes, limits)
    const { status, statusText = '', headers, body } = await this.#whole(exchange, decision)
    const [location, { maxRedirects = 20 }] = [redirectOf({ status, headers }), limits]
    if (!location || maxRedirects === 0)
      return { url: exchange.url, status, statusText, headers, body: bytesPayload(body, Infinity) }
    const next = { url: new URL(location, exchange.url).href, method: methodAfter(status, exchange.method) }
    return this.#fetch(held, { ...changes, ...next }, { ...limits, maxRedirects: maxRedirects - 1 }, isOwn)
  }

  async #whole({ method, url }: Exchange, decision: Decision): Promise<Answer & { body: Buffer }> {
    if ('answer' in decision) return { ...decision.answer, body: await gather(decision.answer, this.signal) }
    const lack = 'pageMessage' in decision ? decision.pageMessage : undefined
    if (lack) throw new RidealongError('NotInArchive', lack)
    throw new RidealongError('RequestFailed', printable(`${method} ${url} failed, as it did when it was recorded`, 300))
  }

  async #decide(held: Held, isOwn: IsOwn): Promise<Decision> {
    const { exchange } = held
    this.#begun.delete(exchange)
    if (this.mode === 'api') {
      let entry: Recorded | undefined
      const built = await this.#frontEnd.decide(held, () => {
        const found = this.#replay.find(exchange, isOwn)
        return (entry = 'missing' in found ? undefined : found)
      })
      if (built && entry?.type === 'document') {
        this.#replay.passOver(entry)
        this.#loads.note(entry, exchange)
      }
      if (built) return built
    }
    return this.#answer(exchange, isOwn)
  }

  async #answer(exchange: Exchange, isOwn: IsOwn): Promise<Decision> {
    const entry = this.#replay.find(exchange, isOwn)
    const isUnanswered = 'missing' in entry || entry.unanswered
    const save = isUnanswered ? this.#autosaves.answerFor(exchange, isOwn) : undefined
    if (save || !('missing' in entry)) this.#autosaves.note(exchange)
    if (save) return decisionOf(this.#replay.answerOf(save))
    if ('missing' in entry) {
      if (exchange.type !== 'document' && isTracker(new URL(exchange.url), this.#hosts))
        return this.#answerTracker(exchange)
      if (this.mode === 'api' && !exchange.isCall && (isAsset(exchange) || !this.#origin)) return LIVE
      if (exchange.type === 'beacon') return NO_CONTENT
      const request = printable(`${exchange.method} ${exchange.url} ${exchange.operation ?? ''}`.trim(), 200)
      const [title, ...differences] = entry.nearest
      const lines = title
        ? [`The nearest recorded request is ${title}`, ...differences.map((it) => `  ${it}`)]
        : [`Cause: ${entry.missing}`]
      // The recorded front end has not changed, so an asset that it lacks was only due after the recording had ended.
      const isLate = isAsset(exchange) || exchange.type === 'other'
      this.#miss(request, lines, !isLate && !exchange.timed && !this.#autosaves.covers(exchange, isOwn))
      return { fail: 'not in the archive', pageMessage: `${request} is not in the archive` }
    }
    exchange.replayed = true
    const nextPage = this.#loads.before(entry, exchange, isOwn)
    if (nextPage) {
      if (!(await this.#loads.replaces(nextPage, exchange))) return this.#answer(exchange, isOwn)
      await this.#untilWritten(Infinity)
      return decisionOf('failed')
    }
    const answer = this.#replay.play(entry, exchange)
    this.#loads.note(entry, exchange)
    const waitsFor = entry.unanswered && entry.status === 0 ? Infinity : entry.after
    if (waitsFor !== undefined) await this.#untilWritten(waitsFor)
    return decisionOf(answer)
  }

  /** Or until the test ends. */
  async #untilWritten(time: number): Promise<void> {
    await this.#replay.progress.until(() => this.signal.aborted || this.#replay.hasReached(time) || undefined, Infinity)
  }

  /** Feature flags come the same way as reports go, so the answer for that path is given, whatever was sent. */
  #answerTracker(exchange: Exchange): Decision {
    const { origin, pathname } = new URL(exchange.url)
    const twin = this.archive.entries.find(
      ({ method, url, status }) =>
        method === exchange.method && status > 0 && url.origin + url.pathname === origin + pathname,
    )
    return twin ? decisionOf(this.#replay.answerOf(twin)) : NO_CONTENT
  }

  #missFrame({ socket, timed, differences }: MissedFrame): void {
    const lines =
      differences.length > 0
        ? ['The nearest recorded message differs:', ...differences.map((it) => `  ${it}`)]
        : ['The page sent none there when it was recorded.']
    this.#miss(printable(`a message on ${socket.url.href}`, 200), lines, !timed)
  }

  #miss(request: string, lines: string[], fatal: boolean): void {
    const text = [request, ...lines.map((line) => `  ${line}`)].join('\n')
    if (!this.misses.some((it) => it.text === text && it.fatal === fatal)) this.misses.push({ request, text, fatal })
  }
}
