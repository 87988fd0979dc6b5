/**
 * Chrome activates a window when the debugger presses a mouse button in it, and nothing turns that off. So the focus
 * is handed back as soon as the press is over. The page does not notice, since its focus is emulated.
 */
import { pause } from '../../../framework/shared/signal.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

/** How long a step waits for the window manager to move the focus. */
const MOVE_MS = 500
/** On a busy machine it moves later. The step has returned by then, but the focus is still handed back. */
const LATE_MS = 5000
const LOOK_MS = 10
/** There a press is not known to activate the window, so the step does not wait to see whether it has. */
const IS_MAC = navigator.userAgent.includes('Macintosh')

/** `onFocusChanged` will not do: it fires when Chrome asks for the focus, before the window manager has moved it. */
async function focusedWindow(): Promise<number | undefined> {
  return (await chrome.windows.getAll()).find(({ focused }) => focused)?.id
}

/** Whether `holds` comes to hold, of the window that has the focus, within `ms`. */
async function focusComes(holds: (holder: number | undefined) => boolean, ms: number): Promise<boolean> {
  for (const end = Date.now() + ms; !holds(await focusedWindow()); await pause(LOOK_MS))
    if (Date.now() > end) return false
  return true
}

/** From the first of some presses that overlap, as those of parallel tests may, until the focus is back. */
class FocusLoan {
  presses = 0
  /** The window that had the focus, unless that was another program's. */
  readonly #lender = focusedWindow()
  /** How often the focus has been asked back. The window manager takes that after every press before it. */
  #asked = 0

  async during<T>(windowId: number, press: () => Promise<T>): Promise<T> {
    this.presses++
    const lender = await this.#lender
    try {
      return await press()
    } finally {
      const asked = this.#asked
      const isTaken = (holder: number | undefined): boolean => holder === windowId || this.#asked > asked
      const taking = lender === windowId ? Promise.resolve(false) : focusComes(isTaken, IS_MAC ? MOVE_MS : LATE_MS)
      const ending = taking
        .then((taken) => (taken ? this.#giveBack(windowId, lender) : undefined))
        .finally(() => this.presses--)
      if (!IS_MAC && (await Promise.race([taking, pause(MOVE_MS)]))) await ending
    }
  }

  /** Another program's window cannot be named. Giving up the focus passes it to the next one down. */
  async #giveBack(windowId: number, lender: number | undefined): Promise<void> {
    this.#asked++
    const isNamed = lender !== undefined
    const [asking] = await Promise.allSettled([chrome.windows.update(lender ?? windowId, { focused: isNamed })])
    // Until then, a press that began a new loan would not know whose the focus is.
    if (asking.status === 'fulfilled')
      await focusComes((holder) => (isNamed ? holder === lender : holder !== windowId), LATE_MS)
  }
}

let loan: FocusLoan | undefined

export function returningFocus<T>({ client, windowId }: OwnedTab, press: () => Promise<T>): Promise<T> {
  if (client.throwaway) return press()
  if (!loan?.presses) loan = new FocusLoan()
  return loan.during(windowId, press)
}
