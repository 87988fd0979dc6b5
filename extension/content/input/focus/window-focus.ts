/** The setting `keepsFocus`. A person goes to the debugger's panel and back, which would close the page's open menu. */
import { listen } from '../../../shared/lasting-listeners.ts'
import { relay } from '../../messaging/link.ts'

/** From the window's loss of the OS focus until the events of its return are over. */
let isAway = false

function onLeave(event: FocusEvent): void {
  if (!event.isTrusted || !relay.settings?.keepsFocus || document.hasFocus()) return
  // An element that really loses the focus is no longer the active one. A frame may lose it to another frame.
  const isWindows = event.target === window ? window === top || isAway : event.target === document.activeElement
  if (!isWindows) return
  isAway = true
  event.stopImmediatePropagation()
}

function onReturn(event: FocusEvent): void {
  if (!event.isTrusted || !isAway) return
  event.stopImmediatePropagation()
  const hasElement = document.activeElement !== null && document.activeElement !== document.body
  if (event.type === 'focusin' || (event.target === window && !hasElement)) isAway = false
}

export function hideWindowFocus(): void {
  for (const type of ['blur', 'focusout'] as const) listen(window, type, onLeave)
  for (const type of ['focus', 'focusin'] as const) listen(window, type, onReturn)
}
