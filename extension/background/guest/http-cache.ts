/** Keeps a test's tab from the HTTP cache of the person's profile, which no extension may clear in part. */
import { UNCACHED } from '../../../framework/shared/protocol/net/uncached.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { newRuleId } from '../tabs/rule-ids.ts'
import { addTabHooks } from '../tabs/tabs.ts'
import { isGuest } from './own-tabs.ts'

type Rule = chrome.declarativeNetRequest.Rule

/** These never ask for a range. */
const WHOLE: Rule['condition']['resourceTypes'] = ['main_frame', 'sub_frame', 'script', 'stylesheet', 'image', 'font']

const ruleIds = new WeakMap<OwnedTab, number[]>()

function rule(tab: OwnedTab, [header, value]: readonly [string, string], types: Rule['condition']): Rule {
  return {
    id: newRuleId(),
    // Above any rule that allows a request, which would otherwise switch this one off.
    priority: 1_000_000,
    condition: { tabIds: [tab.id], requestMethods: ['get', 'head'], ...types },
    action: { type: 'modifyHeaders', requestHeaders: [{ header, operation: 'set', value }] },
  }
}

addTabHooks({
  async adopted(tab) {
    if (!isGuest(tab)) return
    const addRules = [
      rule(tab, UNCACHED, { resourceTypes: WHOLE }),
      // The answer is fetched anew, and is stored as it would be for the person.
      rule(tab, ['Pragma', 'no-cache'], { excludedResourceTypes: [...WHOLE, 'websocket'] }),
    ]
    ruleIds.set(
      tab,
      addRules.map(({ id }) => id),
    )
    await chrome.declarativeNetRequest.updateSessionRules({ addRules })
  },
  async released(tab) {
    const removeRuleIds = ruleIds.get(tab)
    if (removeRuleIds) await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds })
  },
})
