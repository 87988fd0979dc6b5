/** Answers documents that stand still until they have their answer. */
import { PENDING, type Question } from '../shared/blocking.ts'
import type { DocumentPort } from './document-port.ts'
import { onDocumentMessage } from './documents.ts'
import { letterRule } from './letters.ts'
import type { OwnedTab } from './owned-tab.ts'
import { newRuleId } from './rule-ids.ts'
import { addTabHooks } from './tabs.ts'

type Answerer = (data: never, tab: OwnedTab, port: DocumentPort, by: Question['by']) => unknown

/** Most answers come sooner, and so need one change of the rules and not two. */
const SHOW_PENDING_MS = 200

const answerers = new Map<string, Answerer>()
/** The rules of the letters that have not been read yet. */
const letters = new Map<string, { tab: OwnedTab; id: number }>()

/** Answers `askWorker(topic)`. The page can ask too. */
export function onQuestion(topic: string, answerer: Answerer): void {
  answerers.set(topic, answerer)
}

async function writeLetter(key: string, text: string): Promise<void> {
  const letter = letters.get(key)
  if (!letter) return
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [letter.id],
    addRules: [letterRule(letter.id, letter.tab, key, text)],
  })
}

async function removeLetter(key: string): Promise<void> {
  const letter = letters.get(key)
  if (letter && letters.delete(key))
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: [letter.id] })
}

/** For a document whose Permissions Policy forbids synchronous requests. It has made the cookie, and removes it. */
async function writeCookie(name: string, text: string, origin: string): Promise<void> {
  const [cookie] = await chrome.cookies.getAll({ name, partitionKey: {} })
  if (!cookie) return
  const { domain: _domain, hostOnly: _hostOnly, session: _session, ...rest } = cookie
  await chrome.cookies.set({ ...rest, url: origin + cookie.path, value: encodeURIComponent(text) })
}

async function answer({ topic, data, key, by }: Question, tab: OwnedTab, port: DocumentPort): Promise<void> {
  if (by === 'letter') letters.set(key, { tab, id: newRuleId() })
  const timer = setTimeout(() => void writeLetter(key, PENDING), SHOW_PENDING_MS)
  const text = JSON.stringify((await answerers.get(topic)?.(data as never, tab, port, by)) ?? null)
  clearTimeout(timer)
  const write = (value: string): Promise<void> =>
    by === 'cookie' ? writeCookie(key, value, port.origin) : writeLetter(key, value)
  // An answer that is too long for its carrier must not leave the page waiting.
  await write(text).catch(() => write('null'))
}

onDocumentMessage('question', (question: Question, tab, port) => void answer(question, tab, port))
onDocumentMessage('question.done', (key: string) => void removeLetter(key))

addTabHooks({
  async released(tab) {
    const unread = [...letters].filter(([, letter]) => letter.tab === tab).map(([key]) => key)
    await Promise.all(unread.map((key) => writeLetter(key, 'null')))
    // The page needs a moment to read that no answer will come.
    for (const key of unread) setTimeout(() => void removeLetter(key), 1000)
  },
})
