/**
 * A page that was left during its start may get further in a replay. It must not get the answers of the page that
 * followed it, or it would go on to ask for what nobody has recorded.
 */
import { Signal } from '../../../shared/signal.ts'
import type { Exchange } from '../capture/exchange.ts'
import type { Recorded } from '../har/archive.ts'
import type { IsOwn } from '../har/replay.ts'

/** After this long, the page is taken to stay. */
const LEAVING_MS = 2000

function isPage({ type, status, headers }: Recorded): boolean {
  const { 'content-type': kind = '', 'content-disposition': disposition = '' } = Object.fromEntries(headers)
  return type === 'document' && status === 200 && kind.includes('html') && !disposition.startsWith('attachment')
}

export class PageLoads {
  readonly #awaited: Set<Recorded>
  readonly #loadedBy = new Map<Recorded, Exchange>()
  readonly #loaded = new Signal()

  constructor(entries: Recorded[]) {
    this.#awaited = new Set(entries.filter(isPage))
  }

  note(entry: Recorded, request: Exchange): void {
    if (entry.type !== 'document') return
    this.#awaited.delete(entry)
    this.#loadedBy.set(entry, request)
    this.#loaded.notify()
  }

  /** The page that has yet to load, if the entry that would answer this read came after one. */
  before(entry: Recorded, request: Exchange, isOwn: IsOwn): Recorded | undefined {
    if (!/^(?:fetch|xhr)$/.test(entry.type) || entry.writes || request.timed) return undefined
    return [...this.#awaited].find((page) => page.time < entry.time && isOwn(page))
  }

  /** Whether `page` soon takes the place of the one that has made the request. */
  async replaces(page: Recorded, { tab, frame }: Exchange): Promise<boolean> {
    const load = await this.#loaded.until(() => this.#loadedBy.get(page), Date.now() + LEAVING_MS)
    this.#awaited.delete(page)
    return load?.tab === tab && load.frame === frame
  }
}
