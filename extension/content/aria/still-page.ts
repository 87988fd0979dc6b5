import { beginAriaCaches, endAriaCaches } from 'ivya/utils'
import { forgetPlainHosts, rememberPlainHosts } from '../dom/shadow-roots.ts'
import { forgetLabels, rememberLabels } from './labels.ts'

/** All that ivya, and our walk of the tree, ask of a computed style. Each property is read from the browser once. */
class StyleFacts {
  readonly #style: CSSStyleDeclaration
  #display: string | undefined
  #visibility: string | undefined
  #content: string | undefined

  constructor(element: Element, pseudo: string | undefined) {
    this.#style = getComputedStyle(element, pseudo)
  }

  get display(): string {
    return (this.#display ??= this.#style.display)
  }

  get visibility(): string {
    return (this.#visibility ??= this.#style.visibility)
  }

  get content(): string {
    return (this.#content ??= this.#style.content)
  }

  get contentVisibility(): string {
    return this.#style.contentVisibility
  }
}

export type { StyleFacts }

let known: Map<string, Map<Element, StyleFacts>> | undefined

export function styleOf(element: Element, pseudo?: string): StyleFacts {
  const styles = known?.get(pseudo ?? '')
  const facts = styles?.get(element) ?? new StyleFacts(element, pseudo)
  styles?.set(element, facts)
  return facts
}

/** Runs `read`, during which the page cannot change, so that each style, name, label and shadow root is worked out once. */
export function whileStill<T>(read: () => T): T {
  if (known) return read()
  known = new Map(['', '::before', '::after'].map((pseudo) => [pseudo, new Map()]))
  // ivya has no cache of styles, and asks for each through this property. The page's world has its own.
  Object.defineProperty(document, 'defaultView', { value: { getComputedStyle: styleOf }, configurable: true })
  rememberPlainHosts()
  rememberLabels()
  beginAriaCaches()
  try {
    return read()
  } finally {
    endAriaCaches()
    forgetLabels()
    forgetPlainHosts()
    Reflect.deleteProperty(document, 'defaultView')
    known = undefined
  }
}
