/** Marking elements in a stopped page, and letting a person point at one. */
import { wayOf } from '../../../driver/tab/refs.ts'
import { TARGET, Target } from '../../../driver/tab/target.ts'
import { elementAt, inFrame, inspect } from '../../../features/reading/inspect.ts'
import type { Page } from '../../../fixtures/page/page.ts'
import type { Inspections } from '../../../shared/protocol/inspections.ts'
import type { Query } from '../../../shared/query.ts'
import { pause } from '../../../shared/signal.ts'

/** For a page that is busy, or shows a dialog. */
export const PATIENCE = { timeout: 2000 }
/** Working out a locator on a large page takes a while. */
export const SEARCH = { timeout: 20_000 }
const PICK_CHECK_MS = 120

/** The document in which a target ends, and its query from there. */
export function split({ tab, query, frame }: Target): { document: Target; query: Query } {
  const way = wayOf(query)
  return { document: new Target(tab, way, frame), query: query.slice(way.length) }
}

export class Marks {
  #marked: Target | undefined

  /** Marks what `target` finds now, and nothing else. */
  async show(target: Target, options: { scroll?: boolean } = {}): Promise<Inspections['mark'][1]> {
    await this.clear()
    const { document, query } = split(target)
    const found = await inspect(document, 'look into', 'mark', { query, ...options }, PATIENCE)
    this.#marked = document
    return found
  }

  async clear(): Promise<void> {
    const document = this.#marked
    this.#marked = undefined
    if (document) await Promise.allSettled([inspect(document, 'look into', 'mark', {}, PATIENCE)])
  }
}

/** The element that the person clicks next, in any frame of `pages`. None after Escape, or once `signal` is aborted. */
export async function pickElement(pages: () => Page[], signal: AbortSignal): Promise<Target | undefined> {
  const listening = new Map<string, Target>()
  let outcome: { element?: Target } | undefined
  const ask = (document: Target, on: boolean): Promise<Inspections['pick'][1]> =>
    inspect(document, 'pick in', 'pick', { on, testIdAttribute: document.tab.options.testIdAttribute }, PATIENCE)

  // Asked again and again, so that a new document or frame takes part as soon as it is there.
  async function visit(document: Target): Promise<void> {
    listening.set(`${document.tab.id} ${document.description}`, document)
    const { key, cancelled, frames } = await ask(document, true)
    if (key !== undefined || cancelled)
      outcome ??= { element: key === undefined ? undefined : elementAt(document, key) }
    await Promise.all(frames.map((frame) => inFrame(document, frame, visit)))
  }
  for (; !signal.aborted; await pause(PICK_CHECK_MS)) {
    await Promise.allSettled(pages().map((page) => visit(page[TARGET])))
    if (outcome) break
  }
  await Promise.allSettled([...listening.values()].map((document) => ask(document, false)))
  return outcome?.element
}
