/**
 * Has our first scripts run before a page's own. Only a registered script is that early, but it matches by URL and
 * not by tab. So the scripts are registered only while there are tabs of ours, and do nothing unless a header, which
 * a per-tab rule adds, marks their document.
 */
import { RidealongError } from '../../../framework/shared/errors.ts'
import { MARKER_NAME, MAX_SETTINGS_LENGTH, type TabSettings } from '../../../framework/shared/protocol/tab-settings.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import { SETTINGS_REPLY } from '../../shared/blocking.ts'
import { syncReplyRule } from '../documents/sync-replies.ts'
import { typedAddressRule } from '../navigation/typed-navigation.ts'
import type { OwnedTab } from './owned-tab.ts'
import { newRuleId } from './rule-ids.ts'
import { addTabHooks, allTabs } from './tabs.ts'

/** Long enough to bridge the gap between two tests. */
const LINGER_MS = 3000
/** By id. Chrome runs them in the order of their ids. */
const SCRIPTS = {
  content: { file: 'start.js', world: 'ISOLATED' },
  'page-world': { file: 'page-world.js', world: 'MAIN' },
  scene: { file: 'scene.js', world: 'MAIN' },
} as const

const ruleIds = new WeakMap<OwnedTab, [header: number, reply: number, typed: number]>()
const registrations = new Queue()
const registered = new Set<keyof typeof SCRIPTS>()
let linger: ReturnType<typeof setTimeout> | undefined

/** Registers the scripts that a tab with these settings needs. */
function register({ scene }: TabSettings): Promise<void> {
  const needed = ['content', 'page-world', ...(scene ? (['scene'] as const) : [])] as const
  const missing = needed.filter((id) => !registered.has(id))
  if (missing.length === 0) return registrations.run(() => Promise.resolve())
  for (const id of missing) registered.add(id)
  const common = {
    matches: ['<all_urls>'],
    runAt: 'document_start' as const,
    allFrames: true,
    matchOriginAsFallback: true,
    persistAcrossSessions: false,
  }
  const scripts = missing.map((id) => ({ ...common, id, js: [SCRIPTS[id].file], world: SCRIPTS[id].world }))
  return registrations.run(() => chrome.scripting.registerContentScripts(scripts))
}

function unregister(): Promise<void> {
  registered.clear()
  return registrations.run(() => chrome.scripting.unregisterContentScripts())
}

/** The documents that are there already have missed the registered script. */
async function observeDrawingLate({ id, ports }: OwnedTab): Promise<void> {
  const inject = (documentId: string): Promise<unknown> =>
    chrome.scripting.executeScript({
      target: { tabId: id, documentIds: [documentId] },
      files: ['scene.js'],
      world: 'MAIN',
      injectImmediately: true,
    })
  // If a document has gone meanwhile, so has the need.
  await Promise.allSettled([...ports.values()].map((port) => Promise.race([inject(port.documentId), port.closed])))
}

export function markerHeader(settings: TabSettings): [name: string, value: string] {
  return ['Server-Timing', `${MARKER_NAME};desc="${encodeURIComponent(JSON.stringify(settings))}"`]
}

async function mark(tab: OwnedTab, settings: TabSettings): Promise<void> {
  const encoded = encodeURIComponent(JSON.stringify(settings))
  if (encoded.length > MAX_SETTINGS_LENGTH) {
    throw new RidealongError(
      'InvalidArgument',
      `a page's settings may take ${MAX_SETTINGS_LENGTH} characters, and these take ${encoded.length}`,
    )
  }
  const ids = ruleIds.get(tab) ?? [newRuleId(), newRuleId(), newRuleId()]
  const [id, reply, typed] = ids
  const [header, value] = markerHeader(settings)
  ruleIds.set(tab, ids)
  tab.settings = settings
  // Its rules have been removed, and its id may be the next test's.
  if (tab.closedBecause !== undefined) return
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: ids,
    addRules: [
      typedAddressRule(typed, tab),
      syncReplyRule(reply, [tab], SETTINGS_REPLY, JSON.stringify(settings)),
      {
        id,
        // Above any rule that allows a request, which would otherwise switch this one off.
        priority: 1_000_000,
        condition: { tabIds: [tab.id], resourceTypes: ['main_frame', 'sub_frame', 'object'] },
        action: {
          type: 'modifyHeaders',
          responseHeaders: [{ header, operation: 'append', value }],
        },
      },
    ],
  })
}

export async function configureTab(tab: OwnedTab, changes: TabSettings): Promise<void> {
  const startsObserving = changes.scene && !tab.settings.scene
  await Promise.all([mark(tab, { ...tab.settings, ...changes }), register(changes)])
  for (const port of tab.ports.values()) port.post({ settings: tab.settings })
  if (startsObserving) await observeDrawingLate(tab)
}

addTabHooks({
  async adopted(tab) {
    clearTimeout(linger)
    await Promise.all([register(tab.settings), mark(tab, tab.settings)])
  },
  async released(tab) {
    clearTimeout(linger)
    if (allTabs().length === 0) linger = setTimeout(() => void unregister(), LINGER_MS)
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: ruleIds.get(tab) })
  },
})
