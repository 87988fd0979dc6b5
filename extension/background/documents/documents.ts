/** Gets our scripts into the documents of our tabs, and takes their connections. */
import { messageOf } from '../../../framework/shared/errors.ts'
import type { TabSettings } from '../../../framework/shared/protocol/tab-settings.ts'
import type { FromDocument } from '../../shared/port-messages.ts'
import { LATE_SETTINGS_KEY } from '../../shared/world-keys.ts'
import type { FrameState, OwnedTab } from '../tabs/owned-tab.ts'
import { findTab } from '../tabs/tabs.ts'
import { DocumentPort } from './document-port.ts'
import { syncFrames } from './frame-sync.ts'

type TopicHandler = (data: never, tab: OwnedTab, port: DocumentPort) => void

/** How far the scripts have got in one document. */
interface Injection {
  driver?: 'pending' | 'done' | { failure: string }
  hooks?: 'pending' | 'done'
}

const topics = new Map<string, TopicHandler[]>()
const injections = new WeakMap<OwnedTab, Map<string, Injection>>()
/** A long test may go through any number of documents. Those in the back-forward cache are far fewer than this. */
const REMEMBERED_DOCUMENTS = 2000
/** How long after a port's end the news of a navigation, or of the tab's closing, may still come. */
const CRASH_PATIENCE_MS = 1000

/** Receives what the content script sends with `sendToWorker(topic)`. */
export function onDocumentMessage(topic: string, handler: TopicHandler): void {
  topics.set(topic, [...(topics.get(topic) ?? []), handler])
}

function injectionOf(tab: OwnedTab, documentId: string): Injection {
  const known = injections.get(tab) ?? new Map<string, Injection>()
  injections.set(tab, known)
  const injection = known.get(documentId) ?? {}
  // Set anew, so that the least recently used is the first.
  known.delete(documentId)
  known.set(documentId, injection)
  if (known.size > REMEMBERED_DOCUMENTS) known.delete(known.keys().next().value!)
  return injection
}

export function injectDriver(tab: OwnedTab, documentId: string): void {
  const injection = injectionOf(tab, documentId)
  if (injection.driver) return
  injection.driver = 'pending'
  void chrome.scripting
    .executeScript({
      target: { tabId: tab.id, documentIds: [documentId] },
      files: ['driver.js'],
      injectImmediately: true,
    })
    .then(
      () => (injection.driver = 'done'),
      (error: unknown) => (injection.driver = { failure: messageOf(error) }),
    )
    .finally(() => tab.changed.notify())
}

/** For a document that came without its marker. Its first scripts have then run without the hooks. */
async function injectHooksLate(tab: OwnedTab, documentId: string): Promise<void> {
  const injection = injectionOf(tab, documentId)
  injection.hooks = 'pending'
  const where = {
    target: { tabId: tab.id, documentIds: [documentId] },
    world: 'MAIN' as const,
    injectImmediately: true,
  }
  const leaveSettings = (key: string, settings: TabSettings): void =>
    void Reflect.set(globalThis, Symbol.for(key), settings)
  // If the document has gone meanwhile, so has the need.
  await Promise.allSettled([
    chrome.scripting.executeScript({ ...where, func: leaveSettings, args: [LATE_SETTINGS_KEY, tab.settings] }),
    chrome.scripting.executeScript({ ...where, files: ['page-world.js', ...(tab.settings.scene ? ['scene.js'] : [])] }),
  ])
  injection.hooks = 'done'
  tab.changed.notify()
}

export function hasLostPort(tab: OwnedTab, { documentId }: FrameState): boolean {
  return injectionOf(tab, documentId).driver === 'done' && !tab.ports.has(documentId)
}

/** The port of the frame's document once it takes commands, or why it never will. */
export function readyPort(tab: OwnedTab, frame: FrameState): DocumentPort | { failure: string } | undefined {
  injectDriver(tab, frame.documentId)
  const { driver, hooks } = injectionOf(tab, frame.documentId)
  if (typeof driver === 'object') return driver
  const port = tab.ports.get(frame.documentId)
  return driver === 'done' && hooks !== 'pending' && port?.hello ? port : undefined
}

function receive(tab: OwnedTab, port: DocumentPort, message: FromDocument): void {
  const frame = tab.frames.get(port.frameId)
  if ('id' in message) port.settle(message)
  else if ('committed' in message) port.commit(message.committed, message.result)
  else if ('page' in message) tab.emit('page', { frame: port.frameId, messages: message.page })
  else if ('sleep' in message) setTimeout(() => port.post({ wake: message.sleep }), message.ms)
  else if ('topic' in message)
    topics.get(message.topic)?.forEach((handler) => handler(message.data as never, tab, port))
  else if ('url' in message) {
    if (frame?.documentId === port.documentId) tab.setFrame(port.frameId, { ...frame, url: message.url })
  } else {
    port.hello = message.hello
    if (message.hello.name && frame?.documentId === port.documentId) tab.setFrame(port.frameId, frame)
    if (!message.hello.marked) void injectHooksLate(tab, port.documentId)
    // They may have changed since the document was marked.
    port.post({ settings: tab.settings })
    tab.changed.notify()
  }
}

/** No event tells of a crash. A document whose port has closed, with no other document to follow, has lost its process. */
function reportIfCrashed(tab: OwnedTab, documentId: string): void {
  const isShown = findTab(tab.id) === tab && tab.frames.get(0)?.documentId === documentId
  if (isShown && !tab.ports.has(documentId) && !tab.navigating.has(0)) tab.emit('crashed', {})
}

/** Takes a content script's connection. One from a tab that is not ours is dropped unread. */
export function acceptDocument(raw: chrome.runtime.Port): void {
  const { tab: sender, frameId, documentId, url = '', documentLifecycle } = raw.sender ?? {}
  const tab = findTab(sender?.id)
  if (!tab || frameId === undefined || documentId === undefined) return raw.disconnect()

  const port = new DocumentPort(raw, frameId, documentId)
  tab.ports.get(documentId)?.close()
  tab.ports.set(documentId, port)
  raw.onMessage.addListener((message: FromDocument) => receive(tab, port, message))
  void port.closed.then(() => {
    if (tab.ports.get(documentId) === port) tab.ports.delete(documentId)
    if (frameId !== 0 && tab.frames.get(frameId)?.documentId === documentId && !tab.navigating.has(0))
      void syncFrames(tab)
    if (frameId === 0) setTimeout(() => reportIfCrashed(tab, documentId), CRASH_PATIENCE_MS)
    tab.changed.notify()
  })
  // The first, empty document of an iframe comes with no navigation.
  if (frameId !== 0 && !tab.frames.has(frameId) && documentLifecycle === 'active') {
    tab.setFrame(frameId, { parent: 0, documentId, url, state: 'load' })
    void syncFrames(tab)
  }
}
