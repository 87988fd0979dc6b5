/** What `record`, `convert` and `monitor export` say of the spec that they have written. */
import { relative } from 'node:path'
import type { SpecLine, Verification } from '../../../recorder/check.ts'
import { AGAINST, type Delivery } from '../../../recorder/deliver.ts'
import { COPY_WARNING } from '../../../recorder/site-copy.ts'
import { report, type Output } from '../command-line/command.ts'
import { placeOf } from './spec-place.ts'

const MAX_MISSES = 3

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

function indented(text: string): string {
  return text.replace(/^(?=.)/gm, '  ')
}

function listed(lines: SpecLine[]): string[] {
  return lines.map(({ line, text }) => `  ${line}: ${text}`)
}

function renderPass({
  against,
  doubt,
  withClockMoved,
  noticed = [],
  unnoticed = [],
  unguarded = [],
}: Verification): string[] {
  const passes = `passes against ${AGAINST[against]}`
  const also = [
    ...(withClockMoved && against === 'copy' ? [', also with the clock a month ahead'] : []),
    ...(noticed.length > 0
      ? [`, and fails on a wrong answer to line ${noticed.map(({ line }) => line).join(', ')}`]
      : []),
  ]
  return [
    doubt
      ? `The spec ${passes}, but is not verified: ${doubt}.`
      : `The spec is verified: it ${passes}${also.join('')}.`,
    ...(unnoticed.length > 0
      ? ['The page shows nothing of the answer to these, so only their request is asserted:', ...listed(unnoticed)]
      : []),
    ...(unguarded.length > 0
      ? ['No assertion guards these steps. The spec may pass if they do nothing:', ...listed(unguarded)]
      : []),
  ]
}

function faultOf({ against, misses }: Verification): string[] {
  if (against === 'live' || misses?.length === 0) {
    return [
      `${misses ? 'The copy had every answer when the steps were tried, so the fault is in the spec. ' : ''}Edit that step, or record again.`,
    ]
  }
  const lacking = misses?.slice(0, MAX_MISSES).map(indented) ?? []
  return [
    ...(misses
      ? ['The fault is in the copy, which lacks what the page asked for:', ...lacking]
      : ['The fault may be in the copy.']),
    'Run the spec itself to see, if its steps may be repeated.',
  ]
}

export function renderNotes({ copy = [], recording = [] }: Delivery['notes'] = {}): string[] {
  const under = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [heading, ...lines.map(indented)] : []
  return [...under('In the copy of the site:', copy), ...under('In the recording:', recording)]
}

function render({ out, steps, assertions, variables, warnings, copy, notes, verification }: Delivery): string {
  const lines = [`Wrote ${out}: ${counted(steps, 'step')}, ${counted(assertions, 'assertion')}.`]
  if (variables.length > 0) lines.push(`It needs ${variables.join(' and ')} in its environment.`)
  if (copy) lines.push(`Warning: ${copy} ${COPY_WARNING}`)
  lines.push(...renderNotes(notes), ...warnings.map((warning) => `Warning: ${warning}`))
  if (assertions === 0)
    lines.push('Warning: The spec asserts nothing, since no step had an effect that is known. Add an expect().')
  if (!verification) lines.push('It has not been run.')
  else if (verification.passed) lines.push(...renderPass(verification))
  else {
    const { against, line, step, reason } = verification
    const where = line ? `, at ${out}:${line}` : ''
    lines.push(
      `The spec fails against ${AGAINST[against]}${where}`,
      ...(step ? [step] : []),
      '',
      indented(reason),
      '',
      ...faultOf(verification),
    )
  }
  return lines.join('\n')
}

export async function reportDelivery(given: Delivery, cwd: string): Promise<Output> {
  const { command, warnings } = await placeOf(given.out, cwd)
  const delivery = { ...given, command, warnings: [...given.warnings, ...warnings] }
  const shown = { ...delivery, out: relative(cwd, delivery.out), copy: delivery.copy && relative(cwd, delivery.copy) }
  return report(
    shown,
    (safe) => render(safe) + (safe.command ? `\nRun it with \`${safe.command}\`.` : ''),
    delivery.verification?.passed === false ? 1 : undefined,
  )
}
