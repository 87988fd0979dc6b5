import * as z from 'zod/mini'
import { refFor } from '../../../driver/tab/refs.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { LiveRun, Output } from '../command-line/command.ts'
import { findElement, type Element } from '../live/acting.ts'
import { acting } from './actions.ts'
import type { CliActions, Entered } from './cli-actions.ts'
import type { Acting } from './outcome.ts'

const value = z.union([z.string(), z.number(), z.boolean()])
const fieldsSchema = z
  .array(z.union([z.strictObject({ selector: z.string(), value }), z.strictObject({ target: z.string(), value })]))
  .check(z.minLength(1))

interface FillInput extends Acting {
  target?: string
  text?: string
  env?: string
  fields?: unknown
  submit?: string
}

function fieldsOf({ target, text, env, fields }: FillInput): (Entered & { target: string })[] {
  if (fields === undefined && target !== undefined && text !== undefined) return [{ target, text, env }]
  const { data } = fieldsSchema.safeParse(fields)
  if (data && target === undefined)
    return data.map((field) => ({
      target: 'target' in field ? field.target : field.selector,
      text: String(field.value),
    }))
  throw new RidealongError(
    'Usage',
    'fill takes a target and a text, or else `fields`',
    '`fields` is a list such as [{ "selector": "#email", "value": "ada@shop.example" }].',
  )
}

async function submitForm(cliActions: CliActions, field: Element, how: string): Promise<void> {
  const { place } = cliActions
  const button = field.submit && `ref=${refFor(field.target, field.submit)}`
  if (how === 'enter' || (how === 'auto' && !button)) return cliActions.press(['Enter'], field)
  if (how !== 'form') return cliActions.click(await findElement(place, how === 'auto' ? button! : how, 'click'))
  if (!field.inForm)
    throw new RidealongError(
      'WrongElement',
      `${field.source} is in no form`,
      'Submit with `enter`, or name the button.',
    )
  // A control that is named `requestSubmit` would hide the form's own method.
  const code = "(field) => HTMLFormElement.prototype.requestSubmit.call(field.form ?? field.closest('form'))"
  return cliActions.do('submit the form of', field, [{ do: 'submit' }], () => field.locator.evaluate(code))
}

export function fill(input: FillInput, run: LiveRun): Promise<Output> {
  const fields = fieldsOf(input)
  return acting(input, run, async (cliActions) => {
    const filled: Element[] = []
    for (const field of fields) {
      // One field may bring up the next, so each is looked for in its turn.
      filled.push(await findElement(cliActions.place, field.target, 'fill'))
      await cliActions.set(filled.at(-1)!, field)
    }
    const last = filled.findLast(({ takes }) => takes === 'text') ?? filled.at(-1)!
    if (input.submit !== undefined) await submitForm(cliActions, last, input.submit)
  })
}
