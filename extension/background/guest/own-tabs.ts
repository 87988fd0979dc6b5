import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks, allTabs } from '../tabs/tabs.ts'

/** Whether it is a window that a run has opened in a person's profile. */
export function isGuest(tab: OwnedTab | undefined): tab is OwnedTab {
  return tab !== undefined && !tab.client.throwaway && !tab.lent
}

interface BrowserEvent<Listener> {
  addListener(listener: Listener): void
  removeListener(listener: Listener): void
}

/** Such an event comes for the person's tabs too, so it is heard only while a run has a window. */
export function listenAsGuest<Listener>(event: BrowserEvent<Listener>, listener: Listener): void {
  addTabHooks({
    adopted(tab) {
      if (isGuest(tab)) event.addListener(listener)
    },
    released() {
      if (!allTabs().some(isGuest)) event.removeListener(listener)
    },
  })
}
