import { isSecretField } from '../dom/element-text.ts'
import { descendants } from '../dom/shadow-roots.ts'
import { changes } from './changes.ts'

const MAX_TEXTS = 20_000
/** With no contrast, all that is opaque turns the same grey. The text is also hidden, for when it overflows. */
const GREYED = {
  filter: 'contrast(0)',
  'background-color': '#000',
  '-webkit-text-fill-color': 'transparent',
  'text-shadow': 'none',
  'fill-opacity': '0',
}

function ownTexts(element: Element): string[] {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return [element.value]
  if (element.matches('script, style')) return []
  const nodes = [...element.childNodes, ...(element.shadowRoot?.childNodes ?? [])]
  return [nodes.map((node) => (node instanceof Text ? node.data : '')).join('')]
}

export function shownTexts(): string[] {
  const texts = new Set<string>()
  for (const element of descendants(document)) {
    for (const text of ownTexts(element)) if (text.trim() && texts.size < MAX_TEXTS) texts.add(text)
  }
  return [...texts]
}

export function showsSecret(element: Element, secretTexts: Set<string>): boolean {
  if (isSecretField(element) && (element as HTMLInputElement).value !== '') return true
  return secretTexts.size > 0 && ownTexts(element).some((text) => secretTexts.has(text))
}

export function greyOut(element: Element): void {
  changes.force(element, GREYED)
}
