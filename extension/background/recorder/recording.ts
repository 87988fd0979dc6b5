/** Keeps the recorder in each document of a tab that is being recorded. No other tab ever gets it. */
import {
  LEFT_PAGE_TOPIC,
  type LeftPage,
  RECORDER_SIGNAL,
  RECORDER_TOPIC,
  type NavigationCause,
  type RecorderMessage,
  type RecorderState,
} from '../../../framework/shared/protocol/commands/recorder.ts'
import type { RecorderHolder } from '../../shared/recorder-holder.ts'
import { injectDriver, onDocumentMessage } from '../documents/documents.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks, findTab } from '../tabs/tabs.ts'

type Committed = chrome.webNavigation.WebNavigationTransitionCallbackDetails

/** A document that shows a dialog, or hangs, runs no script until that is over. */
const PATIENCE_MS = 10_000
const BY_THE_PAGE = new Set(['link', 'form_submit', 'auto_subframe', 'manual_subframe'])

const states = new Map<OwnedTab, RecorderState>()
const leftPages = new WeakMap<OwnedTab, LeftPage>()

function updateRecorder(state: RecorderState | null, earlier: LeftPage | null): RecorderMessage[] {
  return (globalThis as RecorderHolder).ridealongRecorder?.set(state ?? undefined, earlier?.tree) ?? []
}

async function update(tab: OwnedTab, documentId: string, inject: boolean, earlier?: LeftPage): Promise<void> {
  const where = { target: { tabId: tab.id, documentIds: [documentId] }, injectImmediately: true }
  if (inject) injectDriver(tab, documentId)
  if (inject) await chrome.scripting.executeScript({ ...where, files: ['recorder.js'] })
  const [done] = await chrome.scripting.executeScript({
    ...where,
    func: updateRecorder,
    args: [states.get(tab) ?? null, earlier ?? null],
  })
  // They come this way, and not by the port, so that the owner has them before the command's answer.
  for (const message of done?.result ?? []) tab.emit('recorded', { frame: done!.frameId, message })
}

function journeyOf({ transitionType, transitionQualifiers: qualifiers }: Committed): NavigationCause | undefined {
  if (qualifiers.includes('forward_back')) return 'traverse'
  if (transitionType === 'reload') return 'reload'
  return BY_THE_PAGE.has(transitionType) || qualifiers.includes('client_redirect') ? undefined : 'typed'
}

function moved(details: Committed, newDocument: boolean): void {
  const tab = findTab(details.tabId)
  if (!tab || !states.has(tab) || details.documentLifecycle === 'prerender') return
  const left = details.frameId === TOP_FRAME && newDocument ? leftPages.get(tab) : undefined
  if (left) leftPages.delete(tab)
  const earlier = left?.url === details.url ? left : undefined
  // A document that cannot take scripts, or has gone again, has nothing to record.
  if (newDocument) void Promise.allSettled([update(tab, details.documentId, true, earlier)])
  if (details.frameId !== TOP_FRAME) return
  // Within a document, Chrome repeats how that document was reached.
  const journey = journeyOf(details)
  const message = {
    arrived: tab.shownUrl(details.url),
    journey: newDocument || journey === 'traverse' ? journey : undefined,
    t: Math.floor(details.timeStamp),
  }
  tab.emit('recorded', { frame: TOP_FRAME, message })
}

const committed = (details: Committed): void => moved(details, true)
const movedWithin = (details: Committed): void => moved(details, false)

function trackNavigations(): void {
  const { onCommitted, onHistoryStateUpdated, onReferenceFragmentUpdated } = chrome.webNavigation
  const pairs = [
    [onCommitted, committed],
    [onHistoryStateUpdated, movedWithin],
    [onReferenceFragmentUpdated, movedWithin],
  ] as const
  for (const [event, listener] of pairs) {
    if (states.size === 0) event.removeListener(listener)
    else if (!event.hasListener(listener)) event.addListener(listener)
  }
}

/** Chrome reports a navigation that a command has asked for as if the page had made it. */
export function noteGoto(tab: OwnedTab, url: string): void {
  if (!states.has(tab)) return
  tab.emit('recorded', {
    frame: TOP_FRAME,
    message: { event: { type: 'action', t: Date.now(), action: { do: 'goto', url } } },
  })
}

export async function setRecording(tab: OwnedTab, state: RecorderState | undefined): Promise<void> {
  const starts = state !== undefined && !states.has(tab)
  if (state) states.set(tab, state)
  else states.delete(tab)
  trackNavigations()
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: tab.id })) ?? []
  const active = frames.filter(({ documentLifecycle }) => documentLifecycle === 'active')
  await Promise.race([
    Promise.allSettled(active.map(({ documentId }) => update(tab, documentId, starts))),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ])
}

onDocumentMessage(RECORDER_TOPIC, (message: RecorderMessage, tab, port) => {
  tab.emit('recorded', { frame: port.frameId, message })
})

onDocumentMessage(LEFT_PAGE_TOPIC, (left: LeftPage, tab) => void leftPages.set(tab, left))

onDocumentMessage('frame.signal', (nonce: string, tab, port) => {
  if (states.has(tab) && nonce.startsWith(RECORDER_SIGNAL))
    tab.emit('recorded', { frame: port.frameId, message: { signal: nonce } })
})

addTabHooks({
  released(tab) {
    if (states.delete(tab)) trackNavigations()
  },
})
