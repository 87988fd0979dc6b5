/** Runs a written spec, and puts what that and the experiments have shown into the terms of its lines. */
import type { Outcome } from './experiment/experiment.ts'
import { CLOCK_SHIFT_MS } from './experiment/experiment.ts'
import type { Spec } from './spec-source.ts'
import type { SpecStep } from './steps/step.ts'
import { verify, type CheckResult, type Trial } from './verify.ts'

export interface SpecLine {
  line: number
  text: string
}

export type Verification = CheckResult & {
  against: 'copy' | 'live'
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

export async function check(spec: Spec, trial: Trial, outcome: Outcome | undefined): Promise<Verification> {
  const against = trial.copy ? 'copy' : 'live'
  const moves = trial.copy?.archive !== undefined && outcome !== undefined && !outcome.needsClock && !outcome.stopped
  const moved = moves ? await verify({ ...trial, clockOffset: CLOCK_SHIFT_MS }) : undefined
  const result = moved?.passed ? moved : await verify(trial)
  if (!outcome) return { ...result, against }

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
  if (!result.passed) return { ...result, against, misses: against === 'copy' ? outcome.misses : undefined }
  if (outcome.stopped) return { ...result, against }
  return {
    ...result,
    against,
    withClockMoved: moved?.passed ?? !outcome.needsClock,
    noticed: tampered(true),
    unnoticed: tampered(false),
    unguarded: linesOf(outcome.unguarded),
  }
}
