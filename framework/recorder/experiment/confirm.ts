/** The second replay, at the recorded time. It keeps what is false before its step and true after it. */
import type { Query } from '../../shared/query.ts'
import { isWrite } from '../steps/effects.ts'
import { frameOf } from '../steps/step.ts'
import { workingLocators } from './locators.ts'
import { exchangeFor, type Playback } from './playback.ts'
import type { Candidate, StepTrial } from './trial.ts'

const GRACE_MS = 1500

async function filter(candidates: Candidate[], keeps: (it: Candidate) => Promise<boolean>): Promise<Candidate[]> {
  const kept: Candidate[] = []
  for (const candidate of candidates) if (await keeps(candidate)) kept.push(candidate)
  return kept
}

async function isReachable(run: Playback, { step, locators }: StepTrial): Promise<boolean> {
  if (!locators[0]) return true
  const frame = frameOf(locators[0])
  const found = await run.read({ tab: step.tab, frame }, 'findEach', { queries: [locators[0].slice(frame.length)] })
  return found?.[0]?.visible === true
}

/** A locator that finds several elements before the step would fail the spec at once, if the old view still showed. */
async function unambiguous(run: Playback, candidate: Candidate): Promise<Candidate[]> {
  const { tab, root, query, that } = candidate.assertion
  if (root || that === 'gone' || candidate.survives) return [candidate]
  for (const count of ['gone', 'single'] as const) if (await run.holds({ tab, query, that: count })) return [candidate]
  const visible: Query = [...query, { by: 'filter', visible: true }]
  return that === 'visible' ? [{ ...candidate, assertion: { tab, query: visible, that: 'single' } }] : []
}

export async function confirm(
  run: Playback,
  trial: StepTrial,
  next: StepTrial | undefined,
  timeout: number,
): Promise<void> {
  const { step } = trial
  step.query = (await workingLocators(run, step, trial.locators, timeout))[0] ?? step.query
  const checkable = await Promise.all(trial.candidates.map((it) => unambiguous(run, it)))
  const candidates = await filter(
    checkable.flat(),
    async ({ assertion, survives }) => survives === true || !(await run.holds(assertion)),
  )
  trial.reveals = next !== undefined && !(await isReachable(run, next))
  const from = run.urlOf(step.tab)

  await run.perform(step)
  const [best] = candidates.toSorted((a, b) => b.rank - a.rank)
  if (best) await run.comesToHold(best.assertion, Math.max(best.delay, 0) + GRACE_MS)
  for (const { assertion, ready } of candidates) if (ready) await run.comesToHold(assertion, GRACE_MS)
  trial.replayedIn = Date.now() - run.began
  if (next) await workingLocators(run, next.step, next.locators, timeout)
  for (const { call, delays } of trial.requests.filter(({ call }) => isWrite(call)))
    await run.until(
      step.tab,
      run.began + Math.max(...delays) + GRACE_MS - Date.now(),
      () => exchangeFor(call, run.exchanges) !== undefined,
    )
  await run.settle(step.tab)

  trial.candidates = await filter(candidates, ({ assertion }) => run.holds(assertion))
  trial.moves &&= run.urlOf(step.tab) !== from
  trial.requests = trial.requests.filter(({ call, delays }) => {
    const exchange = exchangeFor(call, run.exchanges)
    return exchange && delays.push(exchange.start - run.began)
  })
}
