/** The tree as it is rendered and as events travel through it: shadow roots entered, slots filled. */
import { builtin } from '../dom/builtin.ts'
import { composedParent, deepElementAt } from '../dom/shadow-roots.ts'

export function childrenOf(element: Element): Element[] {
  if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return element.assignedElements()
  return [...(element.shadowRoot?.children ?? builtin(element, 'children'))]
}

/** The element, then its ancestors. */
export function pathOf(element: Element | null): Element[] {
  const path: Element[] = []
  for (let step = element; step; step = composedParent(step)) path.push(step)
  return path
}

/** The path up to the top layer, at which `:hover`, `:active` and `:focus-within` stop. */
export function pathInLayer(element: Element | null): Element[] {
  const path = pathOf(element)
  return path.slice(0, path.findIndex((step) => step.matches(':modal, :popover-open')) + 1 || undefined)
}

export function commonAncestor(a: Element, b: Element): Element | undefined {
  const path = pathOf(b)
  return pathOf(a).find((element) => path.includes(element))
}

export function shadowRootsAround(element: Element): ShadowRoot[] {
  return pathOf(element).flatMap(({ parentNode }) => (parentNode instanceof ShadowRoot ? [parentNode] : []))
}

/** `elementFromPoint` gives the host for slotted text, whereas a real event goes to the slot. */
export function slotOfTextAt(host: Element, x: number, y: number): Element | null {
  if (!host.shadowRoot) return null
  const range = new Range()
  for (const node of host.childNodes) {
    if (!(node instanceof Text)) continue
    range.selectNode(node)
    const isHit = [...range.getClientRects()].some(
      ({ left, right, top, bottom, height }) => x >= left && x <= right && y >= top - height && y <= bottom + height,
    )
    if (isHit) return node.assignedSlot
  }
  return null
}

/** The element that a pointer event at this point goes to. */
export function targetAt(x: number, y: number): Element | null {
  const target = deepElementAt(x, y)
  return (target && slotOfTextAt(target, x, y)) ?? target
}
