/**
 * A default action is held to the Content Security Policy of the world that set it off. From the content script's, a
 * `javascript:` link would do nothing, and the page's `form-action` would not apply.
 */
import { asBrowser } from '../../shared/as-browser.ts'
import type { PageLink } from '../link.ts'

const { addEventListener, dispatchEvent } = EventTarget.prototype
const { requestSubmit } = HTMLFormElement.prototype

export function actInOwnWorld(link: PageLink): void {
  let held: Event | undefined
  // An event crosses to this world only by being dispatched.
  link.handle('input.hold', (type: string, carrier) => {
    addEventListener.call(carrier, type, (event) => (held = event))
    return true
  })
  link.handle('input.dispatch', async (_none, target) => {
    const event = held!
    held = undefined
    await asBrowser(() => dispatchEvent.call(target, event))
  })
  link.handle('input.canSubmit', () => true)
  link.handle('input.submit', (_none, form) => requestSubmit.call(form))
}
