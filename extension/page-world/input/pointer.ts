import type { Ask } from './ask.ts'
import { wrapAccessor, wrapMethod } from './wrap.ts'

const EFFECTS = {
  dropEffect: /^(?:none|copy|link|move)$/,
  effectAllowed: /^(?:none|copy|copyLink|copyMove|link|linkMove|move|all|uninitialized)$/,
}

/** The native methods go first: they throw for a bad pointer, and serve real input. */
export function hookPointerCapture(ask: Ask): void {
  for (const method of ['setPointerCapture', 'releasePointerCapture', 'hasPointerCapture'] as const) {
    wrapMethod(Element.prototype, method, (native, self, args) => native(...args) || ask(method, null, self))
  }
}

export function hookDragEffects(ask: Ask): void {
  for (const name of ['dropEffect', 'effectAllowed'] as const) {
    wrapAccessor(DataTransfer.prototype, name, 'get', (native) => ask('dragEffects', {})?.[name] ?? native())
    wrapAccessor(DataTransfer.prototype, name, 'set', (native, _self, [value]) => {
      if (EFFECTS[name].test(String(value))) ask('dragEffects', { [name]: String(value) })
      return native(value)
    })
  }
}
