import { Signal } from '../../../framework/protocol/signal.ts'
import type { OwnedTab } from '../owned-tab.ts'

/** How long a window manager gets to move the focus. */
const MOVE_MS = 500

/**
 * Chrome activates a window when the debugger presses a mouse button in it, and nothing turns that off. So the focus
 * is handed back as soon as `press` is over. The page does not notice, since its focus is emulated.
 */
export async function returningFocus<T>({ client, windowId }: OwnedTab, press: () => Promise<T>): Promise<T> {
  const before = client.throwaway ? undefined : await chrome.windows.getLastFocused().catch(() => undefined)
  if (!before || (before.focused && before.id === windowId)) return press()

  const moved = new Signal()
  let holder = before.focused ? before.id : chrome.windows.WINDOW_ID_NONE
  const follow = (id: number): void => {
    holder = id
    moved.notify()
  }
  chrome.windows.onFocusChanged.addListener(follow)
  try {
    return await press()
  } finally {
    if (await moved.until(() => holder === windowId || undefined, Date.now() + MOVE_MS)) {
      // Another program's window cannot be named. Giving up the focus passes it to the next one down.
      const [id, focused] = before.focused ? [before.id!, true] : [windowId, false]
      await Promise.allSettled([chrome.windows.update(id, { focused })])
      await moved.until(() => (before.focused ? holder === id : holder !== windowId) || undefined, Date.now() + MOVE_MS)
    }
    chrome.windows.onFocusChanged.removeListener(follow)
  }
}
