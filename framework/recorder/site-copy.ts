/** The redacted copy of a site, as it was used, that a spec can run against. */
import { join } from 'node:path'
import type { Har } from 'har-format'
import { extensionVersion } from '../core/files/package-files.ts'
import { TOP_FRAME, type Tab } from '../driver/tab/tab.ts'
import { TARGET } from '../driver/tab/target.ts'
import type { Exchange } from '../features/traffic/capture/exchange.ts'
import type { StreamItem } from '../features/traffic/capture/stream-item.ts'
import type { TrafficLog } from '../features/traffic/capture/traffic-log.ts'
import { toHar, writeHar } from '../features/traffic/har/write.ts'
import { fetchLateBodies, fetchLateBody } from '../features/traffic/late-bodies.ts'
import { keepBodies } from '../features/traffic/save-har.ts'
import type { ContextState } from '../fixtures/page/context-state.ts'
import type { Page } from '../fixtures/page/page.ts'
import type { StorageState } from '../shared/protocol/commands/profile.ts'
import { standInState, withState } from './stand-in-state.ts'
import { isAnalytics } from './steps/background.ts'

export const TRAFFIC_FILE = 'site.har'
export const COPY_WARNING =
  'holds what you saw on the site. Passwords, cookies and tokens are removed; read it before you share it.'

const BAR = /<ridealong-recorder\b[^>]*><\/ridealong-recorder>/
const LOAD_MS = 5000

function followsWrite(exchange: Exchange | undefined): boolean {
  return exchange !== undefined && (exchange.method !== 'GET' || followsWrite(exchange.redirectedFrom))
}

type Pauses = [from: number, to: number][]

function isDuring(pauses: Pauses, time: number): boolean {
  return pauses.some(([from, to]) => from <= time && time < to)
}

/** The HAR of `exchanges`, less what their sockets and streams carried during `pauses`. */
export function harOutside(
  pauses: Pauses,
  exchanges: Exchange[],
  { events, messages }: Pick<TrafficLog, 'events' | 'messages'>,
): Har {
  const isKept = ({ time }: StreamItem): boolean => !isDuring(pauses, time)
  const har = toHar(
    exchanges,
    { events: events.filter(isKept), messages: messages.filter(isKept) },
    extensionVersion() ?? '',
  )
  // The body of a stream that has ended holds all its events once more.
  const cut = new Set(events.filter((event) => !isKept(event)).map(({ source }) => source))
  for (const [index, { response }] of har.log.entries.entries())
    if (cut.has(exchanges[index])) response.content = { size: 0, mimeType: response.content.mimeType, text: '' }
  return har
}

export class SiteCopy {
  readonly since = Date.now()
  readonly #pending: Promise<unknown>[] = []
  #storage: StorageState | undefined
  #saved = false

  /** Make it before the first page loads. */
  constructor(private readonly pages: ContextState) {
    keepBodies(pages.network)
    pages.hooks.add(this.#subscribe)
    for (const page of pages.open) this.#subscribe(page, page[TARGET].tab)
  }

  /** For a page that was open already: loads it once more, in a window of ours, to see what it is made of. */
  async loadAgain(url: string): Promise<void> {
    const page = await this.pages.context.newPage()
    await page.goto(url)
    // A page that polls never goes quiet, and has loaded all the same.
    await Promise.allSettled([page.waitForLoadState('networkidle', { timeout: LOAD_MS })])
    await fetchLateBodies(this.pages.network, this.pages.network.log.requests)
    await page.close()
  }

  /** Call it when the first page has loaded. Many a page decides by its storage whether anybody is signed in. */
  async noteStorage(): Promise<void> {
    const [read] = await Promise.allSettled([this.pages.context.storageState()])
    if (read.status === 'fulfilled') this.#storage = read.value
  }

  /** Leaves out the calls that were made, and the messages that came or went, during `pauses`. */
  async save(folder: string, pauses: Pauses): Promise<void> {
    const { network } = this.pages
    this.#saved = true
    this.pages.hooks.delete(this.#subscribe)
    network.capture.unparkAll()
    const isPrivate = (it: Exchange): boolean => it.isCall && isDuring(pauses, it.start)
    const isTracking = (it: Exchange): boolean => it.type === 'beacon' && isAnalytics(new URL(it.url))
    const exchanges = network.log.requests.filter((it) => it.start >= this.since && !isPrivate(it) && !isTracking(it))
    await Promise.all([fetchLateBodies(network, exchanges), Promise.allSettled(this.#pending)])
    const har = harOutside(pauses, exchanges, network.log)
    const state = this.#storage && standInState(this.#storage)
    const seen = new Set<string>()
    for (const [index, { request, response }] of har.log.entries.entries()) {
      const { content } = response
      const isPage = exchanges[index]!.type === 'document' && response.status === 200 && !content.encoding
      if (!state || !isPage || !content.text || !URL.canParse(request.url)) continue
      const url = new URL(request.url)
      if (!seen.has(url.origin)) content.text = withState(content.text, url, state)
      seen.add(url.origin)
    }
    await writeHar(join(folder, TRAFFIC_FILE), har)
  }

  /** The answer to a form cannot be asked for again, and the page after it may say "Saved" only once. */
  readonly #subscribe = (page: Page, tab: Tab): void => {
    const { network } = this.pages
    const keep = async (exchange: Exchange): Promise<void> => {
      const [html] = await Promise.all([page.content(), fetchLateBody(network, exchange)])
      exchange.responseBody.set({ text: html.replace(BAR, '') })
    }
    let kept: Exchange | undefined
    tab.on('frame', ({ frame, state }) => {
      if (this.#saved || frame !== TOP_FRAME || state !== 'domcontentloaded') return
      const exchange = network.log.requests.findLast(
        (it) => it.tab === tab.id && it.type === 'document' && it.frame === TOP_FRAME,
      )
      if (!exchange || exchange === kept || !followsWrite(exchange)) return
      this.#pending.push(Promise.allSettled([keep((kept = exchange))]))
    })
  }
}
