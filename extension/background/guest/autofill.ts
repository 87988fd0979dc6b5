/**
 * Keeps what a test types out of the person's autofill and saved passwords, if they have allowed that. Chrome can
 * forget no single entry, so saving is turned off, for the whole profile, while a run has a window.
 */
import { addTabHooks, allTabs } from '../tabs/tabs.ts'
import { isGuest } from './own-tabs.ts'

/** Long enough to bridge the gap between two tests. */
const LINGER_MS = 2000

let paused: Promise<unknown> | undefined
let linger: ReturnType<typeof setTimeout> | undefined

/** The API is there only once the permission is. */
function settings(): chrome.types.ChromeSetting<boolean>[] {
  const services = (chrome.privacy as typeof chrome.privacy | undefined)?.services
  return services
    ? [services.autofillAddressEnabled, services.autofillCreditCardEnabled, services.passwordSavingEnabled]
    : []
}

/** The person's own choices lie beneath an extension's, and are in force again once that is cleared. */
export async function resumeAutofill(): Promise<void> {
  paused = undefined
  await Promise.all(settings().map((setting) => setting.clear({})))
}

addTabHooks({
  async adopted(tab) {
    if (!isGuest(tab)) return
    clearTimeout(linger)
    await (paused ??= Promise.allSettled(settings().map((setting) => setting.set({ value: false }))))
  },
  released() {
    clearTimeout(linger)
    if (paused && !allTabs().some(isGuest)) linger = setTimeout(() => void resumeAutofill(), LINGER_MS)
  },
})
