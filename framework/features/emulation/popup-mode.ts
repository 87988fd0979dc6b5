import type { Tab } from '../../driver/tab/tab.ts'
import type { TabSettings } from '../../shared/protocol/tab-settings.ts'

/** Who makes the windows that a page opens while no person is at it. */
export function popupMode({ lease, options }: Pick<Tab, 'lease' | 'options'>): TabSettings['popups'] {
  if (lease.browser.throwaway) return 'native'
  return options.popups === 'real' ? 'real' : true
}
