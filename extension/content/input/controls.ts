/** What kind of control an element is. */

export type TextField = HTMLInputElement | HTMLTextAreaElement

const TEXT_TYPES = ['text', 'search', 'url', 'tel', 'email', 'password', 'number']
export const DATE_TYPES = ['date', 'time', 'datetime-local', 'month', 'week']

export function asInput(element: unknown, ...types: string[]): HTMLInputElement | undefined {
  return element instanceof HTMLInputElement && types.includes(element.type) ? element : undefined
}

export function asTextField(element: unknown): TextField | undefined {
  return element instanceof HTMLTextAreaElement ? element : asInput(element, ...TEXT_TYPES)
}

export function isRichText(element: unknown): boolean {
  return element instanceof HTMLElement && element.isContentEditable
}

/** The outermost element of the editable region that holds the node. */
export function editingHostOf(node: Node | null): HTMLElement | undefined {
  let host: HTMLElement | undefined
  let element = node instanceof HTMLElement ? node : node?.parentElement
  for (; element?.isContentEditable && !host?.matches('body'); element = element.parentElement) host = element
  return host
}

export function isDisabledControl(element: Element): boolean {
  return element.matches(':is(button, input, select, textarea, option):disabled')
}

export function isFrame(element: unknown): element is HTMLIFrameElement {
  if (element instanceof HTMLObjectElement) return element.contentWindow !== null
  return element instanceof Element && (element.localName === 'iframe' || element.localName === 'frame')
}

export interface EditContext extends EventTarget {
  text: string
  selectionStart: number
  selectionEnd: number
  updateText(start: number, end: number, text: string): void
  updateSelection(start: number, end: number): void
}

export function editContextOf(element: unknown): EditContext | undefined {
  return element instanceof HTMLElement
    ? ((Reflect.get(element, 'editContext') as EditContext | null) ?? undefined)
    : undefined
}
