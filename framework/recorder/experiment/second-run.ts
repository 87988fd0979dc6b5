/**
 * A person's browser remembers what the flow has left in it, such as the tab that a panel shows. A weak assertion that
 * fails in a replay which starts so would fail the next live run.
 */
import type { OriginStorage } from '../../shared/protocol/commands/profile.ts'
import type { Assertion } from '../steps/step.ts'
import { isWeak } from './choose.ts'
import { eachStep, takeStep, type Copy } from './each-step.ts'
import type { StepTrial } from './trial.ts'

const GRACE_MS = 1000

/** `left` is what a replay of the steps has left in localStorage. */
export async function dropWhatHoldsOnce(
  copy: Copy,
  trials: StepTrial[],
  left: OriginStorage[],
  progress: (text: string) => void,
): Promise<void> {
  const itemsOf = (origins: OriginStorage[]): string[] =>
    origins.flatMap(({ origin, localStorage }) => localStorage.map(({ name, value }) => origin + name + value))
  // The last step is what the flow is for.
  const weakOf = ({ step, candidates }: StepTrial): Assertion[] =>
    candidates
      .filter((it) => isWeak(it) && step !== trials.at(-1)!.step && step.findings!.assertions.includes(it.assertion))
      .map(({ assertion }) => assertion)
  const [before, last] = [itemsOf(copy.origins), trials.findLastIndex((it) => weakOf(it).length > 0)]
  if (last < 0 || itemsOf(left).every((item) => before.includes(item))) return
  progress('Replaying them in the browser as they have left it…')
  const origins = left.map((own) => ({ ...copy.origins.find(({ origin }) => origin === own.origin), ...own }))
  const failed = new Set<Assertion>()
  const isDone = (trial: StepTrial): boolean => failed.size === 0 && trials.indexOf(trial) > last
  const reached = await copy.replay({ origins }, (run) =>
    eachStep(run, trials, { misses: [] }, async (trial, _next, timeout) => {
      if (isDone(trial)) return
      await takeStep(run, trial, timeout)
      for (const assertion of trial.step.findings!.assertions) {
        const ms = weakOf(trial).includes(assertion) ? trial.replayedIn + GRACE_MS : timeout
        if (!(await run.comesToHold(assertion, ms))) failed.add(assertion)
      }
    }),
  )
  // A flow that needs a fresh browser anyway keeps them.
  const weak = trials.flatMap(weakOf)
  if (reached.length < trials.length || [...failed].some((it) => !weak.includes(it))) return
  for (const { findings } of trials.map(({ step }) => step))
    findings!.assertions = findings!.assertions.filter((it) => !failed.has(it))
}
