/** The page as it is drawn: through slots and shadow roots, and without what is hidden. */
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { childrenOf } from '../aria/aria-tree.ts'
import { OWN_UI } from '../dom/shadow-roots.ts'

const NEVER_SHOWN = 'script, style, noscript, template, head, datalist'
const NO_INSIDE = 'iframe, textarea, select, video, audio, canvas, object'

export function isShut(element: Element): boolean {
  return element.matches(NEVER_SHOWN) || element.hasAttribute(OWN_UI) || getComputedStyle(element).display === 'none'
}

export function shownChildren(element: Element): Node[] {
  if (element.matches(NO_INSIDE) || getComputedStyle(element).contentVisibility === 'hidden') return []
  return [...childrenOf(element)].filter((child) => (child instanceof Element ? !isShut(child) : child instanceof Text))
}

/** Whether it takes up room and is not invisible. A transparent one counts: styled checkboxes and uploads are such. */
export function isDrawn(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect()
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true })
}

/** `root` and all that is below it, unless it is under `display: none`. */
export function shownElements(root: Element, found: Element[] = []): Element[] {
  found.push(root)
  for (const child of shownChildren(root)) if (child instanceof Element) shownElements(child, found)
  return found
}

export function isInline(element: Element): boolean {
  return /^(?:inline|contents|ruby.*)$/.test(getComputedStyle(element).display) && element.localName !== 'br'
}

function textBelow(element: Element): string {
  const visible = getComputedStyle(element).visibility === 'visible'
  const parts = shownChildren(element).map((child) => {
    if (child instanceof Element) return isInline(child) ? textBelow(child) : ` ${textBelow(child)} `
    return visible ? (child as Text).data : ''
  })
  return parts.join('')
}

/** On one line. `innerText` would stop at a shadow root. */
export function shownText(element: Element): string {
  return normalizeSpace(textBelow(element))
}

/** Cut at a space, since half of a secret is one that the redactor no longer knows. */
export function clip(text: string, length = 80): string {
  if (text.length <= length) return text
  const space = text.lastIndexOf(' ', length)
  return space > 0 ? `${text.slice(0, space)}…` : text.split(' ')[0]!
}

/** Frames that are too small to see are counters and bridges, with nothing to read. */
export function isReadableFrame(element: Element): boolean {
  if (!element.matches('iframe, frame') || !isDrawn(element)) return false
  return element.clientWidth > 4 && element.clientHeight > 4
}
