import { builtin } from './builtin.ts'

/** The elements that may have a shadow root, beside custom ones: https://dom.spec.whatwg.org/#valid-shadow-host-name */
const HOSTS = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
)

/** Marks the host of a control of ours in a page, such as the recorder's bar. Its inside stays closed to locators. */
export const OWN_UI = 'data-ridealong-ui'

const roots = new WeakMap<Element, ShadowRoot>()

/** Elements that were found to have no shadow root. One can be attached at any time, so this is kept only briefly. */
let plainHosts: Set<Element> | undefined

export function rememberPlainHosts(): void {
  plainHosts = new Set()
}

export function forgetPlainHosts(): void {
  plainHosts = undefined
}

function shadowRootOf(this: Element): ShadowRoot | null {
  const name = builtin(this, 'localName')
  if (!(HOSTS.has(name) || name.includes('-')) || !(this instanceof HTMLElement)) return null
  const known = roots.get(this)
  if (known) return known
  if (plainHosts?.has(this) || this.hasAttribute(OWN_UI)) return null
  const root = chrome.dom.openOrClosedShadowRoot(this) ?? null
  if (root) roots.set(this, root)
  else plainHosts?.add(this)
  return root
}

function assignedSlotOf(this: Element | Text): HTMLSlotElement | null {
  const slots = this.parentElement?.shadowRoot?.querySelectorAll('slot') ?? []
  for (const slot of slots) if (slot.assignedNodes().includes(this)) return slot
  return null
}

/** Makes closed shadow roots read as open ones. Prototypes belong to a world, so the page sees no change. */
export function openShadowRoots(): void {
  Object.defineProperty(Element.prototype, 'shadowRoot', { get: shadowRootOf })
  for (const prototype of [Element.prototype, Text.prototype]) {
    const native = Object.getOwnPropertyDescriptor(prototype, 'assignedSlot')!.get as typeof assignedSlotOf
    Object.defineProperty(prototype, 'assignedSlot', {
      get(this: Element | Text) {
        return (this.parentElement?.shadowRoot?.mode === 'closed' ? assignedSlotOf : native).call(this)
      },
    })
  }
}

/** The element that holds this one as it is drawn: its slot, its parent, or its shadow root's host. */
export function composedParent(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentNode
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null
}

export function composedContains(outer: Element, inner: Element | null): boolean {
  while (inner && inner !== outer) inner = composedParent(inner)
  return inner === outer
}

/** Every element below `root`, through shadow roots, in document order. */
export function* descendants(root: ParentNode): Generator<Element> {
  if (root instanceof Element && root.shadowRoot) yield* descendants(root.shadowRoot)
  for (const element of root.querySelectorAll('*')) {
    yield element
    if (element.shadowRoot) yield* descendants(element.shadowRoot)
  }
}

export function deepElementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y)
  if (element?.hasAttribute(OWN_UI))
    element = document.elementsFromPoint(x, y).find((under) => !under.hasAttribute(OWN_UI)) ?? null
  for (let inner; (inner = element?.shadowRoot?.elementFromPoint(x, y)) && inner !== element;) {
    if (inner.getRootNode() !== element?.shadowRoot) break
    element = inner
  }
  return element
}
