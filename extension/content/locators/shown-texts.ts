/** The short texts that a document shows. What a step adds to them is its likely result. */
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { textOf } from '../dom/element-text.ts'
import { OWN_UI } from '../dom/shadow-roots.ts'
import { TIME } from './locator-candidates.ts'

/** What a person enters is a step, a tooltip comes with the pointer, and a time with the clock. */
const SKIPPED = `script, style, noscript, template, textarea, select, [contenteditable=""], [contenteditable=true],
  [role=tooltip], [role=timer], [role=progressbar], ${TIME}, [${OWN_UI}]`
const MAX_TEXTS = 3000
const MAX_LENGTH = 100
const MAX_CHILDREN = 6

export interface ElementText {
  element: Element
  /** The kind of element, a bar, and the text. It is the same in another run. */
  id: string
  /** It is all of the element's text. */
  whole: boolean
}

function beginningOf(text: string): string {
  return text.length <= MAX_LENGTH ? text : text.slice(0, Math.max(text.lastIndexOf(' ', 60), 0))
}

function isSeen(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return false
  const { width, height, right } = element.getBoundingClientRect()
  return width > 2 && height > 2 && right + scrollX > 0
}

function textsOf(element: Element, own: string[]): ElementText[] {
  const all = element.childElementCount > MAX_CHILDREN ? '' : normalizeSpace(textOf(element))
  const isShort = all.length <= MAX_LENGTH && !element.querySelector(SKIPPED)
  const longest = beginningOf(own.reduce((a, b) => (b.length > a.length ? b : a)))
  const kind = `${element.localName}.${element.classList[0] ?? ''}`.replaceAll('|', '').slice(0, 40)
  const texts = new Set([isShort ? all : '', longest].filter(Boolean))
  return [...texts].map((text) => ({ element, id: `${kind}|${text}`, whole: text === all }))
}

export function shownTexts(): ElementText[] {
  const found: ElementText[] = []
  const visit = (element: Element): void => {
    if (found.length >= MAX_TEXTS || element.matches(SKIPPED)) return
    const nodes = [...element.childNodes, ...(element.shadowRoot?.childNodes ?? [])]
    const own = nodes.flatMap((it) =>
      it instanceof Text && /[\p{L}\p{N}]/u.test(it.data) ? normalizeSpace(it.data) : [],
    )
    if (own.length > 0 && isSeen(element)) found.push(...textsOf(element, own))
    for (const node of nodes) if (node instanceof Element) visit(node)
  }
  if (document.body) visit(document.body)
  return found
}
