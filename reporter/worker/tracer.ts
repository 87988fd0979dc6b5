import type { Step } from '../../framework/core/steps/scope.ts'
import { TOP_FRAME, type Tab } from '../../framework/driver/tab/tab.ts'
import { Target } from '../../framework/driver/tab/target.ts'
import { hasCode } from '../../framework/shared/errors.ts'
import type { PageSnapshot, SnapshotElement } from '../../framework/shared/protocol/commands/snapshot.ts'
import type { Query } from '../../framework/shared/query.ts'
import type { TreeNode } from '../../framework/shared/tree/node.ts'
import type { StepRecord, View } from '../model/model.ts'
import type { Assets } from './assets.ts'
import { cleanStart } from './clean.ts'
import { elementsIn, SnapshotStore } from './snapshot-store.ts'
import { cleanTree, inTime } from './views.ts'

/** An iframe that has not answered this often is asked no more: each try costs every step its wait. */
const MAX_MISSES = 2
const MAX_IFRAMES = 8
const MAX_IFRAME_DEPTH = 2
/** Views of one attempt. The latest are kept. */
const MAX_VIEWS = 400

interface RawView {
  url: string
  snapshot: PageSnapshot
  tree: TreeNode | undefined
}

/** In its iframes too. */
function targetsIn(snapshot: PageSnapshot): SnapshotElement[] {
  return [...elementsIn(snapshot)].flatMap((element) => [
    ...(element.target ? [element] : []),
    ...(element.frame?.snapshot ? targetsIn(element.frame.snapshot) : []),
  ])
}

/** After an action its query may find another element, as `first()` does once its row is gone. */
function unmarkOthers(after: RawView, before: RawView, query: Query): void {
  const aimedAt = new Set(targetsIn(before.snapshot).map(({ target }) => target))
  // The target came while the action waited for it.
  if (aimedAt.size === 0 && !query.some(({ by }) => by === 'nth')) return
  for (const element of targetsIn(after.snapshot)) if (!aimedAt.has(element.target)) element.target = undefined
}

/** The `trace` option: copies the page before each action on an element, and after each step. */
export class Tracer {
  readonly #views = { before: new Map<Step, RawView>(), after: new Map<Step, RawView>() }
  readonly store = new SnapshotStore()
  readonly #tabs: Tab[] = []
  readonly #misses = new Map<string, number>()
  #over = false

  constructor(
    readonly keepsPasses: boolean,
    private readonly patience: number,
  ) {}

  subscribe(tab: Tab): void {
    this.#tabs.push(tab)
    tab.holdCommands(tab.configure({ fonts: true }))
  }

  before(step: Step): Promise<void> | undefined {
    const onElement = step.kind === 'action' && step.subject instanceof Target && step.subject.query.length > 0
    return onElement ? this.#take('before', step) : undefined
  }

  after(step: Step): Promise<void> | undefined {
    // Neither an error page nor one that a dialog holds up would answer.
    const mute =
      hasCode(step.error, 'NavigationFailed', 'PageUnresponsive') || step.title === 'wait for the dialog event'
    return step.kind === 'group' || mute ? undefined : this.#take('after', step)
  }

  /** Takes the steps that the test's end cut short, and then no more. */
  async finish(unfinished: Set<Step>): Promise<void> {
    await Promise.all([...unfinished].map(async (step) => this.after(step)))
    this.#over = true
    await this.store.files.settled()
  }

  viewsOf(step: Step, assets: Assets): Pick<StepRecord, 'before' | 'after'> {
    const toView = (raw: RawView | undefined): View | undefined =>
      raw && {
        url: cleanStart(raw.url, 2000),
        snapshot: this.store.save(raw.snapshot, assets),
        tree: assets.text(raw.tree ? cleanTree(raw.tree) : ''),
        marked: targetsIn(raw.snapshot).length > 0,
      }
    return { before: toView(this.#views.before.get(step)), after: toView(this.#views.after.get(step)) }
  }

  /** A page that cannot be copied just now leaves a gap in the trace, and the test goes on. */
  async #take(when: 'before' | 'after', step: Step): Promise<void> {
    const target = step.subject instanceof Target ? step.subject : undefined
    const tab = target?.tab ?? this.#tabs.findLast(({ closed }) => !closed)
    if (!tab || this.#over || (!target && tab.url === 'about:blank')) return
    const [view] = await Promise.allSettled([inTime(() => this.#view(tab, target), this.patience)])
    if (view.status === 'rejected') return
    const before = this.#views.before.get(step)
    if (before && target) unmarkOthers(view.value, before, target.query)
    const views = this.#views[when].set(step, view.value)
    if (views.size > MAX_VIEWS) views.delete(views.keys().next().value!)
  }

  async #view(tab: Tab, target: Target | undefined): Promise<RawView> {
    const copy = async (query: Query, frame: number, tree: boolean): Promise<Omit<RawView, 'url'>> => {
      const timeout = tree ? this.patience : this.patience / 20
      const answer = await tab.inFrame('frame.snapshot', { query, frame, title: 'copy the page', timeout }, { tree })
      this.store.files.userAgent = answer.userAgent
      for (const url of answer.loaded) this.store.files.noteLoaded(url)
      this.store.take(answer.snapshot)
      return { snapshot: answer.snapshot, tree: answer.tree }
    }
    const { query = [], frame = TOP_FRAME } = target ?? {}
    const inIframe = frame !== TOP_FRAME || query.some(({ by }) => by === 'frame')
    const [inner] = await Promise.allSettled(inIframe ? [copy(query, frame, false)] : [])
    const aimed = inner?.status === 'fulfilled' ? inner.value : undefined
    // The query may be the very thing that is wrong.
    const top = await copy(inIframe ? [] : query, TOP_FRAME, true).catch((error: unknown) =>
      hasCode(error, 'InvalidSelector') ? copy([], TOP_FRAME, true) : Promise.reject(error as Error),
    )

    const fillIframes = async (parent: PageSnapshot, path: Query): Promise<void> => {
      const all = path.length < 2 * MAX_IFRAME_DEPTH ? [...elementsIn(parent)].flatMap(({ frame }) => frame ?? []) : []
      const iframes = all.slice(0, MAX_IFRAMES)
      await Promise.allSettled(
        iframes.map(async (iframe) => {
          const inside: Query = [...path, { by: 'ref', ref: iframe.ref }, { by: 'frame' }]
          const key = `${parent.id} ${iframe.ref}`
          const misses = this.#misses.get(key) ?? 0
          if (misses >= MAX_MISSES) return
          this.#misses.set(key, misses + 1)
          const { snapshot } = await copy(inside, TOP_FRAME, false)
          this.#misses.delete(key)
          iframe.snapshot = snapshot.id === aimed?.snapshot.id ? aimed.snapshot : snapshot
          await fillIframes(iframe.snapshot, inside)
        }),
      )
    }
    await fillIframes(top.snapshot, [])
    return { ...top, url: tab.url }
  }
}
