/** Asks the worker something while the page stands still, as it does during a real dialog. */
import { MAILBOX, PENDING, SETTINGS_REPLY, type SyncRequest } from '../../shared/blocking.ts'
import type { FromDocument } from '../../shared/port-messages.ts'

/** How long the worker gets to show that it has the question. */
const SILENCE_MS = 10_000
/** Most answers come sooner, and so cost no look at whether the tab is still ours. */
const DOUBT_MS = 50
/** The cookie's end is what ends the wait if the worker has gone. */
const COOKIE_SECONDS = 60

export function canReadSyncReplies(): boolean {
  const { featurePolicy } = document as { featurePolicy?: { allowsFeature(name: string): boolean } }
  return featurePolicy?.allowsFeature('sync-xhr') ?? true
}

/** From this world a request passes neither the page's Content Security Policy nor its service worker. */
export function readSyncReply(name: string): string | undefined {
  try {
    const request = new XMLHttpRequest()
    request.open('GET', MAILBOX + name, false)
    request.send()
    return request.responseText
  } catch {
    return undefined
  }
}

function readCookie(name: string): string | undefined {
  const value = new RegExp(`(?:^|; )${name}=([^;]*)`).exec(document.cookie)?.[1]
  return value && decodeURIComponent(value)
}

function writeCookie(name: string, seconds: number): boolean {
  const scope = isSecureContext && window !== top ? '; SameSite=None; Secure; Partitioned' : ''
  // Reading or writing cookies throws in a sandbox.
  if (origin === 'null') return false
  document.cookie = `${name}=${PENDING}; Max-Age=${seconds}; Path=${location.pathname}${scope}`
  return readCookie(name) !== undefined
}

/** The worker's answer, or `undefined` if none can come. */
export function askBlocking(post: (message: FromDocument) => void, topic: string, data: unknown): unknown {
  const key = `ridealong-${crypto.getRandomValues(new Uint32Array(4)).join('')}`
  const by = canReadSyncReplies() ? 'rule' : writeCookie(key, COOKIE_SECONDS) ? 'cookie' : undefined
  post({ topic: 'question', data: { topic, data, key, by } satisfies SyncRequest })
  if (!by) return undefined

  const start = performance.now()
  let text: string | undefined
  for (let heard = false; ; heard ||= text === PENDING) {
    text = by === 'rule' ? readSyncReply(key) : readCookie(key)
    const waited = performance.now() - start
    if (text === undefined ? heard || waited > SILENCE_MS : text !== PENDING) break
    // A page that stands still cannot hear that its tab was released, but the tab's settings have gone with it.
    if (by === 'rule' && text === undefined && waited > DOUBT_MS && !readSyncReply(SETTINGS_REPLY)) break
    // This thread cannot sleep, but it can spare the browser's process its requests.
    for (const next = start + waited + Math.min(waited / 8, 50); performance.now() < next;) continue
  }
  if (by === 'cookie') writeCookie(key, 0)
  post({ topic: 'question.done', data: key })
  return text === undefined ? undefined : JSON.parse(text)
}
