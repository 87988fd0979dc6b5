/** Goes through a recording's steps in one replay of its copy. */
import type { Recorded } from '../../features/traffic/har/archive.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { OriginStorage } from '../../shared/protocol/commands/profile.ts'
import type { SpecStep } from '../steps/step.ts'
import { workingLocators } from './locators.ts'
import type { Playback } from './playback.ts'
import type { StepTrial } from './trial.ts'

const FIND_MS = 5000
const LOAD_MS = 30_000

export interface Copy {
  entries: Recorded[]
  /** What the browser had stored at the start. `replay` takes other `origins` in its place. */
  origins: OriginStorage[]
  testIdAttribute: string
  /** Runs `work` in a clean browser that the copy answers. */
  replay<T>(
    how: { clockOffset?: number; alter?(entry: Recorded): Recorded; origins?: OriginStorage[] },
    work: (run: Playback) => Promise<T>,
  ): Promise<T>
}

/** How far a replay has got. */
export interface Reach {
  /** The step at which a replay stopped. Rules write the assertions from there on. */
  stopped?: SpecStep
  /** What the copy lacked. */
  misses: string[]
}

function patience(trials: StepTrial[], index: number): number {
  const loads = trials
    .slice(Math.max(index - 1, 0), index + 1)
    .some(({ step }) => step.action.do === 'goto' || step.action.do === 'reload')
  return loads ? LOAD_MS : FIND_MS + Math.max(trials[index]!.effects.took, 0)
}

/** Gives the trials that it got through. */
export async function eachStep(
  run: Playback,
  trials: StepTrial[],
  outcome: Reach,
  take: (trial: StepTrial, next: StepTrial | undefined, timeout: number) => Promise<void>,
): Promise<StepTrial[]> {
  for (const [index, trial] of trials.entries()) {
    try {
      await take(trial, trials[index + 1], patience(trials, index))
    } catch (error) {
      if (!(error instanceof RidealongError) || error.code === 'BrowserGone') throw error
      outcome.stopped = trial.step
      return trials.slice(0, index)
    } finally {
      outcome.misses = run.misses()
    }
  }
  return trials
}

export async function takeStep(run: Playback, { step, locators }: StepTrial, timeout: number): Promise<void> {
  await workingLocators(run, step, locators.length > 0 ? [step.query!] : [], timeout)
  await run.perform(step)
}
