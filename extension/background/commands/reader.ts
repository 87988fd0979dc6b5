import { msUntil } from '../../../framework/shared/signal.ts'
import { GRACE_MS } from '../../shared/port-messages.ts'
import { DocumentGone, unresponsive, type DocumentPort } from '../documents/document-port.ts'
import type { FrameHop } from '../documents/frame-routing.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

const injected = new WeakSet<DocumentPort>()

/** The stop, once its document has the reader. */
export async function withReader(tab: OwnedTab, hop: FrameHop): Promise<FrameHop> {
  const { port } = hop
  if (injected.has(port)) return hop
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
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, msUntil(hop.deadline + 2 * GRACE_MS))))
  const outcome = await Promise.race([done, port.closed.then(() => false), late])
  clearTimeout(timer)
  if (outcome === undefined) throw unresponsive(hop.target)
  if (!outcome) throw new DocumentGone()
  injected.add(port)
  return hop
}
