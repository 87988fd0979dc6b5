import type { Acted } from '../../../framework/protocol/commands/frame.ts'
import { notePasswordFields } from '../element-text.ts'
import type { ContentStep } from '../step.ts'
import { isLeaving, watchNavigation } from './navigation-watch.ts'

/** The point of no return: whatever happens to the document from here on, the action is not done again. */
export async function perform(step: ContentStep, acted: Acted, act: () => unknown): Promise<Acted> {
  step.commit({ ...acted, navigating: true })
  watchNavigation()
  notePasswordFields()
  await act()
  return { ...acted, navigating: await isLeaving() }
}
