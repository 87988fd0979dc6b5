import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import type { ContentStep } from '../commands/step.ts'
import { notePasswordFields } from '../dom/element-text.ts'
import { isLeaving, watchNavigation } from './navigation-watch.ts'

/** The point of no return: whatever happens to the document from here on, the action is not done again. */
export async function perform(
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
