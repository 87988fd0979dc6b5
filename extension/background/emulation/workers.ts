/** A page's dedicated workers, which only the debugger can reach. */
import { RidealongError } from '../../../framework/shared/errors.ts'
import type { Params, Result } from '../../../framework/shared/protocol/commands/index.ts'
import { attachmentOf, holdDebugger, type DebuggerSession } from '../debugger/debugger.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

interface RemoteObject {
  value?: unknown
  description?: string
  deepSerializedValue?: unknown
}

interface Outcome {
  result: RemoteObject
  exceptionDetails?: { exception?: RemoteObject }
}

/** Those that the tab's owner has been told of. Each promise resolves when its worker can run code. */
const announced = new WeakMap<DebuggerSession, PromiseWithResolvers<void>>()

function textOf({ value, description }: RemoteObject = {}): string {
  return description ?? String(value)
}

function announce(tab: OwnedTab, session: DebuggerSession): void {
  announced.set(session, Promise.withResolvers())
  tab.emit('worker', { id: session.id!, is: 'started', url: session.url })
  void session.ended.then(() => tab.emit('worker', { id: session.id!, is: 'ended' }))
}

export async function watchWorkers(tab: OwnedTab): Promise<void> {
  await holdDebugger(tab, {
    purpose: "page.on('worker')",
    setUp(session) {
      if (session.type !== 'worker' || announced.has(session) || !tab.allows(session.url)) return undefined
      announce(tab, session)
      return session.send('Runtime.enable')
    },
    onEvent(session, method, { type, args }: { type: string; args: RemoteObject[] }) {
      if (method === 'Runtime.executionContextCreated') announced.get(session)?.resolve()
      if (method === 'Runtime.consoleAPICalled' && announced.has(session))
        tab.emit('worker', { id: session.id!, is: 'logged', type, text: args.map(textOf).join(' ') })
    },
  })
}

export async function evaluateInWorker(
  tab: OwnedTab,
  { id, expression }: Params<'worker.evaluate'>,
): Promise<Result<'worker.evaluate'>> {
  const gone = new RidealongError('EvaluateFailed', 'could not evaluate in the worker: it has ended')
  const session = attachmentOf(tab).sessions.find((it) => it.id === id)
  const ready = session && announced.get(session)?.promise
  if (!ready) throw gone
  const how = { expression, awaitPromise: true, serializationOptions: { serialization: 'deep' } }
  const outcome = await Promise.race([ready.then(() => session.send<Outcome>('Runtime.evaluate', how)), session.ended])
  if (!outcome) throw gone
  if (!outcome.exceptionDetails) return outcome.result.deepSerializedValue
  throw new RidealongError('EvaluateFailed', `the worker threw ${textOf(outcome.exceptionDetails.exception)}`)
}
