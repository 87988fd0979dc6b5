import { msUntil } from '../../framework/protocol/signal.ts'
import { GRACE_MS } from '../shared/port-messages.ts'
import { DocumentGone, unresponsive, type DocumentPort } from './document-port.ts'
import type { Stop } from './frame-routing.ts'
import type { OwnedTab } from './owned-tab.ts'

const injected = new WeakSet<DocumentPort>()

/** The stop, once its document has the reader. */
export async function withReader(tab: OwnedTab, stop: Stop): Promise<Stop> {
  const { port } = stop
  if (injected.has(port)) return stop
  const injecting = chrome.scripting.executeScript({
    target: { tabId: tab.id, documentIds: [port.documentId] },
    files: ['reader.js'],
    injectImmediately: true,
  })
  const done = injecting.then(
    () => true,
    () => false,
  )
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, msUntil(stop.deadline + 2 * GRACE_MS))))
  const outcome = await Promise.race([done, port.closed.then(() => false), late])
  clearTimeout(timer)
  if (outcome === undefined) throw unresponsive(stop.target)
  if (!outcome) throw new DocumentGone()
  injected.add(port)
  return stop
}
