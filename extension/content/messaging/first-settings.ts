import type { TabSettings } from '../../../framework/shared/protocol/tab-settings.ts'
import { SETTINGS_REPLY } from '../../shared/blocking.ts'
import { isOrdinaryTab, mayLackMarker } from '../../shared/marker.ts'
import { canReadSyncReplies, readSyncReply } from './blocking.ts'

/** No script runs in such a document before it has committed, when it gets its hooks anyway. */
function isBlankTab(): boolean {
  return location.href === 'about:blank' && window === top && !opener
}

/**
 * The settings of a document that no server has marked, or whose marker a service worker may have kept from an earlier
 * visit. They are read from a sync reply that only our tabs can get. `window.name` would be a way too, but any site can set
 * it for another, and a new tab has no document to set it from.
 */
export function confirmSettings(marked: TabSettings | undefined): TabSettings | undefined {
  if (!mayLackMarker(marked) || !canReadSyncReplies()) return marked
  if (!marked && (isBlankTab() || isOrdinaryTab())) return undefined
  const text = readSyncReply(SETTINGS_REPLY)
  return text ? (JSON.parse(text) as TabSettings) : undefined
}
