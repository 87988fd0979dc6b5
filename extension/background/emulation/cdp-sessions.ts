/** The sessions of `newCDPSession()`. They are views of the tab's one debugger. */
import { messageOf, RidealongError } from '../../../framework/shared/errors.ts'
import { tryJson } from '../../../framework/shared/json.ts'
import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import { attachmentOf, type DebuggerHold, holdDebugger } from '../debugger/debugger.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { assertDocumentsAllowed, assertMaySend, mayHear } from './cdp-limits.ts'

interface CdpSession {
  hold: DebuggerHold
  /** Those that it has sent a command to, and so hears the events of. */
  domains: Set<string>
  /** Keeps events and results in the order in which Chrome has sent them. */
  outbox: Queue
}

const sessions = new WeakMap<OwnedTab, Map<string, CdpSession>>()

const domainOf = (method: string): string => method.split('.')[0]!

/** Chrome puts the protocol's error into its own as JSON. */
export function protocolError(summary: string, error: unknown): Error {
  if (error instanceof RidealongError) return error
  const { message = messageOf(error), data } = Object(tryJson(messageOf(error))) as { message?: string; data?: string }
  return new RidealongError(
    /wasn't found/.test(message) ? 'Unsupported' : 'InvalidArgument',
    `${summary}: ${message}`,
    data,
  )
}

export async function openSession(tab: OwnedTab, session: string): Promise<void> {
  const [domains, outbox] = [new Set<string>(), new Queue()]
  const hold = await holdDebugger(tab, {
    purpose: 'newCDPSession()',
    onEvent({ parent }, method, params) {
      if (parent || !domains.has(domainOf(method)) || method.startsWith('Target.')) return
      void Promise.allSettled([
        outbox.run(async () => (await mayHear(tab)) && tab.emit('cdp', { session, method, params })),
      ])
    },
    // Only the spec knows what it has set up.
    onInterrupted() {
      if (domains.size === 0) return
      const message =
        "the CDP session has lost its state\n  Chrome has taken the debugger away, as it does for a PDF or another extension's frame. Open the session after that has gone."
      tab.emit('failure', { code: 'Unsupported', message })
    },
  })
  sessions.set(tab, (sessions.get(tab) ?? new Map<string, CdpSession>()).set(session, { hold, domains, outbox }))
}

export async function sendInSession(tab: OwnedTab, { session, method, params }: Params<'cdp.send'>): Promise<unknown> {
  const open = sessions.get(tab)?.get(session)
  if (!open) throw new RidealongError('InvalidArgument', `could not send ${method}: the session is detached`)
  assertMaySend(tab, method, params)
  await assertDocumentsAllowed(tab, method)
  if (method.endsWith('.disable')) open.domains.delete(domainOf(method))
  else open.domains.add(domainOf(method))
  // Routes and `offline` rely on this domain too.
  if (method === 'Network.disable' && attachmentOf(tab).uses.size > 1) return {}
  const result = await open.hold.send(method, params).catch((error: unknown) => {
    throw protocolError(`could not send ${method}`, error)
  })
  // The page may have left for another origin while the command was on its way.
  await open.outbox.run(() => assertDocumentsAllowed(tab, method))
  return result
}

export async function closeSession(tab: OwnedTab, session: string): Promise<void> {
  const all = sessions.get(tab)
  const open = all?.get(session)
  if (!all || !open) return
  all.delete(session)
  await open.hold.release()
  // Only detaching takes back all that a session may have changed.
  if (all.size === 0) await attachmentOf(tab).restart()
}
