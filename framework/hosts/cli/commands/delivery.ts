/** What `record`, `convert` and `monitor export` say of the spec that they have written. */
import { relative } from 'node:path'
import type { Delivery } from '../../../recorder/deliver.ts'
import { COPY_WARNING } from '../../../recorder/site-copy.ts'
import { report, type Output } from '../command-line/command.ts'

export const AGAINST = { copy: 'a copy of the site', live: 'the real site' }

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

function indented(text: string): string {
  return text.replace(/^(?=.)/gm, '  ')
}

function render({ out, steps, assertions, variables, warnings, copy, verification }: Delivery): string {
  const lines = [`Wrote ${out}: ${counted(steps, 'step')}, ${counted(assertions, 'assertion')}.`]
  if (variables.length > 0) lines.push(`It needs ${variables.join(' and ')} in its environment.`)
  if (copy) lines.push(`Warning: ${copy} ${COPY_WARNING}`)
  lines.push(...warnings.map((warning) => `Warning: ${warning}`))
  if (assertions === 0)
    lines.push('Warning: The spec asserts nothing, since no step had an effect that is known. Add an expect().')
  if (!verification) lines.push('It has not been run.')
  else if (verification.passed) lines.push(`The spec is verified: it passes against ${AGAINST[verification.against]}.`)
  else {
    const { against, line, step, reason } = verification
    lines.push(
      `The spec fails against ${AGAINST[against]}${line ? `, at ${out}:${line}` : ''}`,
      ...(step ? [step] : []),
      '',
      indented(reason),
      '',
    )
    lines.push(
      against === 'copy'
        ? 'The fault may be in the copy. Run the spec itself to see, if its steps may be repeated.'
        : 'Edit that step, or record again.',
    )
  }
  return lines.join('\n')
}

export function reportDelivery(delivery: Delivery, cwd: string): Output {
  const shown = { ...delivery, out: relative(cwd, delivery.out), copy: delivery.copy && relative(cwd, delivery.copy) }
  return report(shown, render, delivery.verification?.passed === false ? 1 : undefined)
}
