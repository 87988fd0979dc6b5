/** Answers documents that stand still until they have their answer. */
import { PENDING, type SyncRequest } from '../../shared/blocking.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { newRuleId } from '../tabs/rule-ids.ts'
import { addTabHooks, allTabs } from '../tabs/tabs.ts'
import type { DocumentPort } from './document-port.ts'
import { onDocumentMessage } from './documents.ts'
import { syncReplyRule } from './sync-replies.ts'

type Answerer = (data: never, tab: OwnedTab, port: DocumentPort, by: SyncRequest['by']) => unknown

/** Most answers come sooner, and so need one change of the rules and not two. */
const SHOW_PENDING_MS = 200

const answerers = new Map<string, Answerer>()
/** The rules of the replies that have not been read yet. */
const replies = new Map<string, { tab: OwnedTab; id: number }>()

/** Answers `askBlocking(topic)`. The page can ask too. */
export function onSyncRequest(topic: string, answerer: Answerer): void {
  answerers.set(topic, answerer)
}

async function writeSyncReply(key: string, text: string): Promise<void> {
  const reply = replies.get(key)
  if (!reply) return
  // The first, blank document of a real popup makes its requests as its opener. Only the asker knows the key.
  const tabs = [reply.tab, ...allTabs().filter((tab) => tab !== reply.tab && tab.client === reply.tab.client)]
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [reply.id],
    addRules: [syncReplyRule(reply.id, tabs, key, text)],
  })
}

async function removeSyncReply(key: string): Promise<void> {
  const reply = replies.get(key)
  if (reply && replies.delete(key)) await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: [reply.id] })
}

/** For a document whose Permissions Policy forbids synchronous requests. It has made the cookie, and removes it. */
async function writeCookie(name: string, text: string, origin: string): Promise<void> {
  const [cookie] = await chrome.cookies.getAll({ name, partitionKey: {} })
  if (!cookie) return
  const { domain: _domain, hostOnly: _hostOnly, session: _session, ...rest } = cookie
  await chrome.cookies.set({ ...rest, url: origin + cookie.path, value: encodeURIComponent(text) })
}

async function answer({ topic, data, key, by }: SyncRequest, tab: OwnedTab, port: DocumentPort): Promise<void> {
  if (by === 'rule') replies.set(key, { tab, id: newRuleId() })
  const timer = setTimeout(() => void writeSyncReply(key, PENDING), SHOW_PENDING_MS)
  const text = JSON.stringify((await answerers.get(topic)?.(data as never, tab, port, by)) ?? null)
  clearTimeout(timer)
  const write = (value: string): Promise<void> =>
    by === 'cookie' ? writeCookie(key, value, port.origin) : writeSyncReply(key, value)
  // An answer that is too long for its carrier must not leave the page waiting.
  await write(text).catch(() => write('null'))
}

onDocumentMessage('question', (question: SyncRequest, tab, port) => void answer(question, tab, port))
onDocumentMessage('question.done', (key: string) => void removeSyncReply(key))

addTabHooks({
  async released(tab) {
    await Promise.all([...replies].filter(([, reply]) => reply.tab === tab).map(([key]) => removeSyncReply(key)))
  },
})
