import { checkOptionNames } from '../../core/options/arguments.ts'
import { oneOf } from '../../core/steps/waits.ts'
import { checkedNumber } from './gestures.ts'
import type { ClickOptions, DragOptions } from './options.ts'

/** The options of all actions, since page objects hand one object to several. */
const NAMES = `button clickCount delay force input modifiers noWaitAfter position scroll signal sourcePosition steps
  strict targetPosition timeout trial`.split(/\s+/)

/** A misspelt `trial` would click, and a misspelt `modifiers` would make a plain click of it. */
export function checkActionOptions(options: (ClickOptions & DragOptions) | undefined): void {
  checkOptionNames('an action', options, NAMES)
  const { scroll = 'auto', position, sourcePosition, targetPosition } = options ?? {}
  oneOf(scroll, ['auto', 'none'], 'scroll')
  for (const [name, point] of Object.entries({ position, sourcePosition, targetPosition }))
    for (const axis of point ? (['x', 'y'] as const) : []) checkedNumber(`${name}.${axis}`, point![axis])
}
