/** Chrome scrolls to the caret after a key has moved it, and not after a script has. */
import type { Box } from '../../../../framework/shared/tree/node.ts'
import { showBox } from '../../dom/scrolling.ts'
import { asTextField, isRichText, type TextField } from '../controls.ts'
import { focusedElement } from '../focus/focus.ts'
import { selectionAround } from './selection.ts'

interface ValueRanges {
  createValueRange?(start: number, end: number): { getBoundingClientRect(): DOMRect; disconnect(): void }
}

function caretInField(field: TextField & ValueRanges): Box | undefined {
  const offset = field.selectionDirection === 'backward' ? field.selectionStart : field.selectionEnd
  if (offset === null) return undefined
  const range = field.createValueRange?.(offset, offset)
  const box = range?.getBoundingClientRect()
  range?.disconnect()
  if (box?.height) return box
  // An empty line has no box, and an older Chrome measures nothing in a field. Its two ends are known all the same.
  if (field instanceof HTMLInputElement || (offset > 0 && offset < field.value.length)) return undefined
  const { x, y } = field.getBoundingClientRect()
  const top = y + field.clientTop - field.scrollTop + (offset > 0 ? field.scrollHeight - 1 : 0)
  return { x: x + field.clientLeft, y: top, width: 0, height: 1 }
}

function caretAt(node: Node, offset: number): Box | undefined {
  const range = new Range()
  range.setStart(node, offset)
  const beside = node.childNodes[offset] ?? node.lastChild
  // Between elements, a caret has no box of its own.
  if (range.getClientRects().length === 0 && beside) range.selectNode(beside)
  return [...range.getClientRects()].at(offset < node.childNodes.length ? 0 : -1)
}

export function revealCaret(): void {
  const focused = focusedElement()
  const field = asTextField(focused)
  if (!focused || !(field || isRichText(focused))) return
  const { focusNode, focusOffset } = selectionAround(focused)
  const holder = field ?? (focusNode instanceof Element ? focusNode : focusNode?.parentElement)
  const measure = (): Box | undefined => (field ? caretInField(field) : caretAt(focusNode!, focusOffset))
  const first = holder && measure()
  if (holder && first) showBox(holder, () => measure() ?? first, true)
}
