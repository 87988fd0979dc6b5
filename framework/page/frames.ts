import { RidealongError } from '../protocol/errors.ts'
import { Frame, type FrameRecord } from './frame.ts'
import type { Page } from './page.ts'
import { TOP_FRAME, type Tab } from './tab.ts'
import { matchesUrl, type UrlMatch } from './urls.ts'

export type FrameEvent = 'frameattached' | 'framedetached' | 'framenavigated'
export type FrameSelector = string | { name?: string; url?: UrlMatch }

/** The frames of one page, as the extension has reported them. */
export class Frames {
  readonly #known = new Map<number, { frame: Frame; record: FrameRecord }>()

  constructor(
    readonly page: Page,
    private readonly tab: Tab,
    private readonly report: (event: FrameEvent, frame: Frame) => void,
  ) {
    this.#add(TOP_FRAME)
    tab.on('frame', ({ frame: id, newDocument, name, ...info }) => {
      if (newDocument && id === TOP_FRAME) for (const other of this.#known.keys()) this.#remove(other)
      const isNew = !this.#known.has(id)
      const { frame, record } = this.#known.get(id) ?? this.#add(id)
      const moved = newDocument || record.url !== info.url
      Object.assign(record, info, { name: name ?? record.name, moves: record.moves + Number(moved) })
      if (isNew) report('frameattached', frame)
      if (moved) report('framenavigated', frame)
    })
    tab.on('frameGone', ({ frame }) => this.#remove(frame))
  }

  byId(id: number): Frame | undefined {
    return this.#known.get(id)?.frame
  }

  /** Each frame before its children, and those in the order of their making. */
  all(): Frame[] {
    const entries = [...this.#known.values()].sort((a, b) => a.record.id - b.record.id)
    const below = (parent: number): Frame[] =>
      entries
        .filter(({ record }) => record.parent === parent)
        .flatMap(({ frame, record }) => [frame, ...below(record.id)])
    return below(-1)
  }

  find(selector: FrameSelector): Frame | null {
    const { name, url } = typeof selector === 'string' ? { name: selector, url: undefined } : (selector ?? {})
    if (name === undefined && url === undefined)
      throw new RidealongError('InvalidArgument', 'frame() needs a name or a url')
    const fits = (frame: Frame): boolean =>
      (name === undefined || frame.name() === name) &&
      (url === undefined || matchesUrl(frame.url(), url, this.tab.options.baseURL))
    return this.all().find(fits) ?? null
  }

  #add(id: number): { frame: Frame; record: FrameRecord } {
    const record: FrameRecord = {
      id,
      parent: -1,
      url: 'about:blank',
      state: 'load',
      name: '',
      detached: false,
      moves: 0,
    }
    const entry = { frame: new Frame(record, this, this.tab), record }
    this.#known.set(id, entry)
    return entry
  }

  #remove(id: number): void {
    const entry = this.#known.get(id)
    if (!entry || id === TOP_FRAME) return
    this.#known.delete(id)
    entry.record.detached = true
    this.report('framedetached', entry.frame)
  }
}
