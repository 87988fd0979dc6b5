/** The one place that attaches `chrome.debugger`. Chrome allows one attachment a tab, so its users share it. */
import { messageOf, RidealongError } from '../../../framework/shared/errors.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks, findTab } from '../tabs/tabs.ts'

export interface DebuggerHold {
  /** Sends a DevTools protocol command to the tab. */
  send<R = unknown>(method: string, params?: Record<string, unknown>): Promise<R>
  /** The last hold to be released detaches. */
  release(): Promise<void>
}

interface Attachment {
  holds: number
  attached: boolean
  /** Attaching and detaching take turns. */
  turn: Promise<unknown>
}

const attachments = new WeakMap<OwnedTab, Attachment>()
export const attachListeners = new Set<(tab: OwnedTab) => void>()

/** Attaches or detaches, whichever the number of holds asks for by the time that it is this call's turn. */
function reconcile(tab: OwnedTab, attachment: Attachment): Promise<void> {
  const change = async (): Promise<void> => {
    const wanted = attachment.holds > 0 && tab.closedBecause === undefined
    if (wanted === attachment.attached) return
    // Detaching fails only if the tab has closed, which has detached it already.
    if (wanted) await chrome.debugger.attach({ tabId: tab.id }, '1.3')
    else await Promise.allSettled([chrome.debugger.detach({ tabId: tab.id })])
    attachment.attached = wanted
    if (wanted) for (const listener of attachListeners) listener(tab)
  }
  return (attachment.turn = attachment.turn.then(change, change))
}

export function hasDebugger(tab: OwnedTab): boolean {
  return attachments.get(tab)?.attached ?? false
}

/** Keeps the debugger on `tab` until the hold is released or the tab is. The caller has checked `allowDebugger`. */
export async function holdDebugger(tab: OwnedTab): Promise<DebuggerHold> {
  const attachment = attachments.get(tab) ?? { holds: 0, attached: false, turn: Promise.resolve() }
  attachments.set(tab, attachment)
  attachment.holds++
  try {
    await reconcile(tab, attachment)
  } catch (error) {
    attachment.holds--
    throw new RidealongError(
      'Unsupported',
      `could not attach the debugger: ${messageOf(error)}`,
      'A policy may forbid it, or another extension, such as a password manager, has a frame in the page.',
    )
  }
  let held = true
  return {
    async send<R>(method: string, params?: Record<string, unknown>) {
      if (tab.closedBecause !== undefined) throw tab.closedError()
      if (!attachment.attached)
        throw new RidealongError('StoppedByUser', "the debugger was cancelled in the browser's bar")
      return (await chrome.debugger.sendCommand({ tabId: tab.id }, method, params)) as R
    },
    async release() {
      if (held) attachment.holds--
      held = false
      await reconcile(tab, attachment)
    },
  }
}

chrome.debugger.onDetach.addListener(({ tabId }) => {
  const tab = findTab(tabId)
  const attachment = tab && attachments.get(tab)
  if (attachment) attachment.attached = false
})

addTabHooks({
  async released(tab) {
    const attachment = attachments.get(tab)
    if (attachment) await reconcile(tab, attachment)
  },
})
