import type { Ask } from './ask.ts'
import { wrapAccessor, wrapMethod } from './wrap.ts'

export function hookActivation(ask: Ask): void {
  for (const name of ['isActive', 'hasBeenActive'] as const) {
    wrapAccessor(
      UserActivation.prototype,
      name,
      'get',
      (native) => native() || (ask('userActivation')?.[name] ?? false),
    )
  }

  wrapMethod(HTMLInputElement.prototype, 'showPicker', (native, self) => {
    if (self.type === 'file' ? ask('chooseFiles', null, self) : ask('userActivation')?.isActive) return undefined
    return native()
  })
  // The engine hears the click of an input in the document. Many pages click one that they never insert.
  wrapMethod(HTMLElement.prototype, 'click', (native, self) => {
    if (self.isConnected || !(self instanceof HTMLInputElement) || self.type !== 'file') return native()
    const choose = (event: Event): void => {
      if (!event.defaultPrevented && ask('chooseFiles', null, self)) event.preventDefault()
    }
    self.addEventListener('click', choose, { once: true })
    return native()
  })
}
