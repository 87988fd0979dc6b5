import type { emulationCommands } from '../../../framework/shared/protocol/commands/emulation.ts'
import type { FrameTarget } from '../../../framework/shared/protocol/commands/frame.ts'
import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import { attachmentOf, holdDebugger } from '../debugger/debugger.ts'
import { unresponsive } from '../documents/document-port.ts'
import { withFramePath } from '../documents/frame-routing.ts'
import type { WorkerHandlers } from '../hub/client.ts'
import { deliver } from '../input/frame-messages.ts'
import { guarded } from '../input/guarded.ts'
import { type OwnedTab, TOP_FRAME } from '../tabs/owned-tab.ts'
import { tabOf } from '../tabs/tabs.ts'
import { closeSession, openSession, protocolError, sendInSession } from './cdp-sessions.ts'
import { setCredentials } from './credentials.ts'
import { emulate } from './emulate.ts'
import { evaluateInWorker, watchWorkers } from './workers.ts'

/** A page that hangs answers no command of the debugger's either. */
function inTime<T>(work: Promise<T>, target: Pick<FrameTarget, 'title' | 'timeout'>): Promise<T> {
  const { promise: tooLate, reject } = Promise.withResolvers<never>()
  const timer = setTimeout(() => reject(unresponsive(target)), target.timeout)
  return Promise.race([work, tooLate]).finally(() => clearTimeout(timer))
}

async function tap(tab: OwnedTab, { x, y, modifiers, ...step }: Params<'tab.tap'>): Promise<void> {
  const touch = (type: string, touchPoints: object[]): Promise<unknown> =>
    attachmentOf(tab).withRoot((root) => root.send('Input.dispatchTouchEvent', { type, touchPoints, modifiers }), false)
  await withFramePath(tab, { ...step, query: [] }, async ({ last }) => {
    // Chrome would route the touch into a frame that the run may not act on.
    const event = { type: 'down', x, y, modifiers, button: 'left', buttons: 1, clickCount: 1 } as const
    if (tab.allowOrigins && tab.frames.size > 1) await deliver(tab, TOP_FRAME, [], { type: 'probe', event })
    await guarded(tab, last, { isPointer: true }, async () => {
      // Sent together, or on a busy machine the tap would become a long press.
      await inTime(Promise.all([touch('touchStart', [{ x, y }]), touch('touchEnd', [])]), step)
    })
  })
}

function printToPdf(tab: OwnedTab, { print, ...step }: Params<'tab.pdf'>): Promise<string> {
  return withFramePath(tab, { ...step, query: [] }, async () => {
    const hold = await holdDebugger(tab, { purpose: 'page.pdf()', passive: true })
    try {
      return (await inTime(hold.send<{ data: string }>('Page.printToPDF', print), step)).data
    } catch (error) {
      throw protocolError(`could not ${step.title}`, error)
    } finally {
      await hold.release()
    }
  })
}

export const emulationHandlers: WorkerHandlers<keyof typeof emulationCommands> = {
  'tab.emulate': ({ tab, emulated, purpose }, client) => emulate(tabOf(client, tab), emulated, purpose),
  'tab.credentials': ({ tab, credentials, proxy }, client) => setCredentials(tabOf(client, tab), credentials, proxy),
  'tab.tap': (params, client) => tap(tabOf(client, params.tab), params),
  'tab.pdf': (params, client) => printToPdf(tabOf(client, params.tab), params),
  'worker.watch': ({ tab }, client) => watchWorkers(tabOf(client, tab)),
  'worker.evaluate': (params, client) => evaluateInWorker(tabOf(client, params.tab), params),
  async 'cdp.target'({ tab }, client) {
    const { id } = tabOf(client, tab)
    return (await chrome.debugger.getTargets()).find(({ tabId }) => tabId === id)!.id
  },
  'cdp.open': ({ tab, session }, client) => openSession(tabOf(client, tab), session),
  'cdp.send': (params, client) => sendInSession(tabOf(client, params.tab), params),
  'cdp.close': ({ tab, session }, client) => closeSession(tabOf(client, tab), session),
}
