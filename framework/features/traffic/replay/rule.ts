/** The rule by which a test's archive answers, and what it found lacking. */
import { extname } from 'node:path'
import type { Decision } from '../answers/answer.ts'
import type { Exchange } from '../capture/exchange.ts'
import { fetchedAnswer } from '../control/forwarding.ts'
import { filterOf } from '../control/rule-kinds.ts'
import type { Held, Rule } from '../control/rules.ts'
import { isAsset, type Recorded } from '../har/archive.ts'
import { Replay, type ReplaySettings } from '../har/replay.ts'
import type { MissedFrame } from '../har/stream-replay.ts'
import { printable } from '../match/nearest.ts'
import { requestMatcher } from '../match/request-match.ts'
import type { TrafficArchive } from './archive.ts'

/** Something that the page has asked for, and the archive lacks. */
export interface Miss {
  /** Redacted: `POST http://localhost:3000/api/orders`. */
  request: string
  /** The request, the nearest that was recorded, and the difference, on several lines. */
  text: string
  /** It fails the test by itself. A picture does not, nor does what the page asks for when a timer fires. */
  fatal: boolean
}

/** What a build's scripts fetch of its own: translations, templates, modules. */
const BUILT_FILE =
  /^\.(?:[cm]?js|css|wasm|map|json|html?|svg|png|jpe?g|gif|webp|woff2?|txt|md|ya?ml|xml|ftl|po|webmanifest)$/
/** How development servers tell a page to reload. */
const HOT_RELOAD =
  /webpack[-_]hmr|\/_next\/hmr|\/sockjs-node|\/ng-cli-ws|\/__(?:vite|parcel|nextjs)|^\/esbuild$|\/livereload$/
const NO_CONTENT: Decision = { answer: { status: 204, headers: [] } }
const LIVE: Decision = { pass: {} }

export class ArchiveReplay {
  readonly misses: Miss[] = []
  readonly rule: Rule
  readonly #replay: Replay
  readonly #origin: string | undefined

  constructor(
    archive: TrafficArchive,
    private readonly mode: 'api' | 'all',
    settings: Pick<ReplaySettings, 'clocks' | 'given'>,
    private readonly signal: AbortSignal,
  ) {
    this.#origin = archive.origin ?? archive.entries.find(({ type }) => type === 'document')?.url.origin
    const onMissedFrame = (frame: MissedFrame): void => this.#missFrame(frame)
    this.#replay = new Replay(archive.entries, { ...settings, anyHost: true, onMissedFrame })
    signal.addEventListener('abort', () => this.#replay.progress.notify())
    const matcher = requestMatcher({})
    const filter = filterOf(matcher, 'replay')
    this.rule = {
      matcher,
      holds: true,
      intercepts: true,
      sealed: true,
      // For what cannot be held, such as a worker's socket.
      wire: mode === 'all' ? [{ action: 'block', filter }] : [],
      decide: (held) => this.#decide(held),
    }
  }

  /** The entries that have been asked for. */
  get played(): ReadonlySet<Recorded> {
    return this.#replay.played
  }

  /** The writes that the page has left out, although it has read what followed from them. They get `ms` to come. */
  async skippedWrites(ms: number): Promise<Recorded[]> {
    const replay = this.#replay
    await replay.progress.until(() => replay.skippedWrites().length === 0 || undefined, Date.now() + ms)
    return replay.skippedWrites()
  }

  async #decide(held: Held): Promise<Decision> {
    const { exchange } = held
    if (this.mode === 'api') {
      if (this.#isFrontEnd(exchange)) return LIVE
      const built = await this.#fromBuild(held)
      if (built) return built
    }
    const entry = this.#replay.find(exchange)
    if ('missing' in entry) {
      if (this.mode === 'api' && !exchange.isCall && (isAsset(exchange) || !this.#origin)) return LIVE
      if (exchange.type === 'beacon') return NO_CONTENT
      const request = printable(`${exchange.method} ${exchange.url} ${exchange.operation ?? ''}`.trim(), 200)
      const [title, ...differences] = entry.nearest
      const lines = title
        ? [`The nearest recorded request is ${title}`, ...differences.map((it) => `  ${it}`)]
        : [`Cause: ${entry.missing}`]
      const isDecoration = /^(?:image|font|media|other)$/.test(exchange.type)
      this.#miss(request, lines, !isDecoration && !exchange.timed)
      return { fail: 'not in the archive', pageMessage: `${request} is not in the archive` }
    }
    const answer = this.#replay.play(entry, exchange)
    const waitsFor = entry.unanswered && entry.status === 0 ? Infinity : entry.after
    if (waitsFor !== undefined)
      await this.#replay.progress.until(
        () => this.signal.aborted || this.#replay.hasReached(waitsFor) || undefined,
        Infinity,
      )
    return answer === 'failed' ? { fail: 'net::ERR_FAILED' } : { answer }
  }

  #isSites(url: string | undefined): boolean {
    return url !== undefined && URL.canParse(url) && new URL(url.replace(/^ws/, 'http')).origin === this.#origin
  }

  /** Code is never taken from the archive for a page of the site, whatever origin it is on: it might be today's. */
  #isFrontEnd({ type, url, method, initiator, headers, isStream }: Exchange): boolean {
    if (isStream && (HOT_RELOAD.test(new URL(url).pathname) || headers['sec-websocket-protocol']?.startsWith('vite-')))
      return true
    if (method !== 'GET') return false
    if (type === 'script' || type === 'stylesheet')
      return this.#isSites(url) || this.#isSites(initiator ?? this.#origin)
    return this.#isSites(url) && /^(?:document|font|other)$/.test(type)
  }

  /** A picture or a file may be the build's or the API's. The build is asked, and the archive has what that lacks. */
  async #fromBuild({ exchange, fetch }: Held): Promise<Decision | undefined> {
    const { method, url, type, isStream } = exchange
    if (method !== 'GET' || !this.#isSites(url) || (isStream && type !== 'media')) return undefined
    const entry = this.#replay.find(exchange)
    if (isAsset(exchange) && 'missing' in entry) return LIVE
    const isFile = (headers: [string, string][]): boolean => headers.some(([name]) => /^last-modified$/i.test(name))
    const mayBeFile = BUILT_FILE.test(extname(new URL(url).pathname)) && ('missing' in entry || isFile(entry.headers))
    if (!isAsset(exchange) && !mayBeFile) return undefined
    const [got] = await Promise.allSettled([fetch({})])
    if (got.status === 'rejected' || got.value.status !== 200) return undefined
    const answer = fetchedAnswer(got.value)
    // The server of a single-page app answers any unknown path with the app.
    const isFallback =
      !/\.html?$/.test(new URL(url).pathname) &&
      answer.headers.some(([name, value]) => /^content-type$/i.test(name) && value.includes('text/html'))
    return !isFallback && (isAsset(exchange) || isFile(answer.headers)) ? { answer } : undefined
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
