/** https://html.spec.whatwg.org/multipage/dnd.html#drag-and-drop-processing-model */
import type { PointerInput } from '../../../../framework/shared/protocol/device-events.ts'
import type { DragEffects } from '../../../shared/input-calls.ts'
import { withoutMarks } from '../../../shared/state-marks.ts'
import { asTextField, editingHostOf } from '../controls.ts'
import { placeCaret } from '../defaults/caret.ts'
import { insertionOf } from '../defaults/clipboard.ts'
import { runEdit } from '../defaults/edit.ts'
import { mouseFields } from '../dispatch/pointer-events.ts'
import { fireWithData } from '../dispatch/transfer.ts'
import { pathOf, targetAt } from '../flat-tree.ts'
import { moveFocus } from '../focus/focus.ts'

interface Drag {
  /** None for a drag from outside the page. */
  source?: Element
  data: DataTransfer
  /** As the current event shows them. */
  effects: DragEffects
  /** As `dragstart` left it. */
  allowed: string
  over: Element | null
  /** What a drop would do where the pointer is. */
  operation: string
  /** Whether a drop would go to an editor of Chrome's, for want of a handler. */
  dropsAsText: boolean
}

let drag: Drag | undefined

export function isDragging(): boolean {
  return drag !== undefined
}

/** A constructed DataTransfer ignores both effects, so the page-world hooks keep them here. */
export function dragEffects(change?: Partial<DragEffects>): DragEffects | undefined {
  return drag && Object.assign(drag.effects, change)
}

export function draggableAround(target: Element): Element | undefined {
  if (asTextField(target)) return undefined
  return pathOf(target).find((element) => element instanceof HTMLElement && element.draggable)
}

function initialData(source: Element): DataTransfer {
  const data = new DataTransfer()
  const url = source instanceof HTMLAnchorElement ? source.href : source instanceof HTMLImageElement ? source.src : ''
  if (!url) return data
  if (source instanceof HTMLAnchorElement) data.setData('text/plain', url)
  data.setData('text/uri-list', url)
  data.setData('text/html', withoutMarks(source.outerHTML))
  return data
}

/** Each event has its own, which is of no use to the page afterwards. */
function copyOf(data: DataTransfer): DataTransfer {
  const copy = new DataTransfer()
  for (const { kind, type } of data.items) if (kind === 'string') copy.setData(type, data.getData(type))
  for (const file of data.files) copy.items.add(file)
  return copy
}

function fireDrag(
  held: Drag,
  target: Element,
  type: string,
  input: PointerInput,
  relatedTarget?: Element | null,
): Promise<boolean> {
  const dataTransfer = type === 'dragstart' ? held.data : copyOf(held.data)
  const buttons = type === 'dragstart' ? input.buttons : 0
  const isAtSource = /^drag(?:start|end)?$/.test(type)
  if (type !== 'dragstart')
    held.effects.effectAllowed = isAtSource ? held.allowed : held.allowed.replace('uninitialized', 'all')
  const cancelable = type !== 'dragleave' && type !== 'dragend'
  const event = new DragEvent(type, { ...mouseFields(input), buttons, cancelable, dataTransfer, relatedTarget })
  const mode = type === 'dragstart' ? 'writable' : type === 'drop' ? 'readable' : 'protected'
  return fireWithData(target, event, dataTransfer, mode)
}

function allows(effectAllowed: string, effect: string): boolean {
  return /^(all|uninitialized)$/.test(effectAllowed) || effectAllowed.toLowerCase().includes(effect)
}

function defaultEffect(effectAllowed: string): string {
  const preferred = /^(all|uninitialized)$/.test(effectAllowed) ? ['copy'] : ['move', 'link', 'copy']
  return preferred.find((effect) => allows(effectAllowed, effect)) ?? 'none'
}

/** False if the page refuses the drag. */
export async function startDrag(source: Element, pressedAt: PointerInput): Promise<boolean> {
  const effects = { effectAllowed: 'uninitialized', dropEffect: 'none' }
  drag = {
    source,
    data: initialData(source),
    effects,
    allowed: 'all',
    over: null,
    operation: 'none',
    dropsAsText: false,
  }
  if (!(await fireDrag(drag, source, 'dragstart', pressedAt))) drag = undefined
  else drag.allowed = effects.effectAllowed
  return isDragging()
}

async function offer(
  held: Drag,
  target: Element,
  type: string,
  input: PointerInput,
  from?: Element | null,
): Promise<void> {
  const { effects } = held
  effects.dropEffect = defaultEffect(held.allowed)
  const isAccepted = !(await fireDrag(held, target, type, input, from))
  const isEditable = asTextField(target)?.readOnly === false || editingHostOf(target) !== undefined
  held.dropsAsText = !isAccepted && isEditable && held.data.types.includes('text/plain')
  const isAllowed = isAccepted && allows(held.allowed, effects.dropEffect)
  held.operation = held.dropsAsText ? 'copy' : isAllowed ? effects.dropEffect : 'none'
  effects.dropEffect = 'none'
}

export async function moveDrag(input: PointerInput): Promise<void> {
  const held = drag
  if (!held) return
  const previous = held.over
  const target = targetAt(input.x, input.y)
  held.over = target
  if (held.source) await fireDrag(held, held.source, 'drag', input)
  if (target !== previous) {
    held.operation = 'none'
    if (target) await offer(held, target, 'dragenter', input, previous)
    if (previous) await fireDrag(held, previous, 'dragleave', input, target)
  }
  // Chrome repeats `dragover` for as long as the pointer rests, so one follows `dragenter` here too.
  if (target) await offer(held, target, 'dragover', input)
}

async function dropAsText(target: Element, data: DataTransfer, input: PointerInput): Promise<void> {
  const editor = asTextField(target) ?? editingHostOf(target)
  if (!editor) return
  moveFocus(editor)
  await placeCaret(target, { ...input, type: 'down', button: 'left', clickCount: 1 })
  await runEdit(insertionOf('insertFromDrop', editor, data))
}

export async function endDrag(input: PointerInput, isCancelled: boolean): Promise<void> {
  const held = drag
  if (!held) return
  const operation = isCancelled ? 'none' : held.operation
  held.effects.dropEffect = operation
  if (held.over && operation === 'none') await fireDrag(held, held.over, 'dragleave', input)
  else if (held.over && (await fireDrag(held, held.over, 'drop', input)) && held.dropsAsText) {
    await dropAsText(held.over, copyOf(held.data), input)
  }
  held.effects.dropEffect = operation
  if (held.source) await fireDrag(held, held.source, 'dragend', input)
  drag = undefined
}

/** False if what is at that point does not accept the data. */
export async function dropFromOutside(data: DataTransfer, input: PointerInput): Promise<boolean> {
  const effects = { effectAllowed: 'all', dropEffect: 'none' }
  const held: Drag = { data, effects, allowed: 'all', over: null, operation: 'none', dropsAsText: false }
  drag = held
  await moveDrag(input)
  await endDrag(input, false)
  return held.operation !== 'none'
}
