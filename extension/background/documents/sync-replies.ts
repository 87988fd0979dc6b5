import { MAILBOX } from '../../shared/blocking.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

/** The rule that lets the documents of these tabs read `text` with `readSyncReply(name)`. */
export function syncReplyRule(
  id: number,
  tabs: OwnedTab[],
  name: string,
  text: string,
): chrome.declarativeNetRequest.Rule {
  return {
    id,
    // Above whatever a test blocks or allows.
    priority: 1_000_000,
    condition: { tabIds: tabs.map((tab) => tab.id), urlFilter: `|${MAILBOX}${name}|` },
    action: { type: 'redirect', redirect: { url: `data:text/plain;charset=utf-8,${encodeURIComponent(text)}` } },
  }
}
