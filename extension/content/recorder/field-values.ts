/** What a person enters is a step. What the page then puts into other fields, as a stepper does, is an effect. */
import type { TreeNode } from '../../../framework/shared/tree/node.ts'
import { isSecretField } from '../dom/element-text.ts'

type Value = Pick<TreeNode, 'checked' | 'children'>
/** By ref. */
type Values = Map<string | undefined, { element: Element; value: Value }>

function withValues(node: TreeNode, values: Map<string | undefined, Value>): TreeNode {
  const children = node.children.map((child) => (typeof child === 'string' ? child : withValues(child, values)))
  return { ...node, children, ...values.get(node.ref) }
}

export class FieldValues {
  #now: Values = new Map()
  readonly #at: Record<'look' | 'gesture', Values> = { look: this.#now, gesture: this.#now }
  readonly #entered = new Set<Element>()

  noteInput(field: Element): void {
    this.#entered.add(field)
  }

  rebase(): void {
    this.#at.gesture = this.#now
    this.#entered.clear()
  }

  beginLook(): void {
    ;[this.#at.look, this.#now] = [this.#now, new Map()]
  }

  see(element: Element, { ref, checked, children }: TreeNode): void {
    if (!(element instanceof HTMLSelectElement) && !isSecretField(element))
      this.#now.set(ref, { element, value: { checked, children } })
  }

  /** The two trees, with the values of the fields that the page has changed since then. */
  since(moment: 'look' | 'gesture', before: TreeNode | undefined, after: TreeNode): [TreeNode | undefined, TreeNode] {
    const [old, fresh] = [new Map<string | undefined, Value>(), new Map<string | undefined, Value>()]
    for (const [ref, { element, value }] of this.#now) {
      const was = this.#at[moment].get(ref)?.value
      // The rest of its group is turned off by the one that is chosen.
      const isLeft = element.matches('[type=radio]') && !value.checked
      if (!was || isLeft || this.#entered.has(element) || JSON.stringify(was) === JSON.stringify(value)) continue
      old.set(ref, was)
      fresh.set(ref, value)
    }
    return before && fresh.size > 0 ? [withValues(before, old), withValues(after, fresh)] : [before, after]
  }
}
