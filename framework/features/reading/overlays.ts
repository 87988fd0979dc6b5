import type { TimeoutOptions } from '../../core/options/page-options.ts'
import type { Target } from '../../driver/tab/target.ts'
import { hasCode } from '../../shared/errors.ts'
import type { Outcome, Overlay, OverlayPlan } from '../../shared/protocol/inspections.ts'
import type { Actions } from '../input/actions.ts'
import { elementAt, inFrame, inspect } from './inspect.ts'
import { giveTimeToSettle } from './stability.ts'

export interface DismissOptions extends TimeoutOptions {
  /** `false` leaves a cookie banner that can only be accepted. */
  accept?: boolean
}

/** What `dismissOverlays()` has done. */
export interface Dismissal {
  /** Each with the label of the button that did it, or `Escape`. */
  dismissed: (Overlay & {
    /** How the overlay was answered. */
    outcome: Outcome
    /** The label of the button that was pressed, or `Escape`. */
    by: string
  })[]
  /** The overlays that are still there. */
  remaining: Overlay[]
}

type Locate = (target: Target) => Actions<unknown>
type Plan = OverlayPlan & { source: Target }

const VERB = 'dismiss the overlays of'
const MAX_MOVES = 12
/** Long enough for a banner to slide in or fade out. */
const SETTLE = { quiet: 120, timeout: 1500 }
const CLICK_MS = 2000

/** With the plans of iframes in place of those of the overlays that only hold them. */
async function findPlans(
  target: Target,
  args: { accept: boolean; tried: string[] },
  options: TimeoutOptions,
): Promise<Plan[]> {
  const plans = await inspect(target, VERB, 'overlays', { ...args, whole: false }, options)
  const completed = plans.map(async (plan): Promise<Plan[]> => {
    const own = plan.doubtful ? [] : [{ ...plan, source: target }]
    if (!plan.frame) return own
    const inner = await inFrame(target, plan.frame, async (source, patience) => {
      const [found] = await inspect(source, VERB, 'overlays', { ...args, whole: true }, patience)
      return found && { ...found, key: plan.key, source }
    })
    if (!inner || inner instanceof Error) return own
    return inner.kind === 'consent' || (!plan.doubtful && plan.clicks.length === 0) ? [inner] : own
  })
  return (await Promise.all(completed)).flat()
}

/** Whether the move could be made. A button may be covered, or go with its overlay. */
async function play(page: Target, locate: Locate, { source, clicks, key }: Plan): Promise<boolean> {
  const at = (target: Target, element: string): Actions<unknown> => locate(elementAt(target, element))
  try {
    if (clicks.length === 0) await at(page, key).press('Escape', { timeout: CLICK_MS })
    for (const click of clicks) await at(source, click.key).click({ timeout: CLICK_MS })
    return true
  } catch (error) {
    if (hasCode(error, 'ElementCovered', 'ElementNotReady', 'StaleRef')) return false
    throw error
  }
}

/** An overlay counts as dismissed only once it is seen to be gone. */
export function dismissOverlays(
  target: Target,
  locate: Locate,
  { accept = true, ...options }: DismissOptions = {},
): Promise<Dismissal> {
  return target.step(VERB, async () => {
    const tried: string[] = []
    const answered = new Map<string, Dismissal['dismissed'][number]>()
    for (let moves = 0; ; moves++) {
      await giveTimeToSettle(target, SETTLE)
      const plans = await findPlans(target, { accept, tried }, options)
      const plan = plans.find(({ clicks, kind, key }) => {
        // A banner that is slow to go after a refusal must not be answered again in the meantime.
        if (answered.get(key)?.outcome === 'declined') return false
        return clicks.length > 0 || (kind === 'dialog' && !tried.includes(key))
      })
      const isLeaving = plans.some(({ key }) => answered.get(key)?.outcome === 'declined')
      if (!plan && isLeaving && moves < MAX_MOVES) continue
      if (!plan || moves === MAX_MOVES) {
        for (const { key } of plans) answered.delete(key)
        return { dismissed: [...answered.values()], remaining: plans.map(({ kind, name }) => ({ kind, name })) }
      }
      const { kind, name, key, clicks } = plan
      const last = clicks.at(-1)
      const outcome = last ? plan.outcome : 'closed'
      tried.push(last?.key ?? key)
      // Where a refusal is on offer, even one that fails, nothing is accepted in its place.
      if (outcome === 'declined') accept = false
      if ((await play(target, locate, plan)) && outcome)
        answered.set(key, { kind, name, outcome, by: last?.name ?? 'Escape' })
    }
  })
}
