/** Runs a written spec, and puts what that and the experiments have shown into the terms of its lines. */
import type { Outcome } from './experiment/experiment.ts'
import { CLOCK_SHIFT_MS } from './experiment/experiment.ts'
import type { Spec } from './spec-source.ts'
import { isTyping, type SpecStep } from './steps/step.ts'
import { verify, type CheckResult, type Trial } from './verify.ts'

/** Each takes another run of the spec. */
const MAX_WAITS = 3

export interface SpecLine {
  line: number
  text: string
}

export type Verification = CheckResult & {
  against: 'copy' | 'live'
  /** Why a pass proves less than it should. A spec that passes without one is verified. */
  doubt?: string
  /** Whether it passes against the copy with the clock moved. Absent if that was not tried. */
  withClockMoved?: boolean
  /** The steps whose wrong answer makes an assertion on the page fail, and those where only the request's does. */
  noticed?: SpecLine[]
  unnoticed?: SpecLine[]
  /** The spec would pass if these did nothing. */
  unguarded?: SpecLine[]
  /** What the page asked for and the copy lacks. A failure is then the copy's fault. */
  misses?: string[]
}

/** The step that has failed at `line`, or the first of the fields that were filled for it. */
function stepBefore({ lines }: Spec, line: number | undefined): SpecStep | undefined {
  const steps = [...lines].flatMap(([step, at]) => (at <= (line ?? 0) ? [step] : []))
  while (steps.length > 1 && isTyping(steps.at(-2)!)) steps.pop()
  const step = steps.at(-1)
  return step?.action.do === 'goto' || step?.root === 'app' ? undefined : step
}

/** The experiments let the page come to rest before each step, and a spec does not. It is made to where that mends it. */
async function runWithWaits(spec: Spec, trial: Trial, rewrite: () => Promise<Spec>): Promise<[Spec, CheckResult]> {
  let result = await verify(trial)
  for (let waits = 0; !result.passed && waits < MAX_WAITS; waits++) {
    const step = stepBefore(spec, result.line)
    if (!step || step.waits) break
    step.waits = true
    const patient = await rewrite()
    const again = await verify(trial)
    if (!again.passed && stepBefore(patient, again.line) === step) {
      step.waits = false
      return [await rewrite(), result]
    }
    ;[spec, result] = [patient, again]
  }
  return [spec, result]
}

function doubtOf(spec: Spec, outcome: Outcome | undefined, withClockMoved: boolean, line?: number): string | undefined {
  if (spec.assertions === 0) return 'it would pass whatever the site did'
  if (!outcome) return 'the recording has no copy that can be given a wrong answer, so rules chose its assertions'
  if (outcome.misses.length > 0)
    return `the copy lacks what the page has asked for in the experiments: ${outcome.misses[0]!.split('\n')[0]}`
  if (outcome.stopped)
    return `the experiments stopped at line ${spec.lines.get(outcome.stopped)}, so rules chose its assertions from there on`
  const where = line ? ` at line ${line}` : ''
  return withClockMoved
    ? undefined
    : `it has failed${where} with the clock moved, so it depends on the date or on timing`
}

/** `rewrite` writes the spec again, after a change to its steps. */
export async function check(
  trial: Trial,
  outcome: Outcome | undefined,
  rewrite: () => Promise<Spec>,
): Promise<Verification> {
  const against = trial.copy ? 'copy' : 'live'
  const moves =
    trial.copy?.archive !== undefined &&
    outcome !== undefined &&
    !outcome.needsClock &&
    !outcome.stopped &&
    outcome.misses.length === 0
  const written = await rewrite()
  const [spec, moved] = moves
    ? await runWithWaits(written, { ...trial, clockOffset: CLOCK_SHIFT_MS }, rewrite)
    : [written]
  const result = moved?.passed ? moved : await verify(trial)
  if (!result.passed) return { ...result, against, misses: against === 'copy' ? outcome?.misses : undefined }
  const withClockMoved = moved?.passed ?? !outcome?.needsClock
  const doubt = doubtOf(spec, outcome, withClockMoved, moved?.passed === false ? moved.line : undefined)
  if (!outcome || outcome.stopped || outcome.misses.length > 0) return { ...result, against, doubt }

  const source = spec.source.split('\n')
  const linesOf = (steps: SpecStep[]): SpecLine[] =>
    steps
      .map((step) => spec.lines.get(step)!)
      .map((line) => {
        const length = source.slice(line).findIndex((text) => /^(?: {2}[a-z/]|\}|$)/.test(text))
        return {
          line,
          text: source
            .slice(line - 1, line + length)
            .map((it) => it.trim())
            .join(''),
        }
      })
  const tampered = (noticed: boolean): SpecLine[] =>
    linesOf(outcome.tampered.filter((it) => it.noticed === noticed).map(({ step }) => step))
  return {
    ...result,
    against,
    doubt,
    withClockMoved,
    noticed: tampered(true),
    unnoticed: tampered(false),
    unguarded: linesOf(outcome.unguarded),
  }
}
