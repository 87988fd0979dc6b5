/** Chrome's recorder gives a popup and a frame of another site alike as a `target` with a URL. This tells which is meant. */
import type { Query } from '../../shared/query.ts'

export interface Target {
  tab: number
  /** The way to it, if it is a frame. */
  frames: Query
  url?: string
}

/** Frames of one site share a process, and so a target. */
function siteOf(url: string | undefined): string | undefined {
  return url && URL.canParse(url) ? new URL(url).hostname.split('.').slice(-2).join('.') : undefined
}

export class Targets {
  readonly #main: Target = { tab: 0, frames: [] }
  readonly #known: Target[] = [this.#main]
  #current = this.#main
  #tabs = 1

  /** `mayOpen` says that the step before could have opened a window, and `isClosed` that a later step closes this one. */
  enter(
    url: string | null | undefined,
    { mayOpen, isClosed }: { mayOpen: boolean; isClosed: boolean },
  ): { target: Target; opener?: number; doubtful?: boolean } {
    const from = this.#current
    if (!url || !URL.canParse(url)) return { target: (this.#current = this.#main) }
    const known = [from, ...this.#known].find((target) => target.url === url && target !== this.#main)
    if (known) return { target: (this.#current = known) }
    const isSameSite = siteOf(url) === siteOf(from.url)
    // A target is named by the URL that it has at the time.
    if (from !== this.#main && isSameSite) return { target: Object.assign(from, { url }) }

    const isFrame = !mayOpen && !isSameSite && !isClosed
    const { origin, pathname } = new URL(url)
    const selector = `iframe[src*=${JSON.stringify(origin.replace(/^https?:/, '') + pathname.replace(/^\/$/, ''))}]`
    const target: Target = isFrame
      ? { tab: from.tab, frames: [{ by: 'selector', selector }, { by: 'frame' }], url }
      : { tab: this.#tabs++, frames: [], url }
    this.#known.push((this.#current = target))
    return isFrame ? { target } : { target, opener: from.tab, doubtful: !isSameSite && !isClosed }
  }
}
