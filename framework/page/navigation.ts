import type { Navigated } from '../protocol/commands/tab.ts'
import { RidealongError } from '../protocol/errors.ts'
import type { Tab } from './tab.ts'
import { resolveUrl } from './urls.ts'
import { loadStateOf, type NavigationOptions } from './waits.ts'

/** The answer to a navigation's last request. */
export interface NavigationResponse {
  url(): string
  status(): number
  ok(): boolean
}

function responseOf(navigated: Navigated | null): NavigationResponse | null {
  if (navigated?.status === undefined || navigated.url.startsWith('about:')) return null
  const { url, status } = navigated
  return { url: () => url, status: () => status, ok: () => status >= 200 && status < 300 }
}

async function askToLeave(tab: Tab, title: string): Promise<void> {
  if ((await tab.dialogs?.mayLeave()) !== false) return
  throw new RidealongError(
    'NavigationFailed',
    `could not ${title}: net::ERR_ABORTED`,
    'Its beforeunload dialog was dismissed.',
  )
}

export async function close(tab: Tab, runBeforeUnload: boolean): Promise<void> {
  if (!runBeforeUnload || tab.closed || (await tab.dialogs?.mayLeave(true)) !== false) await tab.close()
}

export async function goto(tab: Tab, url: string, options?: NavigationOptions): Promise<NavigationResponse | null> {
  const how = { waitUntil: loadStateOf(options?.waitUntil), timeout: tab.navigationTimeoutOf(options) }
  await askToLeave(tab, `go to ${url}`)
  return responseOf(await tab.send('tab.goto', { url: resolveUrl(url, tab.options.baseURL), ...how }))
}

export async function traverse(
  tab: Tab,
  delta: -1 | 0 | 1,
  options?: NavigationOptions,
): Promise<NavigationResponse | null> {
  const how = { waitUntil: loadStateOf(options?.waitUntil), timeout: tab.navigationTimeoutOf(options) }
  await askToLeave(tab, 'leave the page')
  return responseOf(await tab.send('tab.traverse', { delta, ...how }))
}
