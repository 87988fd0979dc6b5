/** A `fill` presses no key. In a field that filters on `keyup`, the step would be lost in silence. */
import { workingLocators } from './locators.ts'
import { exchangeFor, type Playback } from './playback.ts'
import type { StepTrial } from './trial.ts'

/** Longer than a usual debounce. */
const EFFECT_MS = 1000

/** The ids of the texts that the page shows. */
type Shown = Set<string>

/** Waits for any of the texts to come or go, or of the calls to be made, that did for the person. True if none did. */
async function hasAnyEffect(
  run: Playback,
  trial: StepTrial,
  before: Shown,
  look: () => Promise<Shown>,
): Promise<boolean> {
  const { step, texts, effects } = trial
  const added = texts.flatMap((it) => [...it.added]).filter(([id, it]) => !before.has(id) && it.lasted === undefined)
  const removed = texts.flatMap((it) => [...it.removed]).filter((id) => before.has(id))
  if (added.length + removed.length + effects.caused.length === 0) return true
  return run.until(step.tab, EFFECT_MS, async () => {
    if (effects.caused.some((call) => exchangeFor(call, run.exchanges))) return true
    const now = await look()
    return added.some(([id]) => now.has(id)) || removed.some((id) => !now.has(id))
  })
}

/** Takes the step. A `fill` that does nothing is tried key by key, and stays so if that does. */
export async function performOrType(
  run: Playback,
  trial: StepTrial,
  before: Shown,
  look: () => Promise<Shown>,
): Promise<void> {
  const { step } = trial
  const { action, tab, query, root } = step
  if (action.do !== 'fill' || !query || root || step.byKeys) return run.perform(step)
  const wasEmpty = await run.holds({ tab, query, that: 'value', text: '' })
  await run.perform(step)
  if (await hasAnyEffect(run, trial, before, look)) return
  if ((await workingLocators(run, step, [query], 0)).length === 0) return
  step.byKeys = wasEmpty ? 'typed' : 'cleared'
  await run.perform(step)
  if (!(await hasAnyEffect(run, trial, before, look))) step.byKeys = undefined
}
