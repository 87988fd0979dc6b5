import type { Ask } from './ask.ts'
import { wrapAccessor, wrapMethod } from './wrap.ts'

const { contains } = Node.prototype

/** In a window without OS focus these move focus silently, so the engine is told after each. */
const MAY_MOVE_FOCUS: [prototype: object, ...methods: string[]][] = [
  [HTMLElement.prototype, 'focus', 'blur', 'showPopover', 'hidePopover', 'togglePopover'],
  [SVGElement.prototype, 'focus', 'blur'],
  [HTMLDialogElement.prototype, 'show', 'showModal', 'close', 'requestClose'],
  [HTMLFormElement.prototype, 'reportValidity', 'requestSubmit'],
  [HTMLInputElement.prototype, 'select', 'reportValidity'],
  [HTMLTextAreaElement.prototype, 'select', 'reportValidity'],
  [HTMLSelectElement.prototype, 'reportValidity'],
  [Selection.prototype, 'addRange', 'collapse', 'setBaseAndExtent', 'selectAllChildren'],
]

function hookRemoval(ask: Ask): void {
  const before =
    (removed: (self: Node, args: unknown[]) => unknown, keepsItself = false) =>
    (native: (...args: unknown[]) => unknown, self: Node, args: unknown[]): unknown => {
      const [node, focused] = [removed(self, args), document.activeElement]
      const isLost = focused !== document.body && node instanceof Node && !(keepsItself && node === focused)
      if (isLost && contains.call(node, focused)) ask('blurForRemoval')
      return native(...args)
    }
  const [itself, children] = [before((self) => self), before((self) => self, true)]
  wrapMethod(
    Node.prototype,
    'removeChild',
    before((_self, [child]) => child),
  )
  wrapMethod(
    Node.prototype,
    'replaceChild',
    before((_self, [, child]) => child),
  )
  wrapMethod(Element.prototype, 'remove', itself)
  wrapMethod(Element.prototype, 'replaceWith', itself)
  wrapMethod(Element.prototype, 'replaceChildren', children)
  wrapAccessor(Element.prototype, 'outerHTML', 'set', itself)
  wrapAccessor(Element.prototype, 'innerHTML', 'set', children)
  wrapAccessor(Node.prototype, 'textContent', 'set', children)
}

export function hookFocus(ask: Ask): void {
  hookRemoval(ask)
  for (const [prototype, ...methods] of MAY_MOVE_FOCUS) {
    for (const method of methods) {
      wrapMethod(prototype, method, (native, self, args) => {
        const result = native(...args)
        const options = method === 'focus' ? (args[0] as { focusVisible?: boolean } | undefined) : undefined
        ask('focusMoved', { method, focusVisible: options?.focusVisible }, self instanceof Element ? self : undefined)
        return result
      })
    }
  }
  wrapMethod(Document.prototype, 'hasFocus', (native, self) => {
    if (native()) return true
    // Frames of one origin call each other's methods, and each has an engine of its own.
    if (self !== document) return self.defaultView?.Document.prototype.hasFocus.call(self) ?? false
    return ask('hasFocus') ?? window === top
  })
}
