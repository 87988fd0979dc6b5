/** Edits go through `execCommand`, so Chrome's own editor does the work and keeps the undo stack. */
import { asBrowser } from '../../../shared/as-browser.ts'
import { asTextField, editContextOf, editingHostOf, isRichText } from '../controls.ts'
import { fire, REACHES_PAGE } from '../dispatch/fire.ts'
import { hiding } from '../dispatch/intercept.ts'
import { focusedElement, syncFocus } from '../focus/focus.ts'
import { updateContext } from './edit-context.ts'
import { revealCaret } from './reveal-caret.ts'
import { inText, selectedRange, selectionAround } from './selection.ts'

export interface Edit {
  inputType: string
  /** The name for `execCommand`, and its argument. */
  command: string
  value?: string
  data?: string
  dataTransfer?: DataTransfer
  /** How far the edit reaches from a caret. */
  reach?: [direction: 'backward' | 'forward', granularity: string]
}

/** The field or editing host that keys would edit. */
export function editTarget(): HTMLElement | undefined {
  const focused = focusedElement()
  const field = asTextField(focused)
  if (field) return field.readOnly ? undefined : field
  if (editContextOf(focused)) return focused as HTMLElement
  if (!focused || !isRichText(focused)) return undefined
  return editingHostOf(selectedRange(focused)?.startContainer ?? null)
}

function isCaret(target: HTMLElement): boolean {
  return selectionAround(target).type === 'Caret'
}

function isPlainText(target: HTMLElement): boolean {
  return asTextField(target) !== undefined || target.contentEditable === 'plaintext-only'
}

function targetRanges(target: HTMLElement, { reach }: Edit): StaticRange[] {
  const before = isPlainText(target) || (reach && editContextOf(target)) ? undefined : selectedRange(target)
  if (!before) return []
  if (!reach || !before.collapsed) return [inText(before)]
  const selection = selectionAround(target)
  selection.modify('extend', ...reach)
  const reached = selectedRange(target) ?? before
  selection.collapse(before.startContainer, before.startOffset)
  return [reached.collapsed ? inText(reached) : reached]
}

function inputFields({ inputType, data, dataTransfer }: Edit): InputEventInit {
  return { ...REACHES_PAGE, inputType, data: data ?? null, dataTransfer: dataTransfer ?? null }
}

export function fireBeforeInput(target: HTMLElement, edit: Edit): Promise<boolean> {
  return fire(target, new InputEvent('beforeinput', { ...inputFields(edit), targetRanges: targetRanges(target, edit) }))
}

/** React builds its `onBeforeInput` on this legacy event. A script's `TextEvent` could not leave a shadow tree. */
export async function fireTextInput(target: HTMLElement, data: string): Promise<boolean> {
  return (
    editContextOf(target) !== undefined ||
    fire(target, new InputEvent('textInput', { ...REACHES_PAGE, view: window, data }))
  )
}

export async function applyEdit(edit: Edit): Promise<void> {
  // A listener may have moved focus since the edit was announced.
  const target = editTarget()
  if (!target) return
  const context = editContextOf(target)
  if (context) return updateContext(context, edit)
  if (edit.reach && edit.reach[1] !== 'character' && isCaret(target))
    selectionAround(target).modify('extend', ...edit.reach)
  // `execCommand` names its `input` after the command, which is wrong for a paste or a deleted word.
  const isMisnamed = (event: Event): boolean => event instanceof InputEvent && event.inputType !== edit.inputType
  const misnamed = await asBrowser(() =>
    hiding(target, isMisnamed, () => document.execCommand(edit.command, false, edit.value)),
  )
  if (misnamed.length > 0) await fire(target, new InputEvent('input', { ...inputFields(edit), cancelable: false }))
  syncFocus()
  revealCaret()
}

/** False if nothing editable has focus. */
export async function runEdit(edit: Edit): Promise<boolean> {
  const target = editTarget()
  if (target && (await fireBeforeInput(target, edit))) await applyEdit(edit)
  return target !== undefined
}

export async function insertText(text: string): Promise<boolean> {
  // A read-only field hears of the text too.
  const target = editTarget() ?? asTextField(focusedElement())
  if (!target) return false
  const edit = { inputType: 'insertText', command: 'insertText', value: text, data: text }
  if ((await fireBeforeInput(target, edit)) && (await fireTextInput(target, text))) await applyEdit(edit)
  return true
}

export async function insertBreak(isSoft: boolean): Promise<boolean> {
  const target = editTarget()
  if (!target) return false
  const command = isSoft || isPlainText(target) ? 'insertLineBreak' : 'insertParagraph'
  const edit = { inputType: command, command }
  if ((await fireBeforeInput(target, edit)) && (await fireTextInput(target, '\n'))) await applyEdit(edit)
  return true
}
