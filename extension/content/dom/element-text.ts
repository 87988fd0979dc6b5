import { asksForOneTimeCode } from '../../../framework/shared/labelled-secrets.ts'
import { codeBoxesOf, labelsOf } from './code-boxes.ts'

const UNSHOWN = new Set(['script', 'style', 'noscript', 'template', 'head'])
const SECRET_AUTOCOMPLETE = /(?:^|\s)(?:current-password|new-password|one-time-code|cc-number|cc-csc)(?:\s|$)/

/** The text that locators and assertions see: through shadow roots, without scripts, and with a button input's label. */
export function textOf(node: Node): string {
  if (node instanceof Text) return node.data
  if (node instanceof Element && UNSHOWN.has(node.localName)) return ''
  if (node instanceof HTMLInputElement && ['submit', 'button', 'reset'].includes(node.type)) return node.value
  let text = ''
  for (let child = node.firstChild; child; child = child.nextSibling) text += textOf(child)
  return node instanceof Element && node.shadowRoot ? text + textOf(node.shadowRoot) : text
}

/** A field stays secret when a button shows its text. On the global object, for the scripts that are bundled apart. */
const passwordFields = ((window as { ridealongPasswords?: WeakSet<Element> }).ridealongPasswords ??= new WeakSet())

/** Call before the page gets input, by which it may change their type. `near` may be in a shadow root. */
export function notePasswordFields(near?: Element): void {
  const root = (near?.getRootNode() ?? document) as ParentNode
  for (const field of root.querySelectorAll('input[type=password]')) passwordFields.add(field)
}

export function isSecretField(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false
  if (element.type === 'password') passwordFields.add(element)
  return (
    passwordFields.has(element) ||
    SECRET_AUTOCOMPLETE.test(element.autocomplete) ||
    codeBoxesOf(element).length > 0 ||
    (/^(?:text|tel|number)$/.test(element.type) && labelsOf(element).some(asksForOneTimeCode)) ||
    (element.type === 'text' && /pass(?:word|wd|phrase)\d?\]?$/i.test(element.name || element.id))
  )
}
