/** The two ends of `setChecked`. The click between them is an ordinary one. */
import type { ActionOf } from '../../../framework/shared/protocol/actions.ts'
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import type { ContentStep } from '../commands/step.ts'
import { checkedOf, controlOf } from '../dom/element-state.ts'
import { findOne, waitForOne } from '../locators/locate.ts'
import { waitFor } from '../waiting/wait.ts'

let toggled: Element | undefined

export async function beforeCheck({ checked }: ActionOf<'beforeCheck'>, step: ContentStep): Promise<ActionResult> {
  const element = await waitForOne(step)
  if (checkedOf(element) === checked) return {}
  if (!checked && controlOf(element).matches('[type=radio], [role=radio]')) {
    throw step.failure('WrongElement', 'A radio button is unchecked by checking another in its group.')
  }
  toggled = element
  return { unfinished: true }
}

export async function afterCheck({ checked }: ActionOf<'afterCheck'>, step: ContentStep): Promise<ActionResult> {
  const clicked = toggled
  toggled = undefined
  // The click has led to this document.
  if (!clicked) return {}
  // It may also have redrawn the element, or removed it as a filtered list does.
  const changed = await waitFor(step, () => {
    const element = clicked.isConnected ? clicked : findOne(step)
    return !element || checkedOf(element) === checked || checkedOf(clicked) === checked || undefined
  })
  if (changed) return {}
  throw step.timedOut('ElementNotReady', `It was clicked once, and is still ${checked ? 'unchecked' : 'checked'}.`)
}
