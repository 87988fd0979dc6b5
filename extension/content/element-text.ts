const UNSHOWN = new Set(['script', 'style', 'noscript', 'template', 'head'])
const SECRET_AUTOCOMPLETE = /(?:^|\s)(?:current-password|new-password|one-time-code|cc-number|cc-csc)(?:\s|$)/

/** The text that locators and assertions see: through shadow roots, without scripts, and with a button input's label. */
export function textOf(node: Node): string {
  if (node instanceof Text) return node.data
  if (node instanceof Element && UNSHOWN.has(node.localName)) return ''
  if (node instanceof HTMLInputElement && (node.type === 'submit' || node.type === 'button')) return node.value
  let text = ''
  for (let child = node.firstChild; child; child = child.nextSibling) text += textOf(child)
  return node instanceof Element && node.shadowRoot ? text + textOf(node.shadowRoot) : text
}

export function isSecretField(element: Element): boolean {
  return (
    element instanceof HTMLInputElement &&
    (element.type === 'password' || SECRET_AUTOCOMPLETE.test(element.autocomplete))
  )
}
