/** Copy, cut and paste, with a clipboard that belongs to the test. The user's own is never read or written. */
import { type ClipboardContents, imageFileOf } from '../../../shared/input-calls.ts'
import { withoutMarks } from '../../../shared/state-marks.ts'
import { asInput, asTextField } from '../controls.ts'
import { REACHES_PAGE } from '../dispatch/fire.ts'
import { fireWithData, setTransferMode } from '../dispatch/transfer.ts'
import { focusedElement } from '../focus/focus.ts'
import { askWorker } from '../surroundings.ts'
import { applyEdit, type Edit, editTarget, fireBeforeInput, fireTextInput, runEdit } from './edit.ts'
import { selectionAround } from './selection.ts'

/** Clipboard events go to where the selection starts. */
function eventTarget(): Element {
  const focused = focusedElement()
  const selection = selectionAround(focused ?? document.documentElement)
  const start = asTextField(focused) ?? (selection.rangeCount > 0 ? selection.getRangeAt(0).startContainer : focused)
  return (start instanceof Element ? start : start?.parentElement) ?? document.body ?? document.documentElement
}

function selectedContents(): ClipboardContents | undefined {
  const focused = focusedElement()
  const selection = selectionAround(focused ?? document.documentElement)
  if (selection.type !== 'Range' || asInput(focused, 'password')) return undefined
  const text = selection.toString()
  if (asTextField(focused)) return { 'text/plain': text }
  const range = selection.getRangeAt(0)
  let fragment: Node = range.cloneContents()
  // Part of a bold word is still bold.
  for (let node: Node | null = range.commonAncestorContainer; node; node = node.parentNode) {
    if (!(node instanceof Element)) continue
    if (getComputedStyle(node).display !== 'inline' || node.hasAttribute('contenteditable')) break
    const wrapper = node.cloneNode()
    wrapper.appendChild(fragment)
    fragment = wrapper
  }
  const holder = document.createElement('div')
  holder.append(fragment)
  return { 'text/plain': text.replaceAll('\u00a0', ' '), 'text/html': withoutMarks(holder.innerHTML) }
}

function contentsOf(transfer: DataTransfer): ClipboardContents {
  return Object.fromEntries(transfer.types.map((type) => [type, transfer.getData(type)]))
}

function transferOf(contents: ClipboardContents): DataTransfer {
  const transfer = new DataTransfer()
  for (const [type, data] of Object.entries(contents)) {
    if (type.startsWith('image/')) transfer.items.add(imageFileOf(type, data))
    else transfer.setData(type, data)
  }
  return transfer
}

/** The event and the reading of the selection come before the first `await`, as `execCommand('copy')` needs. */
export async function copy(isCut: boolean): Promise<void> {
  if (asInput(focusedElement(), 'password')) return
  const clipboardData = new DataTransfer()
  const event = new ClipboardEvent(isCut ? 'cut' : 'copy', { ...REACHES_PAGE, clipboardData })
  setTransferMode(clipboardData, 'writable')
  eventTarget().dispatchEvent(event)
  setTransferMode(clipboardData, 'over')
  if (event.defaultPrevented) {
    if (clipboardData.types.length > 0) await askWorker('writeClipboard', contentsOf(clipboardData))
    return
  }
  const contents = selectedContents()
  if (!contents || (isCut && !editTarget())) return
  const written = askWorker('writeClipboard', contents)
  if (isCut) await runEdit({ inputType: 'deleteByCut', command: 'delete' })
  await written
}

/** The edit that puts pasted or dropped contents into `target`. */
export function insertionOf(inputType: string, target: HTMLElement, dataTransfer: DataTransfer): Edit {
  const text = dataTransfer.getData('text/plain')
  if (asTextField(target)) {
    const value = target instanceof HTMLInputElement ? text.replace(/[\r\n]+$/, '').replace(/\r?\n/g, ' ') : text
    return { inputType, command: 'insertText', value, data: value }
  }
  const html = target.contentEditable === 'plaintext-only' ? '' : dataTransfer.getData('text/html')
  return { inputType, command: html ? 'insertHTML' : 'insertText', value: html || text, dataTransfer }
}

export async function paste(asPlainText: boolean): Promise<void> {
  const stored = await askWorker('readClipboard', null)
  const contents = asPlainText ? { 'text/plain': stored['text/plain'] ?? '' } : stored
  const clipboardData = transferOf(contents)
  const event = new ClipboardEvent('paste', { ...REACHES_PAGE, clipboardData })
  if (!(await fireWithData(eventTarget(), event, clipboardData, 'readable'))) return
  const target = editTarget()
  const edit = target && insertionOf('insertFromPaste', target, transferOf(contents))
  if (!target || !edit?.value) return
  if ((await fireBeforeInput(target, edit)) && (await fireTextInput(target, edit.data ?? ''))) await applyEdit(edit)
}
