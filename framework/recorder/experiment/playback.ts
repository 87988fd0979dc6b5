/** One run of a recording's steps against its copy, in this process. */
import { setTimeout as sleep } from 'node:timers/promises'
import { ASSERTABLE } from '../../core/steps/assertable.ts'
import { TARGET, Target } from '../../driver/tab/target.ts'
import { inspect } from '../../features/reading/inspect.ts'
import { giveTimeToSettle } from '../../features/reading/stability.ts'
import type { Exchange } from '../../features/traffic/capture/exchange.ts'
import { STATE, type BrowserContext } from '../../fixtures/page/context.ts'
import { Locator } from '../../fixtures/page/locator.ts'
import type { Page } from '../../fixtures/page/page.ts'
import { BUILT_IN_PROFILES } from '../../fixtures/scene/profiles/index.ts'
import { SceneLocator } from '../../fixtures/scene/scene-locator.ts'
import { Scene } from '../../fixtures/scene/scene.ts'
import type { SceneTarget } from '../../fixtures/scene/target.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { Condition } from '../../shared/protocol/conditions.ts'
import type { Inspections, InspectionName } from '../../shared/protocol/inspections.ts'
import type { Query } from '../../shared/query.ts'
import { toTextPattern } from '../../shared/text-pattern.ts'
import { parseTemplate } from '../../shared/tree/parse.ts'
import { withoutSecrets } from '../source/script.ts'
import { toCall, type Call } from '../steps/background.ts'
import { eventsOf, frameOf, type Assertion, type EventOf, type Place, type SpecStep } from '../steps/step.ts'
import { performOn } from './perform.ts'

const SETTLE = { quiet: 120, timeout: 2500 }
const POPUP_MS = 15_000
/** The top document is always on its way, whereas a frame may not come at all. */
const LOOK_MS = { top: 20_000, frame: 1000 }
const POLL_MS = 50
/** A page that takes longer to answer is at work, or its machine is. */
const PROMPT_MS = 150
/** How long a page must have been idle for a wait to be given up, and how much longer than planned that may last. */
const IDLE_MS = 700
const OVERTIME_MS = 12_000

function conditionOf(assertion: Assertion): Condition {
  switch (assertion.that) {
    case 'text':
      return { is: 'string', field: 'text', pattern: toTextPattern(assertion.text, { whole: assertion.whole }) }
    case 'value':
      return { is: 'string', field: 'value', pattern: toTextPattern(assertion.text, { whole: true }) }
    case 'tree':
      return { is: 'tree', template: parseTemplate(assertion.yaml) }
    case 'gone':
      return { is: 'count', count: 0 }
    case 'single':
      return { is: 'count', count: 1 }
    default:
      return { is: 'state', state: 'visible' }
  }
}

/** A look at a page that is between two documents, or a locator that finds two elements, gives no answer. */
async function unlessRefused<T>(work: Promise<T> | undefined): Promise<T | undefined> {
  try {
    return await work
  } catch (error) {
    if (error instanceof RidealongError && error.code !== 'BrowserGone') return undefined
    throw error
  }
}

/** The replayed request that stands for a recorded one. */
export function exchangeFor(call: Call, exchanges: Exchange[]): Exchange | undefined {
  return exchanges.findLast(({ method, url, operation }) => {
    const made = toCall({ type: 'request', t: 0, method, url, operation })
    return method === call.method && made?.glob === call.glob && operation === call.operation
  })
}

export class Playback {
  /** When the latest step began. */
  began = 0
  readonly #pages = new Map<number, Page>()
  #dialogs: EventOf<'dialog'>[] = []

