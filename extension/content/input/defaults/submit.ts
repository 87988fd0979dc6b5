/** https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission */
import { callPage } from '../../messaging/link.ts'
import { asInput, asTextField, DATE_TYPES } from '../controls.ts'
import { fireKeyboardClick } from '../dispatch/fire.ts'
import { syncFocus } from '../focus/focus.ts'

type Control = HTMLInputElement | HTMLButtonElement

function blocksSubmission(control: Element): boolean {
  return Boolean(asTextField(control) ?? asInput(control, ...DATE_TYPES))
}

export async function submitImplicitly(from: HTMLInputElement | HTMLSelectElement, modifiers: number): Promise<void> {
  const { form } = from
  if (!form) return
  // `form.elements` leaves image buttons out.
  const all = (form.getRootNode() as ParentNode).querySelectorAll<Control>('input, button')
  const controls = [...all].filter((control) => control.form === form)
  const button = controls.find(({ type }) => type === 'submit' || type === 'image')
  if (button) {
    if (!button.matches(':disabled')) await fireKeyboardClick(button, modifiers)
  } else if (blocksSubmission(from) && controls.filter(blocksSubmission).length === 1) {
    if (callPage('input.canSubmit') === true) callPage('input.submit', null, form)
    // A control named "requestSubmit" would hide the method.
    else HTMLFormElement.prototype.requestSubmit.call(form)
    syncFocus()
  }
}
