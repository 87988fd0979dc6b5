import type { Tab } from '../../driver/tab/tab.ts'
import { TOGGLED_TOPIC } from '../../shared/protocol/actions.ts'

const byTab = new WeakMap<Tab, Map<string, string>>()

/** For each `setChecked` whose box has changed, the path of its page. That outlasts a page that the click leaves. */
export function togglesOf(tab: Tab): Map<string, string> {
  const known = byTab.get(tab)
  if (known) return known
  const toggles = new Map<string, string>()
  byTab.set(tab, toggles)
  tab.onPageMessage(TOGGLED_TOPIC, (payload) => {
    const { id, path } = Object(payload) as Record<string, unknown>
    if (typeof id === 'string' && typeof path === 'string') toggles.set(id, path)
  })
  return toggles
}
