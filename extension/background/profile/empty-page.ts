import { EMPTY_PAGE_PATH } from '../../../framework/shared/protocol/commands/profile.ts'
import { holdDebugger } from '../debugger/debugger.ts'
import { goto } from '../navigation/navigation.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

const EMPTY_PAGE = {
  responseCode: 200,
  responseHeaders: [{ name: 'Content-Type', value: 'text/html' }],
  // With no icon, Chrome would ask the server for one.
  body: btoa('<link rel="icon" href="data:,">'),
}

/** Shows an empty page of `origin`, in which its storage can be reached. Neither its server nor its worker is asked. */
export async function enterOrigin(tab: OwnedTab, origin: string, timeout: number): Promise<void> {
  const hold = await holdDebugger(tab, {
    purpose: 'the storage of a site that no page shows',
    passive: true,
    setUp: (session) =>
      Promise.all([
        session.send('Network.enable'),
        session.send('Network.setBypassServiceWorker', { bypass: true }),
        session.send('Fetch.enable'),
      ]),
    onEvent(session, method, { requestId }: { requestId: string }) {
      // If this fails, so does the navigation.
      if (method === 'Fetch.requestPaused')
        void Promise.allSettled([session.send('Fetch.fulfillRequest', { requestId, ...EMPTY_PAGE })])
    },
  })
  try {
    await goto(tab, origin + EMPTY_PAGE_PATH, { waitUntil: 'load', timeout })
  } finally {
    await hold.release()
  }
}
