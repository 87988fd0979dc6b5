/** Carries out commands in one frame. The worker injects it into our own tabs only. */
import { toWireError } from '../../framework/shared/errors.ts'
import type { Reply } from '../../framework/shared/protocol/messages.ts'
import type { ContentRequest } from '../shared/port-messages.ts'
import { handlers } from './commands/handlers.ts'
import { ContentStep } from './commands/step.ts'
import { keepAwake } from './covered/index.ts'
import { openShadowRoots } from './dom/shadow-roots.ts'
import { startInput } from './input/index.ts'
import { relay } from './messaging/link.ts'
import { reportSecretsBehind, reportTypedSecrets } from './messaging/page-secrets.ts'
import { shareCanvasReading } from './scene/query-at.ts'

async function answer(request: ContentRequest): Promise<void> {
  const { id, method, params } = request
  const { signal } = relay.connection
  const step = new ContentStep(request)
  let reply: Reply
  try {
    step.assertWanted()
    reply = { id, result: await handlers[method](params as never, step) }
  } catch (error) {
    reply = { id, error: toWireError(error) }
  }
  // A document that comes back from the back-forward cache has a new port, on which the id means something else.
  if (signal.aborted) return
  relay.reportUrl()
  reportSecretsBehind(method, reply)
  relay.post(reply)
}

relay.connectIfRefused()
openShadowRoots()
shareCanvasReading()
startInput()
keepAwake()
reportTypedSecrets()
relay.listeners.add((message) => {
  if ('method' in message) void answer(message)
})
