/**
 * Chrome activates a window when the debugger presses a mouse button in it, and nothing turns that off. So the focus
 * is handed back as soon as the press is over. The page does not notice, since its focus is emulated.
 */
import { Signal } from '../../../framework/shared/signal.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

/** How long a window manager gets to move the focus. */
const MOVE_MS = 500
/** On a busy machine it moves later. The step has returned by then, but the focus is still handed back. */
const LATE_MS = 5000
/** A window manager may drop a request for the focus that crosses the press's own. */
const ASKS = 3
/** There a press is not known to activate the window, so the step does not wait to see whether it has. */
const IS_MAC = navigator.userAgent.includes('Macintosh')
const { WINDOW_ID_NONE } = chrome.windows

/** From the first of some presses that overlap, as those of parallel tests may, until the focus is back. */
class FocusLoan {
  presses = 0
  #holder: number | undefined
  readonly #moved = new Signal()
  /** The window that had the focus, unless that was another program's. */
  readonly #lender = chrome.windows.getLastFocused().then(
    ({ focused, id = WINDOW_ID_NONE }) => (this.#holder ??= focused ? id : WINDOW_ID_NONE),
    () => WINDOW_ID_NONE,
  )

  readonly #onFocusChanged = (id: number): void => {
    this.#holder = id
    this.#moved.notify()
  }

  constructor() {
    chrome.windows.onFocusChanged.addListener(this.#onFocusChanged)
  }

  async during<T>(windowId: number, press: () => Promise<T>): Promise<T> {
    this.presses++
    const lender = await this.#lender
    try {
      return await press()
    } finally {
      const ending = this.#end(windowId, lender)
      if (!IS_MAC) await ending
    }
  }

  async #end(windowId: number, lender: number): Promise<void> {
    const isTaken = (): boolean => this.#holder === windowId
    if (lender === windowId) return this.#close()
    const giving = this.#until(isTaken, IS_MAC ? MOVE_MS : LATE_MS)
      .then((taken) => taken && this.#giveBack(windowId, lender))
      .finally(() => this.#close())
    if (await this.#until(isTaken)) await giving
  }

  #close(): void {
    if (--this.presses === 0) chrome.windows.onFocusChanged.removeListener(this.#onFocusChanged)
  }

  #until(holds: () => boolean, ms = MOVE_MS): Promise<true | undefined> {
    return this.#moved.until(() => holds() || undefined, Date.now() + ms)
  }

  /** Another program's window cannot be named. Giving up the focus passes it to the next one down. */
  async #giveBack(windowId: number, lender: number): Promise<void> {
    const isNamed = lender !== WINDOW_ID_NONE
    for (let ask = 0; ask < ASKS && this.#holder === windowId; ask++) {
      await Promise.allSettled([chrome.windows.update(isNamed ? lender : windowId, { focused: isNamed })])
      await this.#until(() => (isNamed ? this.#holder === lender : this.#holder !== windowId))
    }
  }
}

let loan: FocusLoan | undefined

export function returningFocus<T>({ client, windowId }: OwnedTab, press: () => Promise<T>): Promise<T> {
  if (client.throwaway) return press()
  if (!loan?.presses) loan = new FocusLoan()
  return loan.during(windowId, press)
}
