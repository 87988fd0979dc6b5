/** Where a page has put back into a field or an editor what was typed earlier, as a form does that was saved. */
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { isSecretField } from '../dom/element-text.ts'
import { descendants } from '../dom/shadow-roots.ts'
import type { ElementText } from './shown-texts.ts'

const EDITOR = '[contenteditable=""], [contenteditable=true]'

export function isValueField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
}

export function enteredTexts(typed: string[]): ElementText[] {
  if (typed.length === 0) return []
  const lines = typed.flatMap((it) => it.split('\n').map(normalizeSpace)).filter((it) => it.length > 3)
  return [...descendants(document)].flatMap((element): ElementText[] => {
    if (isValueField(element)) {
      const isKept = typed.includes(element.value) && element.checkVisibility() && !isSecretField(element)
      return isKept ? [{ element, id: `field|${element.value}`, whole: true }] : []
    }
    if (!element.matches(EDITOR) || !element.checkVisibility()) return []
    return lines.flatMap((line) => {
      const inner = [element, ...element.querySelectorAll('*')].findLast((it) =>
        normalizeSpace(it.textContent).includes(line),
      )
      return inner ? [{ element: inner, id: `editor|${line}`, whole: normalizeSpace(inner.textContent) === line }] : []
    })
  })
}
