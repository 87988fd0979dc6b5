/** Actions that go through focus and the selection. */
import type { ActionOf } from '../../../framework/shared/protocol/actions.ts'
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import type { ContentStep } from '../commands/step.ts'
import { controlOf, wrongElement } from '../dom/element-state.ts'
import { isSecretField } from '../dom/element-text.ts'
import { asInput, asTextField, DATE_TYPES, editingHostOf, isRichText } from '../input/controls.ts'
import { pickValue } from '../input/defaults/date-fields.ts'
import { selectionAround } from '../input/defaults/selection.ts'
import { pathOf } from '../input/flat-tree.ts'
import { focusedElement, focusSettled, moveFocus, syncFocus } from '../input/focus/focus.ts'
import { play } from '../input/play.ts'
import { describeElement } from '../locators/explain.ts'
import { NotYet, waitForOne, withOne } from '../locators/locate.ts'
import { nextTask } from '../waiting/clock.ts'
import { perform, turns } from './perform.ts'
import { lacksState } from './readiness.ts'

/** Inputs that take their value whole, not as typed text. */
const PICKED_TYPES = [...DATE_TYPES, 'color', 'range']

function holdsFocus(element: Element): boolean {
  return pathOf(focusedElement()).includes(editingHostOf(element) ?? element)
}

async function takeFocus(element: Element): Promise<void> {
  if (focusedElement() !== element) moveFocus(editingHostOf(element) ?? element)
  await focusSettled()
  await nextTask()
}

async function selectAllOf(element: Element): Promise<void> {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select()
  else {
    selectionAround(element).selectAllChildren(element)
    // Editors learn of the selection from `selectionchange`.
    await nextTask()
  }
  syncFocus()
}

function refusesFocus(): NotYet {
  const holder = focusedElement()
  return new NotYet('ElementNotReady', () => {
    const instead = holder ? `: ${describeElement(holder)} has it` : ''
    return `It does not take focus${instead}. It may be hidden, disabled, inert, or behind a modal dialog.`
  })
}

/** Keys for something that cannot take focus at all, such as the body, go to wherever focus is. */
async function focusForKeys(element: Element): Promise<NotYet | undefined> {
  let hadFocus = false
  const note = (): void => void (hadFocus = true)
  // A box of a one-time code may hand focus on to the next, as it does for a person.
  element.addEventListener('focus', note)
  await takeFocus(element)
  element.removeEventListener('focus', note)
  if (hadFocus || holdsFocus(element)) return undefined
  const isControl = element.matches('input, textarea, select, button, a[href], [tabindex]') || isRichText(element)
  const isHidden = isControl && !element.checkVisibility({ visibilityProperty: true })
  return isHidden || (isControl && focusedElement()) ? refusesFocus() : undefined
}

export async function focus({ forKeys, events }: ActionOf<'focus'>, step: ContentStep): Promise<ActionResult> {
  let holder: Element | null | undefined
  const target = await withOne(step, async (element) => {
    const control = element instanceof HTMLLabelElement ? controlOf(element) : element
    if (!forKeys) return control
    return turns.run(async () => {
      const refusal = await focusForKeys(control)
      holder = focusedElement()
      return refusal ?? control
    })
  })
  return perform(step, { secret: isSecretField(target), unfinished: !events }, async () => {
    if (focusedElement() !== holder) await takeFocus(target)
    if (events) await play(events)
  })
}

export async function blur(step: ContentStep): Promise<ActionResult> {
  const element = await waitForOne(step)
  return perform(step, {}, () => holdsFocus(element) && moveFocus(null))
}

export async function selectText({ force }: ActionOf<'selectText'>, step: ContentStep): Promise<ActionResult> {
  const element = await withOne(
    step,
    (found) => (force ? undefined : lacksState(found, ['visible'])) ?? controlOf(found),
  )
  return perform(step, {}, async () => {
    await takeFocus(element)
    await selectAllOf(element)
  })
}

function pick(input: HTMLInputElement, text: string, step: ContentStep): Promise<ActionResult> {
  const value = input.type === 'color' ? text.trim().toLowerCase() : text.trim()
  const trial = input.cloneNode() as HTMLInputElement
  trial.value = value
  if (trial.value !== value) {
    throw step.failure('InvalidArgument', `${JSON.stringify(text)} is not a value that this ${input.type} input takes.`)
  }
  return perform(step, {}, async () => {
    await takeFocus(input)
    await pickValue(input, value)
  })
}

function assertTakes(field: Element, text: string, step: ContentStep): void {
  if (!asTextField(field) && (field instanceof HTMLInputElement || !isRichText(field))) {
    throw wrongElement(field, 'a text input, a textarea or editable content')
  }
  if (asInput(field, 'number') && Number.isNaN(Number(text))) {
    throw step.failure('InvalidArgument', 'It is a number input, and the text is not a number.')
  }
}

export async function fill({ text, force, events }: ActionOf<'fill'>, step: ContentStep): Promise<ActionResult> {
  const field = await withOne(step, async (element) => {
    const control = controlOf(element)
    const lacking = force ? undefined : lacksState(element, ['visible', 'editable'])
    if (lacking || asInput(control, ...PICKED_TYPES)) return lacking ?? control
    assertTakes(control, text, step)
    if ((await turns.run(() => takeFocus(control).then(() => holdsFocus(control)))) || force) return control
    // The text would go into whatever has focus instead, and it may be a password.
    return refusesFocus()
  })
  const picked = asInput(field, ...PICKED_TYPES)
  if (picked) return pick(picked, text, step)
  return perform(step, { secret: isSecretField(field), unfinished: !events }, async () => {
    // Another step may have had its turn since.
    if (!holdsFocus(field)) await takeFocus(field)
    await selectAllOf(field)
    if (events) await play(events)
  })
}
