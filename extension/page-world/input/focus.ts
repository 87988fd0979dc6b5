import type { Ask } from './ask.ts'
import { wrapMethod } from './wrap.ts'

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

export function hookFocus(ask: Ask): void {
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
