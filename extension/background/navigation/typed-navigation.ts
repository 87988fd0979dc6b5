import type { OwnedTab } from '../tabs/owned-tab.ts'

/** Where Chrome sends these headers at all. */
const TRUSTWORTHY = '^(https:|http://(localhost|127\\.))'

/** Chrome tells a server that a navigation which an extension starts is cross-site. A `goto` stands for a typed address. */
export function typedAddressRule(id: number, tab: OwnedTab): chrome.declarativeNetRequest.Rule {
  return {
    id,
    priority: 1_000_000,
    condition: {
      tabIds: [tab.id],
      resourceTypes: ['main_frame'],
      initiatorDomains: [chrome.runtime.id],
      regexFilter: TRUSTWORTHY,
    },
    action: {
      type: 'modifyHeaders',
      requestHeaders: [
        { header: 'Sec-Fetch-Site', operation: 'set', value: 'none' },
        { header: 'Sec-Fetch-User', operation: 'set', value: '?1' },
      ],
    },
  }
}
