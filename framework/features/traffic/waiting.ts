/** The ways to wait on a log: for something to turn up in it, and for it to go quiet. */
import type { Tab } from '../../driver/tab/tab.ts'
import { formatDuration, RidealongError } from '../../shared/errors.ts'
import { msUntil } from '../../shared/signal.ts'
import type { UrlMatch } from '../../shared/url-glob.ts'
import type { Exchange } from './capture/exchange.ts'
import { describeExchange } from './match/nearest.ts'
import { urlPattern } from './match/url-pattern.ts'
import type { Network } from './network.ts'

/** As long as Playwright's `networkidle`. It outlasts the usual debounce. */
export const QUIET_MS = 500

/** A long poll is made again within this time of its answer. */
const RENEWAL_MS = 50

export interface QuietOptions {
  /** For how many milliseconds nothing may happen. By default 500. */
  quiet?: number
  /** Requests that do not count, such as a long poll. */
  ignore?: UrlMatch | UrlMatch[]
}

/**
 * The first value of `probe` other than `undefined`, or `undefined` at the deadline. A probe reads the whole log, so
 * it rests for a few times as long as it took: otherwise a page with 10,000 requests would have it run 40,000 times.
 */
export async function watch<T>(
  { log, signal }: Network,
  probe: () => T | undefined,
  deadline: number,
): Promise<T | undefined> {
  let restUntil = 0
  let timer: NodeJS.Timeout | undefined
  const wake = (): void => {
    timer = undefined
    log.changed.notify()
  }
  const paced = (): T | undefined => {
    signal.throwIfAborted()
    const start = performance.now()
    if (start < restUntil) return void (timer ??= setTimeout(wake, restUntil - start + 1))
    const value = probe()
    const took = performance.now() - start
    restUntil = took > 0.2 ? start + took * 10 : 0
    return value
  }
  signal.addEventListener('abort', wake)
  try {
    return (await log.changed.until(paced, deadline)) ?? probe()
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', wake)
  }
}

/** Tells whether nothing has been in flight for a while. Streams and sockets that stay open do not count. */
export class Quiet {
  readonly #counts: (exchange: Pick<Exchange, 'url' | 'tab'>) => boolean
  readonly #window: number
  readonly #stops: (() => void)[] = []
  #timer: NodeJS.Timeout | undefined
  readonly #since = Date.now()
  #lastBusy = Date.now()
  /** The `lastBusy` for which the pages have said that they had nothing more. */
  #confirmed: number | undefined
  #confirming = false

  /** With `items`, each such event or message is activity too. With `tab`, only that tab counts. */
  constructor(
    private readonly network: Network,
    { quiet = QUIET_MS, ignore = [], tab, items }: QuietOptions & { tab?: number; items?: 'event' | 'message' },
  ) {
    const ignored = [ignore].flat().map((url) => urlPattern(url))
    this.#window = network.scope.timeoutOf({ timeout: quiet || 1 })
    this.#counts = (it) => (tab ?? it.tab) === it.tab && !ignored.some(({ test }) => test(it.url))
    const stir = (it: Pick<Exchange, 'url' | 'tab'>): void => {
      if (this.#counts(it)) this.#lastBusy = Date.now()
    }
    for (const event of ['request', 'response', 'end', ...(items ? [items] : [])] as const) {
      network.log.on(event, stir)
      this.#stops.push(() => network.log.off(event, stir))
    }
  }

  get inFlight(): Exchange[] {
    return [...this.network.log.inFlight].filter(this.#counts)
  }

  /** If it is only a matter of time, the log's watchers are woken then. */
  get reached(): boolean {
    clearTimeout(this.#timer)
    if (this.network.capture.hasParked || this.inFlight.length > 0) return false
    const left = msUntil(this.#lastBusy + this.#window)
    if (left > 0) this.#timer = setTimeout(() => this.network.log.changed.notify(), left + 1)
    if (left > 0 || this.#confirmed === this.#lastBusy) return left === 0
    if (!this.#confirming) void this.#confirm()
    return false
  }

  /** A page whose script is busy is silent too. Its answer comes behind all that it has to report. */
  async #confirm(): Promise<void> {
    const since = this.#lastBusy
    this.#confirming = true
    const tabs = [...this.network.tabs.values()].filter(({ url, closed }) => !closed && url.startsWith('http'))
    const ask = (tab: Tab): Promise<unknown> =>
      tab.inFrame(
        'world.call',
        { query: [], title: 'wait for the page', timeout: tab.timeoutOf() },
        { name: 'net.ping' },
      )
    await Promise.allSettled(tabs.map(ask))
    this.#confirming = false
    this.#confirmed = since
    this.network.log.changed.notify()
  }

  /** What is in flight and is no poll. A slow request is none just because it has been made before. */
  get unfinished(): Exchange[] {
    const placeOf = ({ method, url, operation }: Exchange): string =>
      `${method} ${url.replace(/\?.*/, '')} ${operation}`
    const ended = this.network.log.requests.filter(({ state }) => state !== 'pending')
    const lastEnds = new Map(ended.map((exchange) => [placeOf(exchange), exchange.endedAt ?? 0]))
    const isPoll = ({ start, polled }: Exchange, lastEnd: number | undefined): boolean =>
      lastEnd !== undefined &&
      (polled || lastEnd > this.#since || Date.now() - start < QUIET_MS || start - lastEnd < RENEWAL_MS)
    return this.inFlight.filter((exchange) => !isPoll(exchange, lastEnds.get(placeOf(exchange))))
  }

  stop(): void {
    clearTimeout(this.#timer)
    for (const stop of this.#stops) stop()
  }
}

/** The lines of an error that say why it is not quiet. */
export function describeBusy(inFlight: Exchange[]): string[] {
  const remedy = 'If that is how the page works, leave those requests out with { ignore: url }.'
  if (inFlight.length === 0) return ['Requests keep coming.', remedy]
  return ['Still in flight:', ...inFlight.slice(0, 5).map((exchange) => `  ${describeExchange(exchange)}`), remedy]
}

export async function waitForIdle(
  network: Network,
  options: QuietOptions & { tab?: number },
  timeout: number,
): Promise<void> {
  const quiet = new Quiet(network, options)
  try {
    if (await watch(network, () => quiet.reached || undefined, Date.now() + timeout)) return
    throw new RidealongError(
      'Timeout',
      `waited ${formatDuration(timeout)} for the network to go quiet`,
      ...describeBusy(quiet.inFlight),
    )
  } finally {
    quiet.stop()
  }
}
