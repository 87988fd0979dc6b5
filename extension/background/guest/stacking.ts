/** A window manager of X11 puts a new window on top even if it has no focus, in front of the person's editor. */
import { addTabHooks } from '../tabs/tabs.ts'

const platform = chrome.runtime.getPlatformInfo()

addTabHooks({
  async adopted(tab) {
    // Giving up the focus lowers a window there. On Windows it would hand the focus to another program.
    if (!tab.settings.guest || tab.lent || tab.settings.popups === false || (await platform).os !== 'linux') return
    // Someone who is in the browser can watch.
    if ((await chrome.windows.getLastFocused()).focused) return
    await chrome.windows.update(tab.windowId, { focused: false })
  },
})
