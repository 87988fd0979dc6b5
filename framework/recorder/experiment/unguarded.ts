/** Finds the steps that could do nothing, and the spec would still pass. */
import { escapeRegex } from '../../shared/escape-regex.ts'
import { eventsOf, isArrival, type SpecStep } from '../steps/step.ts'
import type { StepTrial } from './trial.ts'

/** From the end: a step is guarded by its own assertion, by a later one on what it entered, or by a guarded step that needs it. */
export function unguarded(trials: StepTrial[]): SpecStep[] {
  const steps: SpecStep[] = []
  let [said, isNextGuarded] = ['', false]
  for (const trial of trials.toReversed()) {
    const { step, moves, reveals } = trial
    const { assertions, requests } = step.findings!
    said += JSON.stringify([
      assertions,
      requests.map(({ call, body }) => [
        body,
        decodeURI(call.glob.replace(/%(?![\dA-F]{2})/gi, '%25')),
        call.parsed.search,
      ]),
      trial.effects.url,
    ]).toLowerCase()
    const isAsserted =
      assertions.length + requests.length > 0 ||
      moves ||
      (['dialog', 'popup', 'download'] as const).some((type) => eventsOf(step, type).length > 0)
    const isCarried = trial.sets.some((text) =>
      said.includes(JSON.stringify(text.split('\n')[0]!.toLowerCase()).slice(1, -1)),
    )
    const isSent = trial.fieldsSet?.some((name) => new RegExp(`[ ']${escapeRegex(name)}'?: `, 'i').test(said)) === true
    const isSecret = 'secret' in step.action && step.action.secret !== undefined
    const isPassive = ['assert', 'resize', 'hover', 'scroll', 'focus'].includes(step.action.do) || isArrival(step)
    // A click that only puts the caret or the selection somewhere is for the step after it.
    const prepares = step.action.do === 'click' && trials[trials.indexOf(trial) + 1]?.step.element === step.element
    isNextGuarded =
      isAsserted || isCarried || isSent || ((reveals || isPassive || prepares || isSecret) && isNextGuarded)
    if (!isNextGuarded && !isPassive) steps.unshift(step)
  }
  return steps
}
