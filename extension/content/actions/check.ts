/** The two ends of `setChecked`. The click between them is an ordinary one. */
import { type ActionOf, TOGGLED_TOPIC } from '../../../framework/shared/protocol/actions.ts'
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import type { ContentStep } from '../commands/step.ts'
import { controlOf, hasState } from '../dom/element-state.ts'
import { asInput } from '../input/controls.ts'
import { findOne, waitForOne } from '../locators/locate.ts'
import { relay } from '../messaging/link.ts'
import { nextTask } from '../waiting/clock.ts'
import { waitFor } from '../waiting/wait.ts'

/** The controls that are being clicked, by the id of their step. */
const toggles = new Map<string, { control: Element; hasChanged: boolean; watch: AbortController }>()

function isAs(element: Element, checked: boolean): boolean {
  return hasState(element, 'checked') === checked
}

export async function beforeCheck({ checked, id }: ActionOf<'beforeCheck'>, step: ContentStep): Promise<ActionResult> {
  const control = controlOf(await waitForOne(step))
  if (isAs(control, checked)) return {}
  if (!checked && asInput(control, 'radio')) {
    throw step.failure('WrongElement', 'A radio button is unchecked by checking another in its group.')
  }
  const toggle = { control, hasChanged: false, watch: new AbortController() }
  toggles.set(id, toggle)
  function noteChange(): void {
    if (toggle.hasChanged || !isAs(control, checked)) return
    toggle.hasChanged = true
    // This document may be gone by the time that the step asks.
    relay.post({ page: [[TOGGLED_TOPIC, { id, path: location.pathname }]] })
  }
  const options = { capture: true, signal: toggle.watch.signal }
  control.getRootNode().addEventListener('change', noteChange, options)
  addEventListener('click', () => void nextTask().then(noteChange), options)
  return { unfinished: true }
}

export async function afterCheck(
  { checked, id, changedAt }: ActionOf<'afterCheck'>,
  step: ContentStep,
): Promise<ActionResult> {
  const toggle = toggles.get(id)
  toggles.delete(id)
  // The box did change, and has led to another page. A box of the same name there is another one.
  if (!toggle && changedAt !== undefined && changedAt !== location.pathname) return {}
  const changed = await waitFor(step, () => {
    if (toggle && isAs(toggle.control, checked)) return true
    // The click may have redrawn the element, or removed it as a filtered list does.
    const element = toggle?.control.isConnected ? toggle.control : findOne(step)
    if (element) return isAs(element, checked) || undefined
    if (toggle) return toggle.hasChanged || !(toggle.control instanceof HTMLInputElement) || undefined
    return (changedAt !== undefined && document.readyState !== 'loading') || undefined
  }).finally(() => toggle?.watch.abort())
  if (changed) return {}
  const state = checked ? 'unchecked' : 'checked'
  if (toggle) throw step.timedOut('ElementNotReady', `It was clicked once, and is still ${state}.`)
  const detail = `It was clicked once, which loaded a page and left it ${state}.`
  throw step.timedOut('ElementNotReady', detail, 'If that is what it should do, use click().')
}
