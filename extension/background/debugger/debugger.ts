/** The one way to `chrome.debugger`. Chrome allows one attachment a tab, so its users share it. */
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks, findTab } from '../tabs/tabs.ts'
import { Attachment } from './attachment.ts'
import type { DebuggerSession, DebuggerUse } from './session.ts'

export type { DebuggerSession, DebuggerUse }

export interface DebuggerHold {
  /** Sends a DevTools protocol command to the tab's own session. */
  send<R = unknown>(method: string, params?: Record<string, unknown>): Promise<R>
  /** The tab's session, and those of its out-of-process frames and workers. */
  sessions(): DebuggerSession[]
  /** Runs the use's `setUp` again in every session, after its state has changed. */
  update(): Promise<void>
  /** The last hold to be released detaches. Others may remain, so undo your state first. */
  release(): Promise<void>
}

const attachments = new WeakMap<OwnedTab, Attachment>()

export function attachmentOf(tab: OwnedTab): Attachment {
  const attachment = attachments.get(tab) ?? new Attachment(tab)
  attachments.set(tab, attachment)
  return attachment
}

export function hasDebugger(tab: OwnedTab): boolean {
  return attachments.get(tab)?.root !== undefined
}

/**
 * Keeps the debugger on `tab`, with `use` in force, until the hold is released or the tab is. The caller has checked
 * `allowDebugger`. It fails with `Unsupported` if Chrome refuses to attach.
 */
export async function holdDebugger(tab: OwnedTab, use: DebuggerUse): Promise<DebuggerHold> {
  const attachment = attachmentOf(tab)
  await attachment.add(use)
  return {
    // A command that was cut off may have had its effect, as a click would, so it is not sent again.
    send: (method, params) => attachment.withRoot((root) => root.send(method, params), false),
    sessions: () => attachment.sessions,
    update: () => attachment.update([use]),
    release: () => attachment.remove(use),
  }
}

function attachmentAt({ tabId }: chrome.debugger.Debuggee): Attachment | undefined {
  const tab = findTab(tabId)
  return tab && attachments.get(tab)
}

chrome.debugger.onEvent.addListener((source, method, params) =>
  attachmentAt(source)?.onEvent(source.sessionId, method, params),
)
chrome.debugger.onDetach.addListener((source, reason) => attachmentAt(source)?.onDetach(reason))

addTabHooks({ released: (tab) => attachments.get(tab)?.remove() })
