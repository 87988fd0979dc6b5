import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import type { ContentStep } from '../commands/step.ts'
import { notePasswordFields } from '../dom/element-text.ts'
import { isLeaving, watchNavigation } from './navigation-watch.ts'

/** A page has one pointer and one focus, so steps that run at once use them in turn. */
export const turns: Queue = new Queue()

export function perform(step: ContentStep, actionResult: ActionResult, act: () => unknown): Promise<ActionResult> {
  return turns.run(() => performNow(step, actionResult, act))
}

/** The point of no return: whatever happens to the document from here on, the action is not done again. */
export async function performNow(
  step: ContentStep,
  actionResult: ActionResult,
  act: () => unknown,
): Promise<ActionResult> {
  step.commit({ ...actionResult, navigating: true })
  watchNavigation()
  notePasswordFields()
  await act()
  return { ...actionResult, navigating: await isLeaving() }
}