  constructor(
    readonly context: BrowserContext,
    /** What goes into the secret field with this label. */
    private readonly secret: (label: string) => string,
    /** What the copy has lacked so far. */
    readonly misses: () => string[],
  ) {
    context.on('dialog', (dialog) => {
      const answer = dialog.type() === 'beforeunload' ? { accepted: true } : this.#dialogs.shift()
      return answer?.accepted ? dialog.accept(this.#entered(answer)) : dialog.dismiss()
    })
  }

  /** The requests since the latest step began. */
  get exchanges(): Exchange[] {
    return this.context[STATE].network.log.requests.filter(({ start }) => start >= this.began - 2)
  }

  /** What the latest step's calls and the sockets have answered, as text. A page of HTML is no such answer. */
  get answers(): string[] {
    const { messages, events } = this.context[STATE].network.log
    const isData = (it: Exchange): boolean => it.isCall && !/html/.test(it.responseHeaders['content-type'] ?? '')
    const items = [...messages, ...events].filter((it) => it.time >= this.began && it.direction === 'received')
    return [
      ...this.exchanges.filter(isData).map((it) => it.responseBody.text()),
      ...items.map(({ raw }) => String(raw)),
    ]
  }

  /** If the latest step has led to a new document in the tab: its request, and those since. */
  loadOf(tab: number): Exchange[] {
    const own = this.exchanges.filter((it) => it.tab === this.#pages.get(tab)?.[TARGET].tab.id)
    const url = this.urlOf(tab)?.replace(/#.*/, '')
    const arrival = own.findIndex((it) => it.type === 'document' && it.url.replace(/#.*/, '') === url)
    return arrival < 0 ? [] : own.slice(arrival)
  }

  hasLoadedScripts(tab: number): boolean {
    return this.loadOf(tab).some(({ type }) => type === 'script')
  }

  urlOf(tab: number): string | undefined {
    return this.#pages.get(tab)?.url()
  }

  #entered({ text, secret }: { text?: string; secret?: string; accepted?: boolean }): string | undefined {
    return secret === undefined ? text : this.secret(secret)
  }

  #target({ tab, frame }: Place): Target | undefined {
    const page = this.#pages.get(tab)
    return page && !page.isClosed() ? new Target(page[TARGET].tab, withoutSecrets(frame)) : undefined
  }

  #scene(page: Page, query: Query): SceneTarget {
    const frame = frameOf(query)
    const scene = new Scene(page, new Target(page[TARGET].tab, frame), BUILT_IN_PROFILES)
    return scene[ASSERTABLE].extend(...query.slice(frame.length))
  }

  read<N extends InspectionName>(
    place: Place,
    name: N,
    args: Inspections[N][0],
  ): Promise<Inspections[N][1] | undefined> {
    const target = this.#target(place)
    const timeout = place.frame.length > 0 ? LOOK_MS.frame : LOOK_MS.top
    return unlessRefused(target && inspect(target, 'read', name, args, { timeout }))
  }

  /** Waits for `ms`, and for longer while the page is at work: a replay may be slower than the real site was. */
  async until(tab: number, ms: number, isDone: () => boolean | Promise<boolean>): Promise<boolean> {
    let [deadline, since] = [Date.now() + ms, Date.now() - IDLE_MS]
    const latest = deadline + OVERTIME_MS
    for (let looked = Date.now(); !(await isDone()); looked = Date.now()) {
      // Looking takes the page's time, which it needs to get on.
      await sleep(Math.min(Math.max(POLL_MS, Date.now() - looked), IDLE_MS / 2))
      const asked = Date.now()
      await this.read({ tab, frame: [] }, 'findEach', { queries: [] })
      const isLoading = this.exchanges.some((it) => !it.timed && (it.endedAt ?? it.start) >= since)
      since = Date.now()
      if (isLoading || since - asked > PROMPT_MS) deadline = Math.max(deadline, since + IDLE_MS)
      if (since > Math.min(deadline, latest)) return isDone()
    }
    return true
  }

  comesToHold(assertion: Assertion, ms: number): Promise<boolean> {
    return this.until(assertion.tab, ms, () => this.holds(assertion))
  }

  async holds(assertion: Assertion): Promise<boolean> {
    const { tab, root, query, that } = assertion
    const target = this.#target({ tab, frame: query })
    const subject = target && root === 'scene' ? this.#scene(this.#pages.get(tab)!, query) : target
    const verdict = await unlessRefused(
      subject?.check(conditionOf(assertion), { negate: that === 'hidden', timeout: 1 }),
    )
    return verdict?.met === true
  }

  async settle(tab: number): Promise<void> {
    const target = this.#target({ tab, frame: [] })
    await unlessRefused(target && giveTimeToSettle(target, SETTLE, this.began))
  }

  async perform(step: SpecStep): Promise<void> {
    const { action, tab, root, query = [] } = step
    if (!this.#pages.has(tab)) this.#pages.set(tab, await this.context.newPage())
    const page = this.#pages.get(tab)!
    const locate = (given: Query): Locator =>
      root === 'scene'
        ? (new SceneLocator(this.#scene(page, given)) as unknown as Locator)
        : new Locator(new Target(page[TARGET].tab, withoutSecrets(given)))
    this.#dialogs = eventsOf(step, 'dialog').filter(({ kind }) => kind !== 'beforeunload')
    const popups = eventsOf(step, 'popup').map(async ({ tab: opened = 0, opener }) => {
      const from = this.#pages.get(opener) ?? page
      this.#pages.set(opened, await from.waitForEvent('popup', { timeout: POPUP_MS }))
    })
    const text = 'text' in action ? this.#entered(action)! : ''
    // A page that never ends loading may still be used, as the person has done.
    if (this.hasLoadedScripts(tab)) await unlessRefused(page.waitForLoadState('load', { timeout: LOOK_MS.top }))
    this.began = Date.now()
    const element = query.length > 0 ? locate(query) : undefined
    if (step.byKeys) await element?.clear()
    await Promise.all([performOn(page, element, step.byKeys ? { do: 'type', text } : action, text, locate), ...popups])
  }
}
