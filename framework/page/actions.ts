import type { Action, OptionChoice } from '../protocol/actions.ts'
import type { Acted } from '../protocol/commands/frame.ts'
import { RidealongError } from '../protocol/errors.ts'
import { redactor } from '../secrets/redactor.ts'
import type { Point } from '../tree/node.ts'
import type { TimeoutOptions } from './page-options.ts'
import type { Target } from './target.ts'

export interface ActionOptions extends TimeoutOptions {
  /** Skip the waits for a visible, steady, enabled and uncovered element. */
  force?: boolean
}

export interface PointerOptions extends ActionOptions {
  /** From the top left of the element's padding box; by default its middle. */
  position?: Point
}

export interface ClickOptions extends PointerOptions {
  button?: 'left' | 'right' | 'middle'
  clickCount?: number
  modifiers?: ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
}

export type SelectValue = string | { value?: string; label?: string; index?: number }

export function toChoices(values: SelectValue | readonly SelectValue[] | null): OptionChoice[] {
  return [values ?? []].flat().map((value) => (typeof value === 'string' ? { valueOrLabel: value } : value))
}

/** Does one action as one step. */
export function act(target: Target, verb: string, action: Action, options?: TimeoutOptions): Promise<Acted> {
  return target.step(verb, async () => {
    if (action.do === 'fill' && typeof action.text !== 'string') {
      throw new RidealongError('InvalidArgument', `fill() takes a string, and got ${typeof action.text}`)
    }
    const acted = await target.send(verb, 'element.act', { action }, options)
    if (acted.secret && action.do === 'fill') redactor.learn(action.text)
    return acted
  })
}
