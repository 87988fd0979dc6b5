/** Which element a person means, of all those under the pointer or around the caret. */
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { composedParent, deepElementAt } from '../dom/shadow-roots.ts'
import { slotOfTextAt } from '../input/flat-tree.ts'
import { FIELD, INNER_CONTROL, nameOf, roleOf } from '../locators/locator-candidates.ts'

const CONTROL_ROLES = new Set(
  `button checkbox combobox link menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton
  switch tab textbox treeitem`.split(/\s+/),
)
const NOT_FILLED = /^(?:button|checkbox|file|hidden|image|radio|reset|submit)$/

export function closest(element: Element, fits: (outer: Element) => boolean): Element | undefined {
  for (let outer: Element | null = element; outer && outer !== document.body; outer = composedParent(outer)) {
    if (fits(outer)) return outer
  }
  return undefined
}

export function isToggle(element: Element | null): element is HTMLInputElement {
  return element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio')
}

/** A code editor or a terminal takes keys through a field that nobody sees, and whose value is not its text. */
export function isKeyCatcher(element: Element | null | undefined): boolean {
  if (!(element instanceof HTMLTextAreaElement))
    return Boolean(element && (element as { editContext?: unknown }).editContext)
  const { opacity, zIndex } = getComputedStyle(element)
  return element.offsetWidth <= 2 || element.offsetHeight <= 2 || opacity === '0' || Number(zIndex) < 0
}

export function isTextField(element: Element | null): element is HTMLInputElement | HTMLTextAreaElement {
  if (isKeyCatcher(element)) return false
  return (
    element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !NOT_FILLED.test(element.type))
  )
}

/** The outermost element of the rich editor that holds this one. */
export function editorOf(element: Element): HTMLElement | undefined {
  if (!(element instanceof HTMLElement) || !element.isContentEditable) return undefined
  const outer = element.parentElement
  return (outer && outer !== document.documentElement && editorOf(outer)) || element
}

export function isControl(element: Element): boolean {
  return CONTROL_ROLES.has(roleOf(element) ?? '') || element.matches('label, summary, input')
}

/** What is under the pointer. Text in a component's slot stands for the control that the component has put around it. */
export function hitAt(x: number, y: number): Element | null {
  const hit = deepElementAt(x, y)
  const slot = hit && slotOfTextAt(hit, x, y)
  return slot && closest(slot, (outer) => outer === hit || isControl(outer)) !== hit ? slot : hit
}

export const SLIDER = 'input[type=range], [role=slider]'

/** A slider's rail lies beside its thumb, and a drawn switch beside its input. The box around both takes the click. */
function boxAround(part: Element): Element | undefined {
  if (part.querySelector(INNER_CONTROL) || part.closest('svg, canvas, img')) return undefined
  for (let box = part.parentElement, up = 0; box && up < 2 && !box.textContent.trim(); box = box.parentElement, up++) {
    const [control, ...more] = box.querySelectorAll(INNER_CONTROL)
    if (!control || more.length > 0) continue
    const { x, y, width, height } = box.getBoundingClientRect()
    return control.matches(SLIDER) || part.contains(deepElementAt(x + width / 2, y + height / 2)) ? box : undefined
  }
  return undefined
}

/** The button of an icon, the editor of a word, the field of a label. */
export function controlAround(element: Element): Element {
  const editor = editorOf(element)
  if (editor) return editor
  const control = closest(element, isControl)
  if (control instanceof HTMLLabelElement && control.control) return control.control
  if (control) return control.closest('select') ?? control
  const box = boxAround(element)
  if (box) return box
  let plain = element.closest('svg:not(:has(text, [role], title))') ?? element
  // A bare icon stands for the element that has made it look clickable.
  for (let outer = composedParent(plain); outer && !plain.textContent?.trim(); outer = composedParent(plain)) {
    if (
      plain.matches('canvas, img[alt], [aria-label], [title], [data-testid]') ||
      getComputedStyle(outer).cursor !== 'pointer'
    )
      break
    plain = outer
  }
  return plain
}

/** A dropdown may hold its closed list, and its text is then that of all its options. Its caption takes the same click. */
export function captionOf(control: Element): Element {
  if (!(control instanceof HTMLElement) || control.matches(FIELD) || editorOf(control) || nameOf(control))
    return control
  const shown = normalizeSpace(control.innerText)
  if (!shown || shown === normalizeSpace(control.textContent)) return control
  const holders = [...control.querySelectorAll('*')].filter(
    (it) => normalizeSpace(it.textContent) === shown && it.checkVisibility(),
  )
  const caption = holders.at(-1)
  return caption && controlAround(caption).contains(control) ? caption : control
}

/** A checkbox that is drawn by its label cannot be clicked itself. */
export function reachable(control: Element): Element {
  const label = control instanceof HTMLInputElement && isToggle(control) ? control.labels?.[0] : undefined
  if (!label) return control
  const { x, y, width, height } = control.getBoundingClientRect()
  return width > 2 && height > 2 && deepElementAt(x + width / 2, y + height / 2) === control ? control : label
}

/** Listeners outside a closed shadow root see only its host. */
export function focused(): Element | undefined {
  let element = document.activeElement
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement
  const isNone = element === null || (element === document.body && !document.body.isContentEditable)
  return isNone ? undefined : element!
}
