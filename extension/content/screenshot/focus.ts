/** A picture must not depend on whether its window has the focus, nor change what the page knows of that. */
import { listen } from '../../shared/lasting-listeners.ts'
import { relay } from '../messaging/link.ts'
import { changes } from './changes.ts'

const PLAIN_RING = { 'outline-style': 'solid', 'outline-width': '2px', 'outline-offset': '-1px' }

let hushedFor: AbortSignal | undefined

/** The debugger makes a page draw by giving it the focus. The `blur` at the end would close its menus. */
export function hushFocus(on: boolean): void {
  hushedFor = on ? relay.connection.signal : undefined
}

for (const type of ['focus', 'blur', 'focusin', 'focusout'] as const) {
  listen(window, type, (event) => event.isTrusted && hushedFor?.aborted === false && event.stopImmediatePropagation())
}

/** Chrome paints its own kind of focus ring only in a focused window, and a plain outline in any. */
export function fixFocusRing(): void {
  for (let element = document.activeElement; element; element = element.shadowRoot?.activeElement ?? null) {
    if (getComputedStyle(element).outlineStyle === 'auto') changes.force(element, PLAIN_RING)
  }
}
