/** Chooses a recording's locators and assertions by replaying it against its copy. */
import type { RecordedEvent } from '../../shared/protocol/recording.ts'
import type { Merged } from '../steps/merge.ts'
import { isArrival, type SpecStep } from '../steps/step.ts'
import { choose } from './choose.ts'
import { confirm } from './confirm.ts'
import { eachStep, takeStep, type Copy, type Reach } from './each-step.ts'
import { Observer } from './observe.ts'
import type { Playback } from './playback.ts'
import { dropWhatHoldsOnce } from './second-run.ts'
import { tamperingOf } from './tamper.ts'
import { trialsOf, type Candidate, type StepTrial } from './trial.ts'
import { unguarded } from './unguarded.ts'

/** Another month, day of the week, hour and minute. */
export const CLOCK_SHIFT_MS = ((33 * 24 + 5) * 60 + 17) * 60_000
/** Each wrong answer takes a replay up to its step. After this long, no further one is begun. */
const TAMPERING_MS = 10_000

export interface Outcome extends Reach {
  /** It replays only at the recorded time. */
  needsClock?: boolean
  /** The steps that were given a wrong answer, and whether an assertion on the page noticed. */
  tampered: { step: SpecStep; kind: 'changed' | 'failed'; noticed: boolean }[]
  /** The spec would pass if these did nothing. */
  unguarded: SpecStep[]
}

/** Takes the steps up to the last of `trials` as the spec would, and gives the candidates that are then false. */
async function failingAfter(run: Playback, trials: StepTrial[]): Promise<Candidate[] | undefined> {
  const last = trials.at(-1)!
  const reached = await eachStep(run, trials, { misses: [] }, async (trial, _next, timeout) => {
    const { step } = trial
    await takeStep(run, trial, timeout)
    if (trial === last) return
    for (const assertion of step.findings!.assertions) await run.comesToHold(assertion, timeout)
    if (trial.writes.length > 0 || trial.moves) await run.settle(step.tab)
  })
  if (reached.length < trials.length) return undefined
  const waited = Math.max(0, ...last.requests.flatMap(({ delays }) => delays.slice(1)), last.replayedIn)
  const [first] = last.step.findings!.assertions
  if (first) await run.comesToHold(first, waited + 300)
  await run.settle(last.step.tab)
  const failing: Candidate[] = []
  for (const candidate of last.candidates) if (!(await run.holds(candidate.assertion))) failing.push(candidate)
  return failing
}

async function tamperWith(copy: Copy, trials: StepTrial[], trial: StepTrial): Promise<Outcome['tampered']> {
  const { step, candidates } = trial
  const { assertions, requests } = step.findings!
  const index = trials.indexOf(trial)
  const texts = candidates.flatMap(
    ({ value, text, assertion }) => value ?? (assertions.includes(assertion) ? text : undefined) ?? [],
  )
  const until = trials[index + 1]?.step.t ?? Infinity
  // A step that asks for nothing shows what came when the page was loaded.
  const loaded = trials.slice(0, index).findLast((it) => isArrival(it.step))?.step.t ?? step.t
  const tampering =
    tamperingOf(trial, texts, [step.t, until], copy.entries) ?? tamperingOf(trial, texts, [loaded, until], copy.entries)
  if (!tampering) return []
  const failing =
    candidates.length > 0 ? await copy.replay(tampering, (run) => failingAfter(run, trials.slice(0, index + 1))) : []
  if (!failing) return []
  const [best] = failing.toSorted((a, b) => b.rank - a.rank)
  if (best && !failing.some(({ assertion }) => assertions.includes(assertion))) assertions.unshift(best.assertion)
  // Where the page shows nothing of an answer, the answer itself is all there is to assert.
  if (!best && requests[0]) requests[0].response = trial.requests.find(({ call }) => call === requests[0]!.call)?.echo
  return [{ step, kind: tampering.kind, noticed: best !== undefined }]
}

/** Gives each step that a replay gets through its `query` and its `findings`. */
export async function experiment(
  merged: Merged,
  events: RecordedEvent[],
  copy: Copy,
  progress: (text: string) => void,
): Promise<Outcome> {
  const recorded = merged.steps.map(({ query }) => query)
  const observe = (clockOffset: number): Promise<{ observed: StepTrial[]; outcome: Outcome }> =>
    copy.replay({ clockOffset }, async (run) => {
      for (const [i, step] of merged.steps.entries()) step.query = recorded[i]
      const outcome: Outcome = { misses: [], tampered: [], unguarded: [] }
      const observer = new Observer(run, copy.testIdAttribute)
      return {
        outcome,
        observed: await eachStep(run, trialsOf(merged, events), outcome, (...args) => observer.observe(...args)),
      }
    })
  progress(`Replaying ${merged.steps.length} steps with the clock a month ahead…`)
  const moved = await observe(CLOCK_SHIFT_MS)
  const isClean = !moved.outcome.stopped && moved.outcome.misses.length === 0
  if (!isClean) progress('Replaying them at the recorded time…')
  const { observed, outcome } = isClean ? moved : await observe(0)
  outcome.needsClock = observed.length > moved.observed.length || outcome.misses.length < moved.outcome.misses.length
  progress('Trying each locator and assertion before and after its step…')
  const { trials, left } = await copy.replay({}, async (run) => ({
    trials: await eachStep(run, observed, outcome, (...args) => confirm(run, ...args)),
    left: (await run.context.storageState()).origins,
  }))
  for (const trial of trials) {
    const { results, requests } = choose(trial, trials)
    const ordered = results.toSorted(
      (a, b) => Number(a.assertion.that === 'gone') - Number(b.assertion.that === 'gone'),
    )
    const took = Math.max(
      0,
      ...results.map(({ delay }) => delay),
      ...requests.map(({ call }) => call.t + (call.took ?? 0) - trial.step.t),
    )
    const { moves, loads } = trial
    trial.step.findings = { assertions: ordered.map(({ assertion }) => assertion), requests, took, moves, loads }
  }
  if (outcome.stopped || outcome.misses.length > 0) return outcome
  await dropWhatHoldsOnce(copy, trials, left, progress)

  const answered = trials.filter(({ step, candidates, fresh }) => {
    const { assertions, requests } = step.findings!
    return (
      requests.length > 0 ||
      candidates.some(({ assertion, value }) => value && !fresh.includes(value) && assertions.includes(assertion))
    )
  })
  const deadline = Date.now() + TAMPERING_MS
  // The last steps are those that a flow is for.
  for (const trial of answered.toReversed()) {
    progress(`Giving step ${trials.indexOf(trial) + 1} a wrong answer…`)
    outcome.tampered.unshift(...(await tamperWith(copy, trials, trial)))
    if (outcome.tampered.length > 0 && Date.now() > deadline) break
  }
  return { ...outcome, unguarded: unguarded(trials) }
}
