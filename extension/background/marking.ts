/**
 * Has our first scripts run before a page's own. Only a registered script is that early, but it matches by URL and
 * not by tab. So the scripts are registered only while there are tabs of ours, and do nothing unless a header, which
 * a per-tab rule adds, marks their document.
 */
import { RidealongError } from '../../framework/protocol/errors.ts'
import { MARKER_NAME, MAX_SETTINGS_LENGTH, type TabSettings } from '../../framework/protocol/tab-settings.ts'
import { SETTINGS_LETTER } from '../shared/blocking.ts'
import { letterRule } from './letters.ts'
import type { OwnedTab } from './owned-tab.ts'
import { newRuleId } from './rule-ids.ts'
import { addTabHooks, allTabs } from './tabs.ts'

/** Long enough to bridge the gap between two tests. */
const LINGER_MS = 3000

const ruleIds = new WeakMap<OwnedTab, [header: number, letter: number]>()
let registration: Promise<void> = Promise.resolve()
let registered = false
let linger: ReturnType<typeof setTimeout> | undefined

function setRegistered(wanted: boolean): Promise<void> {
  if (registered === wanted) return registration
  registered = wanted
  const common = {
    matches: ['<all_urls>'],
    runAt: 'document_start' as const,
    allFrames: true,
    matchOriginAsFallback: true,
    persistAcrossSessions: false,
  }
  const change = (): Promise<void> =>
    wanted
      ? chrome.scripting.registerContentScripts([
          // Chrome runs them in the order of their ids.
          { ...common, id: 'content', js: ['start.js'] },
          { ...common, id: 'page-world', js: ['page-world.js'], world: 'MAIN' },
        ])
      : chrome.scripting.unregisterContentScripts()
  return (registration = registration.then(change, change))
}

async function mark(tab: OwnedTab, settings: TabSettings): Promise<void> {
  const encoded = encodeURIComponent(JSON.stringify(settings))
  if (encoded.length > MAX_SETTINGS_LENGTH) {
    throw new RidealongError(
      'InvalidArgument',
      `a page's settings may take ${MAX_SETTINGS_LENGTH} characters, and these take ${encoded.length}`,
    )
  }
  const [id, letter] = ruleIds.get(tab) ?? [newRuleId(), newRuleId()]
  ruleIds.set(tab, [id, letter])
  tab.settings = settings
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [id, letter],
    addRules: [
      letterRule(letter, tab, SETTINGS_LETTER, JSON.stringify(settings)),
      {
        id,
        // Above any rule that allows a request, which would otherwise switch this one off.
        priority: 1_000_000,
        condition: { tabIds: [tab.id], resourceTypes: ['main_frame', 'sub_frame', 'object'] },
        action: {
          type: 'modifyHeaders',
          responseHeaders: [
            { header: 'Server-Timing', operation: 'append', value: `${MARKER_NAME};desc="${encoded}"` },
          ],
        },
      },
    ],
  })
}

export async function configureTab(tab: OwnedTab, changes: TabSettings): Promise<void> {
  await mark(tab, { ...tab.settings, ...changes })
  for (const port of tab.ports.values()) port.post({ settings: tab.settings })
}

addTabHooks({
  async adopted(tab) {
    clearTimeout(linger)
    await Promise.all([setRegistered(true), mark(tab, tab.settings)])
  },
  async released(tab) {
    clearTimeout(linger)
    if (allTabs().length === 0) linger = setTimeout(() => void setRegistered(false), LINGER_MS)
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: ruleIds.get(tab) })
  },
})
