import { RidealongError } from '../../../framework/shared/errors.ts'
import { PendingCalls } from '../../../framework/shared/protocol/pending-calls.ts'
import { restoreListeners } from '../../shared/lasting-listeners.ts'
import { refOf } from '../locators/refs.ts'
import { ensureRelay, type Relay } from './relay.ts'

export const relay: Relay = ensureRelay()

/** Calls a hook in the page's own world, synchronously. The page can forge the answer. */
export function callPage(name: string, args?: unknown, element?: Element): unknown {
  return relay.channel.call(name, args, element)
}

/** Answers `link.call` from the page's own world. The page can make such a call too. */
export function answerPage(name: string, handler: (args: never, element?: Element) => unknown): void {
  relay.channel.handle(name, handler)
}

/** Tells the module in the worker that has called `onDocumentMessage(topic)`. */
export function sendToWorker(topic: string, data: unknown): void {
  relay.post({ topic, data })
}

const calls = new PendingCalls()

/** Like `callPage`, for a hook that may answer later. */
export function awaitPage(name: string, args?: unknown, element?: Element): Promise<unknown> {
  return calls.start((id) => {
    if (callPage('begin', { id, name, args }, element) === true) return
    throw new RidealongError('Unsupported', 'this document runs no scripts, as in a sandboxed frame or a PDF')
  }, undefined)
}

answerPage('settle', ({ id, result, error }: { id: number; result?: unknown; error?: string }) =>
  calls.settle({
    id,
    result,
    error: error === undefined ? undefined : { code: 'EvaluateFailed', message: `${error}` },
  }),
)

answerPage('refOf', (_args, element) => element && refOf(element))

for (const topic of ['evaluate.begun', 'evaluate.ended'])
  answerPage(topic, (token: string) => sendToWorker(topic, token))

// The relay and the driver are bundled apart, so each has a list of listeners.
relay.onRestore = restoreListeners
