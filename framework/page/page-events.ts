import { followConsole, followErrors } from './console.ts'
import type { ContextEvents } from './context.ts'
import { Dialogs } from './dialogs.ts'
import type { Emitter } from './emitter.ts'
import { EVENTS, type Page } from './page.ts'
import type { Tab } from './tab.ts'

/** Passes what happens in a tab on to the listeners of its page, and to those of its context. */
export function relayEvents(page: Page, tab: Tab, context: Emitter<ContextEvents>): void {
  const own = page[EVENTS]
  followConsole(page, tab, (message) => {
    own.emit('console', message)
    context.emit('console', message)
  })
  followErrors(tab, (error) => {
    own.emit('pageerror', error)
    context.emit('weberror', { error: () => error, page: () => page })
  })
  tab.dialogs = new Dialogs(page, tab, {
    listens: () => own.has('dialog') || context.has('dialog'),
    tell(dialog, onError) {
      own.emit('dialog', dialog, onError)
      context.emit('dialog', dialog, onError)
    },
  })
}
