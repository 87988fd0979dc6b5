import { RidealongError } from '../../../framework/protocol/errors.ts'

export interface Point {
  x: number
  y: number
}

export interface ClickOptions {
  button?: 'left' | 'right' | 'middle'
  clickCount?: number
  modifiers?: string[]
}

const REACHES_PAGE = { bubbles: true, cancelable: true, composed: true }
const KEY_CODES: Record<string, number> = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, ArrowUp: 38, ArrowDown: 40 }

function modifierFields(names: string[] = []): EventModifierInit {
  const has = (name: string): boolean => names.includes(name)
  return {
    shiftKey: has('Shift'),
    altKey: has('Alt'),
    ctrlKey: has('Control') || has('ControlOrMeta'),
    metaKey: has('Meta'),
  }
}

export async function click(point: Point, options: ClickOptions): Promise<void> {
  let target = document.elementFromPoint(point.x, point.y)
  for (let inner; (inner = target?.shadowRoot?.elementFromPoint(point.x, point.y)) && inner !== target;) target = inner
  if (!target) return
  const button = ['left', 'middle', 'right'].indexOf(options.button ?? 'left')
  const init = {
    ...REACHES_PAGE,
    ...modifierFields(options.modifiers),
    clientX: point.x,
    clientY: point.y,
    button,
    view: window,
  }
  for (let detail = 1; detail <= (options.clickCount ?? 1); detail++) {
    target.dispatchEvent(new PointerEvent('pointerdown', init))
    if (target.dispatchEvent(new MouseEvent('mousedown', { ...init, detail }))) focus(target)
    target.dispatchEvent(new PointerEvent('pointerup', init))
    target.dispatchEvent(new MouseEvent('mouseup', { ...init, detail }))
    target.dispatchEvent(new PointerEvent(button === 0 ? 'click' : 'auxclick', { ...init, detail }))
  }
}

export async function press(chord: string): Promise<void> {
  const names = chord.split(/\+(?!$)/)
  const key = names.pop() ?? ''
  if (key.length !== 1 && !(key in KEY_CODES)) throw new RidealongError('InvalidArgument', `unknown key "${key}"`)
  const target = document.activeElement ?? document.documentElement
  const init = {
    ...REACHES_PAGE,
    ...modifierFields(names),
    key,
    keyCode: KEY_CODES[key] ?? key.toUpperCase().charCodeAt(0),
  }
  if (target.dispatchEvent(new KeyboardEvent('keydown', init))) {
    if (key.length === 1) document.execCommand('insertText', false, key)
    else if (key === 'Enter' && target instanceof HTMLInputElement) target.form?.requestSubmit()
  }
  target.dispatchEvent(new KeyboardEvent('keyup', init))
}

export async function fill(element: Element, text: string): Promise<void> {
  focus(element)
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select()
  else if (element instanceof HTMLElement && element.isContentEditable) getSelection()?.selectAllChildren(element)
  else throw new RidealongError('WrongElement', 'only an <input>, a <textarea> or a [contenteditable] can be filled')
  document.execCommand(text ? 'insertText' : 'delete', false, text)
}

export async function selectOptions(select: HTMLSelectElement, options: HTMLOptionElement[]): Promise<void> {
  for (const option of select.options) option.selected = options.includes(option)
  select.dispatchEvent(new Event('input', { bubbles: true, composed: true }))
  select.dispatchEvent(new Event('change', { bubbles: true }))
}

export function focus(element: Element): void {
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus({ preventScroll: true })
}
