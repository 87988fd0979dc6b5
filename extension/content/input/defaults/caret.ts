/** What the mouse does to the selection: a press places the caret, more clicks or a drag select. */
import { type ButtonInput, MODIFIER_BITS } from '../../../../framework/shared/protocol/device-events.ts'
import type { Point } from '../../../../framework/shared/tree/node.ts'
import { asTextField, editingHostOf, type TextField } from '../controls.ts'
import { fire } from '../dispatch/fire.ts'
import { pathOf, shadowRootsAround } from '../flat-tree.ts'
import { focusedElement, syncFocus } from '../focus/focus.ts'
import { selectionAround } from './selection.ts'

const words = new Intl.Segmenter(undefined, { granularity: 'word' })

/** The element in which a drag would select, and in a text field the offset at which it began. */
let dragging: { within: Element; anchor: number } | undefined

function positionAt({ x, y }: Point, near: Element): CaretPosition | null {
  return document.caretPositionFromPoint(x, y, { shadowRoots: shadowRootsAround(near) })
}

function clampedInto(element: Element, { x, y }: Point): Point {
  const { left, right, top, bottom } = element.getBoundingClientRect()
  const inset = element.clientLeft + 1
  return {
    x: Math.min(Math.max(x, left + inset), right - inset),
    y: Math.min(Math.max(y, top + inset), bottom - inset),
  }
}

function offsetInField(field: TextField, point: Point): number {
  const position = positionAt(clampedInto(field, point), field)
  return position?.offsetNode === field ? position.offset : field.value.length
}

function selectInField(field: TextField, anchor: number, focus: number): void {
  if (field.selectionStart !== null) {
    const direction = focus < anchor ? 'backward' : 'forward'
    return field.setSelectionRange(Math.min(anchor, focus), Math.max(anchor, focus), direction)
  }
  // E-mail and number fields have no selection API, but the document's selection reaches into them.
  const selection = selectionAround(field)
  selection.modify('move', 'backward', 'documentboundary')
  for (let n = 0; n < anchor; n++) selection.modify('move', 'forward', 'character')
  for (let n = Math.abs(focus - anchor); n > 0; n--) {
    selection.modify('extend', focus < anchor ? 'backward' : 'forward', 'character')
  }
}

function wordAround(text: string, offset: number): [number, number] {
  const atEnd = offset >= text.length || text[offset] === '\n'
  const word = words.segment(text).containing(atEnd ? offset - 1 : offset)
  return word ? [word.index, word.index + word.segment.length] : [offset, offset]
}

function pressInField(field: TextField, input: ButtonInput): void {
  const { value, selectionStart, selectionEnd, selectionDirection } = field
  const offset = offsetInField(field, input)
  const held = selectionDirection === 'backward' ? selectionEnd : selectionStart
  const anchor = input.modifiers & MODIFIER_BITS.Shift ? (held ?? offset) : offset
  if (input.clickCount <= 1) {
    dragging = { within: field, anchor }
    selectInField(field, anchor, offset)
  } else if (input.clickCount === 2 && field.type !== 'password') selectInField(field, ...wordAround(value, offset))
  else {
    const end = value.indexOf('\n', offset)
    selectInField(field, value.slice(0, offset).lastIndexOf('\n') + 1, end < 0 ? value.length : end + 1)
  }
}

function selectWord(selection: Selection, { offsetNode, offset }: CaretPosition): void {
  if (!(offsetNode instanceof Text)) return
  const [start, end] = wordAround(offsetNode.data, offset)
  selection.setBaseAndExtent(offsetNode, start, offsetNode, end)
  const reachesEdge = start === 0 || end === offsetNode.length
  if (!reachesEdge || !/[\p{L}\p{N}]/u.test(selection.toString())) return
  // The word may go on in the next node.
  selection.collapse(offsetNode, start + 1)
  selection.modify('move', 'backward', 'word')
  selection.modify('extend', 'forward', 'word')
  while (/\s$/.test(selection.toString())) selection.modify('extend', 'backward', 'character')
}

function selectParagraph(selection: Selection): void {
  selection.modify('move', 'backward', 'paragraphboundary')
  selection.modify('extend', 'forward', 'paragraphboundary')
  selection.modify('extend', 'forward', 'character')
}

function canStartSelection(target: Element): boolean {
  if (editingHostOf(target)) return true
  if (getComputedStyle(target).userSelect === 'none') return false
  return !pathOf(target).some((element) => element.matches('button, input, select, img, [draggable=true]'))
}

export function isOnSelection({ x, y }: Point, near: Element): boolean {
  const selection = selectionAround(near)
  const field = asTextField(near)
  if (selection.type !== 'Range') return false
  if (field) {
    const offset = offsetInField(field, { x, y })
    return focusedElement() === field && offset > (field.selectionStart ?? 0) && offset < (field.selectionEnd ?? 0)
  }
  return [...selection.getRangeAt(0).getClientRects()].some(
    ({ left, right, top, bottom }) => x >= left && x < right && y >= top && y < bottom,
  )
}

export async function placeCaret(target: Element, input: ButtonInput): Promise<void> {
  dragging = undefined
  const field = asTextField(target)
  if (field ? focusedElement() !== field : !canStartSelection(target)) return
  if (!(await fire(target, new Event('selectstart', { bubbles: true, cancelable: true })))) return
  if (field) return pressInField(field, input)

  const selection = selectionAround(target)
  const position = positionAt(input, target)
  if (!position || asTextField(position.offsetNode)) return selection.removeAllRanges()
  const host = editingHostOf(position.offsetNode)
  // Setting the selection would focus an editor that was only clicked next to.
  if (host && !host.contains(target) && !pathOf(target).includes(host)) return selection.removeAllRanges()
  if (input.modifiers & MODIFIER_BITS.Shift && selection.rangeCount > 0) {
    selection.extend(position.offsetNode, position.offset)
  } else selection.collapse(position.offsetNode, position.offset)
  if (input.clickCount === 2) selectWord(selection, position)
  else if (input.clickCount > 2) selectParagraph(selection)
  else dragging = { within: host ?? document.documentElement, anchor: 0 }
  syncFocus()
}

/** A selection that began in a field or an editor stops at its start or its end. */
function sideOf(element: Element, position: CaretPosition | null): 'before' | 'inside' | 'after' {
  if (!position || position.offsetNode.getRootNode() !== element.getRootNode()) return 'inside'
  if (element.contains(position.offsetNode)) return 'inside'
  const range = new Range()
  range.selectNodeContents(element)
  const offset = asTextField(position.offsetNode) ? 0 : position.offset
  return range.comparePoint(position.offsetNode, offset) < 0 ? 'before' : 'after'
}

export function dragSelection(point: Point): void {
  if (!dragging?.within.isConnected) return
  const { within, anchor } = dragging
  const position = positionAt(point, within)
  const side = sideOf(within, position)
  const field = asTextField(within)
  if (field) {
    const end = { before: 0, inside: offsetInField(field, point), after: field.value.length }[side]
    return selectInField(field, anchor, end)
  }
  const selection = selectionAround(within)
  if (!position || selection.rangeCount === 0) return
  const editor = editingHostOf(position.offsetNode)
  if (side !== 'inside') selection.modify('extend', side === 'before' ? 'backward' : 'forward', 'documentboundary')
  else if (editor && editor !== within) selection.extend(editor, 0)
  else if (!asTextField(position.offsetNode)) selection.extend(position.offsetNode, position.offset)
}

export function endSelectionDrag(): void {
  dragging = undefined
}
