import { FOREVER } from '../../../framework/shared/signal.ts'
import type { PopupRequest, PopupState } from '../../shared/popup-messages.ts'
import { reconnect } from '../hub/connection.ts'
import { status, statusChanged, storeStatus } from '../hub/status.ts'
import { canRunUserScripts } from '../scripts/evaluate.ts'
import { lend, openRequest } from '../tabs/lending.ts'
import { allTabs, tabsChanged } from '../tabs/tabs.ts'
import { closeTabs } from '../windows/windows.ts'

async function obey(request: PopupRequest): Promise<void> {
  if ('lend' in request) return lend(request.request, request.lend)
  if ('takeBack' in request)
    return closeTabs(({ id, lent }) => lent && id === request.takeBack, 'its user has taken it back')
  if ('rename' in request) {
    await storeStatus({ profile: request.rename.trim().slice(0, 60) || 'default' })
    return reconnect()
  }
  await storeStatus({ stopped: request.stop })
  if (request.stop) await closeTabs(() => true, "Stop was pressed in the extension's popup")
}

/** Serves the popup for as long as it is open. A content script cannot pass for it: its origin is the page's. */
export async function acceptPopup(port: chrome.runtime.Port): Promise<void> {
  if (port.sender?.origin !== location.origin) return port.disconnect()
  let open = true
  port.onMessage.addListener((request: PopupRequest) => void obey(request))
  port.onDisconnect.addListener(() => (open = false))

  const userScripts = await canRunUserScripts()
  const show = (): true | undefined => {
    const { connection, problem, profile, stopped } = status
    if (!open) return true
    const request = openRequest()
    port.postMessage({
      connection,
      problem,
      profile,
      stopped,
      userScripts,
      tabs: allTabs().length,
      request: request && { id: request.id, purpose: request.purpose },
      lent: allTabs().flatMap(({ id, lent }) => (lent ? [id] : [])),
    } satisfies PopupState)
    return undefined
  }
  await Promise.all([statusChanged, tabsChanged].map((signal) => signal.until(show, Date.now() + FOREVER)))
}
