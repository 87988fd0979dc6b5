/** Tells the redactor, which is in Node, what only the page can know: which of its texts it calls secrets. */
import { LabelReader, tagOfRole } from '../../../framework/shared/labelled-secrets.ts'
import type { Reply } from '../../../framework/shared/protocol/messages.ts'
import { looksRandom } from '../../../framework/shared/random-strings.ts'
import { listen } from '../../shared/lasting-listeners.ts'
import { codeBoxesOf, labelsOf } from '../dom/code-boxes.ts'
import { isSecretField } from '../dom/element-text.ts'
import { ensureRelay } from './relay.ts'

const ATTRIBUTES = ['id', 'href', 'aria-label', 'data-testid', 'data-clipboard-text']
/** Their answers hold the whole page, or decide what a picture hides. */
const READS_ALL = /^(?:element\.tree|page\.inspect|frame\.snapshot|picture\.texts)$/
const READS_SOME = /^(?:element\.(?:read|check)|world\.call)$/
/** Whether an answer has anything that could be a key or a code. Most have not, and then the page is not read. */
const CANDIDATE = /[\w+/-]{16}|\d{3}[ -]?\d{3}|[A-Za-z\d]{4}-[A-Za-z\d]{4}|[A-Z\d]{4} ?[A-Z\d]{4}|\d[a-z]+\d/

const reported = new Set<string>()

function report(secrets: Iterable<string>): void {
  const fresh = [...secrets].filter((secret) => secret && !reported.has(secret))
  for (const secret of fresh) reported.add(secret)
  if (fresh.length > 0) ensureRelay().post({ page: [['secrets', fresh]] })
}

/** The code in a row of boxes, once all are filled. */
function joinedCode(field: HTMLInputElement): string {
  const characters = codeBoxesOf(field).map(({ value }) => value)
  return characters.includes('') ? '' : characters.join('')
}

function childrenOf(node: ParentNode): Iterable<Node> {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : []
  return assigned.length > 0 ? assigned : ((node instanceof Element && node.shadowRoot) || node).childNodes
}

function readChildren(parent: ParentNode, reader: LabelReader): void {
  // A text may have been appended in pieces.
  let text = ''
  for (const node of childrenOf(parent)) {
    if (node instanceof Text) text += node.data
    if (!(node instanceof Element)) continue
    reader.text(text)
    text = ''
    readElement(node, reader)
  }
  reader.text(text)
}

function readElement(element: Element, reader: LabelReader): void {
  const attributes: Record<string, string> = {}
  if (element.hasAttributes()) for (const name of ATTRIBUTES) attributes[name] = element.getAttribute(name) ?? ''
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
  if (isField) Object.assign(attributes, { 'aria-label': labelsOf(element)[0], name: element.name, type: element.type })
  if (element instanceof HTMLInputElement) {
    attributes.value = element.value
    if (element.value && isSecretField(element)) reader.secrets.add(joinedCode(element))
  }
  reader.open(tagOfRole(element.getAttribute('role')) ?? element.localName, attributes)
  if (element instanceof HTMLTextAreaElement) reader.text(element.value)
  else readChildren(element, reader)
  reader.close()
}

export function reportPageSecrets(): void {
  const reader = new LabelReader()
  if (document.body) readChildren(document.body, reader)
  report(reader.secrets)
}

/** Call before `reply` is sent, so that the redactor knows a secret by the time a spec can print it. */
export function reportSecretsBehind(method: string, reply: Reply): void {
  const isPartial = reply.error !== undefined || READS_SOME.test(method)
  if (isPartial ? CANDIDATE.test(JSON.stringify(reply.error?.message ?? reply.result ?? '')) : READS_ALL.test(method))
    reportPageSecrets()
}

/** What is typed may be sent, and the page be gone, before anything reads it. */
export function reportTypedSecrets(): void {
  listen(window, 'input', (event) => {
    const [field] = event.composedPath()
    if (!(field instanceof HTMLInputElement)) return
    report([joinedCode(field)])
    if (looksRandom(field.value)) reportPageSecrets()
  })
}
