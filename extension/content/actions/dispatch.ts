import { eventClassOf } from '../../../framework/shared/event-classes.ts'
import type { ActionOf } from '../../../framework/shared/protocol/actions.ts'
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import type { ContentStep } from '../commands/step.ts'
import { fire, REACHES_PAGE } from '../input/dispatch/fire.ts'
import { waitForOne } from '../locators/locate.ts'
import { perform } from './perform.ts'

export async function dispatch({ type, init }: ActionOf<'dispatch'>, step: ContentStep): Promise<ActionResult> {
  const element = await waitForOne(step)
  const Kind: new (type: string, init: object) => Event = window[eventClassOf(type, init)]
  // A page's drag handlers count on there being one.
  const dataTransfer = Kind === DragEvent ? new DataTransfer() : undefined
  const fields = { ...REACHES_PAGE, dataTransfer, ...init }
  const event = new Kind(type, fields)
  return perform(step, {}, () => fire(element, event))
}
