/** Of all that has held in each replay, takes the little that a reviewer wants to read. */
import type { Call } from '../steps/background.ts'
import { isWrite } from '../steps/effects.ts'
import { isArrival, isTyping, type RequestCheck } from '../steps/step.ts'
import { RANK } from './candidates.ts'
import type { Candidate, RequestCandidate, StepTrial } from './trial.ts'

/** A request that begins this soon after a step is that step's. One from a timer may be later, but then always is. */
const AT_ONCE_MS = 400
const SPREAD_MS = 500
const STRONG = RANK.notice - 10

/** Nothing ties it to its step but that it came after it. */
export function isWeak({ rank, ready }: Candidate): boolean {
  return rank < STRONG && !ready
}

function isAtOnce({ delays }: RequestCandidate): boolean {
  return Math.min(...delays) < AT_ONCE_MS
}

function carries({ call, body }: RequestCandidate, { fresh }: StepTrial): boolean {
  return body !== undefined || fresh.some((typed) => typed.length > 2 && call.url.includes(encodeURIComponent(typed)))
}

/** What a page also writes when it is only loaded is its own state, such as the layout. */
function isMadeOnLoad({ call }: RequestCandidate, trials: StepTrial[]): boolean {
  const isSame = ({ endpoint, parsed }: Call): boolean =>
    endpoint === call.endpoint && parsed.pathname === call.parsed.pathname && call.method === 'PUT'
  return trials.some(({ step, writes }) => isArrival(step) && writes.some(isSame))
}

function chooseWrites(trial: StepTrial, trials: StepTrial[]): RequestCandidate[] {
  const later = trials.slice(trials.indexOf(trial) + 1)
  const writes = trial.requests.filter(({ call }) => isWrite(call) && call.method !== 'OPTIONS')
  const isSteady = ({ delays }: RequestCandidate): boolean => Math.max(...delays) - Math.min(...delays) < SPREAD_MS
  const isRoutine = ({ call }: RequestCandidate): boolean =>
    trials.filter(({ writes: others }) => others.some(({ endpoint }) => endpoint === call.endpoint)).length > 2
  if (isTyping(trial.step)) {
    const isSentAgain = later.some(
      (it) => it.fresh.includes(trial.fresh.at(-1)!) && it.requests.some(({ body }) => body),
    )
    return isSentAgain ? [] : writes.filter((it) => carries(it, trial) && (isAtOnce(it) || isSteady(it))).slice(-1)
  }
  const carrying = writes.filter((it) => carries(it, trial) && (isAtOnce(it) || !isMadeOnLoad(it, trials)))
  const own = writes
    .filter((it) => !isMadeOnLoad(it, trials))
    .filter((it) => isAtOnce(it) || it.call.method === 'DELETE' || (isSteady(it) && !isRoutine(it)))
  const special = [...carrying, ...own].find((it) => !isRoutine(it))
  const chosen = carrying.find((it) => isAtOnce(it) && !isRoutine(it)) ?? special ?? carrying[0] ?? own[0]
  return chosen ? [chosen] : []
}

function overlaps(a: Candidate, b: Candidate): boolean {
  if (a.value !== undefined && a.value === b.value) return true
  return a.text !== undefined && b.text !== undefined && (a.text.includes(b.text) || b.text.includes(a.text))
}

/** The values that have been asserted since the page was last loaded anew. */
function assertedBefore(trial: StepTrial, trials: StepTrial[]): (string | undefined)[] {
  const before = trials.slice(0, trials.indexOf(trial) + 1)
  return before
    .slice(before.findLastIndex(({ step }) => isArrival(step)))
    .flatMap(({ step, candidates }) => candidates.filter((it) => step.findings?.assertions.includes(it.assertion)))
    .map(({ value }) => value)
}

function chooseResults(
  trial: StepTrial,
  asserted: (string | undefined)[],
  writes: boolean,
  isLast: boolean,
): Candidate[] {
  const isRepeat = ({ value }: Candidate): boolean =>
    !isLast && trial.earlier.includes(value!) && asserted.includes(value)
  const distinct: Candidate[] = []
  for (const candidate of trial.candidates.toSorted((a, b) => b.rank - a.rank))
    if (!candidate.ready && !isRepeat(candidate) && !distinct.some((other) => overlaps(other, candidate)))
      distinct.push(candidate)
  const strong = distinct.filter(({ rank }) => rank >= STRONG)
  const isEcho = ({ value }: Candidate): boolean => trial.fresh.includes(value!)

  // A page that loads gets all its texts in answers, a tip of the day too. What was entered is what the server has kept.
  const kept = isArrival(trial.step) ? strong.filter(({ survives }) => survives) : []
  if (kept.length > 0) return kept.slice(0, 3)
  if (writes || isLast) {
    // A message says what the site means to have done. What else has changed says whether it has.
    const isAllTalk = strong.every(({ kind, value }) => kind === 'notice' && value === undefined)
    const changed = isAllTalk ? distinct.filter(({ rank }) => rank < STRONG && rank > RANK.control).slice(0, 1) : []
    if (strong.length > 0) return [...strong, ...changed].slice(0, 3)
    // A label or a button is a result only where there is no other.
    return [...distinct.slice(0, 1), ...distinct.slice(1, isLast ? 3 : 2).filter(({ rank }) => rank > RANK.control)]
  }
  // Typing has effects by the way, such as a count of letters. What it is for comes later.
  if (isTyping(trial.step)) return strong.filter((it) => !isEcho(it) && trial.requests.length > 0).slice(0, 1)
  if (strong.length > 0) return strong.slice(0, 2)
  return trial.reveals ? [] : distinct.slice(0, 1)
}

export function choose(trial: StepTrial, trials: StepTrial[]): { results: Candidate[]; requests: RequestCheck[] } {
  const { action } = trial.step
  const isOpening = trials.slice(0, trials.indexOf(trial)).every(({ step }) => step.action.do === 'resize')
  if (isOpening || ['assert', 'resize', 'hover'].includes(action.do)) return { results: [], requests: [] }
  const writes = action.do === 'goto' ? [] : chooseWrites(trial, trials)
  const isLast = trials.slice(trials.indexOf(trial) + 1).every(({ step }) => step.action.do === 'assert')
  const results = chooseResults(trial, assertedBefore(trial, trials), writes.length > 0, isLast)
  const isAwaited = ({ ready, delay }: Candidate): boolean => ready === true && results.every((it) => it.delay < delay)
  results.push(...trial.candidates.filter(isAwaited))
  // A read says that the step did something, where nothing else does.
  const isSilent = results.length + writes.length === 0 && !trial.moves && !trial.reveals && !isArrival(trial.step)
  const reads = trial.requests.filter((it) => !isWrite(it.call) && isAtOnce(it) && (isSilent || carries(it, trial)))
  const requests = writes.length > 0 || trial.moves ? writes : reads.slice(0, 1)
  return { results, requests: requests.map(({ call, body }) => ({ call, body })) }
}
