/** Keeps the `Fetch` and `Network` domains of a tab, its frames and its workers in line with its owner's plan. */
import type { InterceptionPlan } from '../../../framework/shared/protocol/net/interception.ts'
import { type DebuggerHold, type DebuggerSession, holdDebugger } from '../debugger/debugger.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { keepAttachments } from './downloads.ts'
import { onRequestPaused, type PausedEvent } from './paused-requests.ts'
import { onNetworkEvent } from './received-bodies.ts'

interface Interception {
  plan: InterceptionPlan
  hold?: DebuggerHold
  /** `Fetch` is never turned off again, which would let go of the requests that still wait for a decision. */
  pauses: boolean
}

/** Kept by the browser's own process, the bodies outlast their page. Requests' bodies come by other ways. */
const BODY_BUFFER = { maxTotalBufferSize: 128 * 1024 * 1024, enableDurableMessages: true, maxPostDataSize: 1 }

const interceptions = new WeakMap<OwnedTab, Interception>()

async function setUp(session: DebuggerSession, { plan, pauses }: Interception): Promise<void> {
  // It serves the person's own tabs too.
  if (session.type === 'service_worker') return
  const sent: unknown[] = [
    session.send('Network.enable', BODY_BUFFER),
    // This also empties the page's memory cache, from which an asset would come without a request.
    pauses && session.send('Network.setCacheDisabled', { cacheDisabled: true }),
    session.send('Network.setCacheDisabled', { cacheDisabled: plan.disablesCache }),
  ]
  // A worker's requests are paused in the session of its frame.
  if (session.type !== 'worker') {
    const patterns: object[] = plan.urls.map((urlPattern) => ({ urlPattern }))
    if (plan.takesDownloads) patterns.push({ resourceType: 'Document', requestStage: 'Response' })
    sent.push(session.send('Network.setBypassServiceWorker', { bypass: plan.bypassesServiceWorkers }))
    if (pauses) sent.push(session.send('Fetch.enable', { patterns }))
  }
  await Promise.all(sent)
}

/** The debugger stays until the tab is released. Calls for one tab come one after another. */
export async function intercept(tab: OwnedTab, plan: InterceptionPlan): Promise<void> {
  const interception = interceptions.get(tab) ?? { plan, pauses: false }
  interceptions.set(tab, interception)
  interception.plan = plan
  interception.pauses ||= plan.urls.length > 0 || plan.takesDownloads
  if (interception.hold) await interception.hold.update()
  else {
    interception.hold = await holdDebugger(tab, {
      purpose: 'a route, a stub, an archive or a download',
      get passive() {
        return interception.plan.passive && !interception.pauses
      },
      setUp: (session) => setUp(session, interception),
      onEvent(session, method, params) {
        if (method === 'Fetch.requestPaused') onRequestPaused(tab, session, params as PausedEvent)
        else onNetworkEvent(tab, session, method, params)
      },
    })
  }
  if (plan.takesDownloads) await keepAttachments(tab)
}
