import { inspect } from 'node:util'
import { type TARGET, type Target, targetOf } from '../../driver/tab/target.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { OptionChoice } from '../../shared/protocol/actions.ts'

/** An option's value or label, one or more of its properties, or a handle to it. */
export type SelectValue =
  | string
  | {
      /** The option's `value`. */
      value?: string
      /** The option's text. */
      label?: string
      /** The option's position, from 0. */
      index?: number
    }
  | { readonly [TARGET]: Target }

const TYPES = { value: 'string', label: 'string', index: 'number' }

function choiceOf(given: SelectValue): OptionChoice {
  if (typeof given === 'string') return { valueOrLabel: given }
  const target = targetOf(given)
  const last = target?.query.at(-1)
  if (last?.by === 'ref') return { ref: last.key ?? last.ref }
  const fields = Object.entries(Object(given) as object).filter(([, value]) => value !== undefined)
  // With no field to compare, every option would match.
  if (!target && fields.length > 0 && fields.every(([name, value]) => typeof value === Reflect.get(TYPES, name)))
    return given as OptionChoice
  throw new RidealongError(
    'InvalidArgument',
    `selectOption() cannot choose by ${target?.description ?? inspect(given)}`,
    'Pass a string, { value }, { label }, { index } or an element handle.',
  )
}

export function choicesOf(values: SelectValue | readonly SelectValue[] | null): OptionChoice[] {
  return [values ?? []].flat().map(choiceOf)
}
