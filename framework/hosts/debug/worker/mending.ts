/** Mending a locator that finds nothing, or too much: in the source on approval, and then in the test that is running. */
import { isDeepStrictEqual } from 'node:util'
import type { PanelMatch } from '../../../../reporter/model/panel.ts'
import { redactor } from '../../../core/secrets/redactor.ts'
import { CallSite } from '../../../core/steps/call-site.ts'
import { Target } from '../../../driver/tab/target.ts'
import { identify, inspect } from '../../../features/reading/inspect.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { describeQuery, type Query, type QueryStep } from '../../../shared/query.ts'
import type { LoadedFiles } from '../source/loaded-files.ts'
import { locatorEdit, runsAround, type FileEdit } from '../source/locator-edit.ts'
import { SEARCH, split } from './pointing.ts'

/** The step of a query at which it goes wrong, and the part of the query that is in that step's document. */
export interface Fault {
  target: Target
  at: number
  offers: PanelMatch[]
}

export interface Mend extends FileEdit {
  /** Makes the running test do what the file now says. */
  apply(): void
}

/** Locators that were derived from one another share their steps, so a change in place reaches them all. */
function overwrite(step: QueryStep, steps: Query): void {
  for (const key of Object.keys(step)) Reflect.deleteProperty(step, key)
  // A filter with no condition stands for no step.
  Object.assign(step, steps.length > 1 ? { by: 'locator', query: steps } : (steps[0] ?? { by: 'filter' }))
}

export class Mending {
  readonly #origins = new WeakMap<QueryStep, CallSite>()
  /** The worker still has the old code, which goes on making the old locator. */
  readonly #approved: { place: string; depth: number; old: Query; steps: Query }[] = []

  constructor(private readonly files: LoadedFiles) {}

  /** Notes where each step of a locator is written. */
  onExtend(query: Query): void {
    const site = new CallSite()
    for (const step of query) if (!this.#origins.has(step)) this.#origins.set(step, site)
    for (const { place, depth, old, steps } of this.#approved) {
      const tail = query.slice(-old.length)
      if (isDeepStrictEqual(tail, old) && this.#placeOf(tail.at(-1)!, depth) === place) this.#replace(tail, steps)
    }
  }

  /** None if the target finds its one element, so that the failure is not its doing. */
  async faultOf({ tab, query, frame }: Target, isAmbiguous: boolean): Promise<Fault | undefined> {
    const upTo = (end: number): Target => new Target(tab, query.slice(0, end), frame)
    const counting = { reading: { read: 'count' } } as const
    let at = isAmbiguous ? query.length - 1 : -1
    for (let i = query.length - 1; i >= 0 && !isAmbiguous; i--) {
      if (query[i]!.by === 'frame') continue
      if (await upTo(i + 1).send('count', 'element.read', counting, { ...SEARCH, ifNoFrame: 0 })) break
      at = i
    }
    if (at < 0) return undefined
    const nextFrame = query.findIndex(({ by }, i) => by === 'frame' && i > at)
    const target = upTo(nextFrame < 0 ? query.length : nextFrame)
    const local = split(target)
    const args = { query: local.query, at: at - local.document.query.length }
    return { target, at, offers: await inspect(local.document, 'look into', 'nearMisses', args, SEARCH) }
  }

  /** The smallest change after which the locator finds `element`, and no other. */
  async propose({ target, at }: Fault, element: Target): Promise<Mend> {
    const { query } = target
    const { testIdAttribute } = target.tab.options
    const { document } = split(target)
    const { key, query: own } = await identify(element, 'look at', SEARCH)
    const origins = query.map((step) => this.#framesOf(step))
    let reason = 'The element is outside what the locator searches in, or the locator is not written in your files.'
    for (const run of runsAround(query, origins, at)) {
      const [from, to] = [run[0]!.from, run.at(-1)!.to]
      const old = query.slice(from, to)
      const [before, after] = [query.slice(document.query.length, from), query.slice(to)]
      const args = { key, before, old: query[at]!, after, nested: from === 0, testIdAttribute }
      const steps = await inspect(document, 'look into', 'respell', args, SEARCH)
      if (!steps) continue
      const isSecret = redactor.text(describeQuery(steps)) !== describeQuery(steps)
      const edit = isSecret ? undefined : locatorEdit(run, old, steps)
      if (edit) return { ...edit, apply: () => this.#approve(old, steps, edit.depth) }
      reason = isSecret ? 'Its locator would have a secret in it.' : 'The locator is made from variables.'
    }
    const remedy = `Change it by hand, and press Rerun. The element is ${describeQuery(own, 'page')}.`
    throw new RidealongError('Unsupported', 'this locator cannot be mended from here', reason, remedy)
  }

  #approve(old: Query, steps: Query, depth = 1): void {
    this.#approved.push({ place: this.#placeOf(old.at(-1)!, depth), depth, old: structuredClone(old), steps })
    this.#replace(old, steps)
  }

  #replace(old: Query, steps: Query): void {
    for (const step of old) overwrite(step, step === old[0] ? structuredClone(steps) : [])
  }

  #framesOf(step: QueryStep): ReturnType<LoadedFiles['framesOf']> {
    const site = this.#origins.get(step)
    return site ? this.files.framesOf(site) : []
  }

  #placeOf(step: QueryStep, depth: number): string {
    const frames = this.#framesOf(step).slice(0, depth)
    return frames.map(({ file, offset }) => `${file.path}:${offset}`).join()
  }
}
