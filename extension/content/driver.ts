/** Carries out commands in one frame. The worker injects it into our own tabs only. */
import { toWireError } from '../../framework/protocol/errors.ts'
import type { Reply } from '../../framework/protocol/messages.ts'
import type { ContentRequest } from '../shared/port-messages.ts'
import { keepAwake } from './covered/index.ts'
import { handlers } from './handlers.ts'
import { startInput } from './input/index.ts'
import { relay } from './link.ts'
import { shareCanvasReading } from './scene/query-at.ts'
import { openShadowRoots } from './shadow-roots.ts'
import { ContentStep } from './step.ts'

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
  relay.post(reply)
}

openShadowRoots()
shareCanvasReading()
startInput()
keepAwake()
relay.listeners.add((message) => {
  if ('method' in message) void answer(message)
})
