import type { Response } from '../net/playwright/request.ts'
import type { LoadState, Navigated } from '../protocol/commands/tab.ts'
import { RidealongError } from '../protocol/errors.ts'
import { refuseOptions } from './playwright/refusal.ts'
import type { Tab } from './tab.ts'
import { resolveUrl } from './urls.ts'
import { loadStateOf, type NavigationOptions } from './waits.ts'

/** The answer to a navigation's last request. */
export type NavigationResponse = Response

async function responseOf(
  tab: Tab,
  navigated: Navigated | null,
  options?: NavigationOptions,
): Promise<Response | null> {
  if (options?.waitUntil === 'networkidle') await tab.routing.waitForIdle(tab.navigationTimeoutOf(options))
  if (navigated?.status === undefined || navigated.url.startsWith('about:')) return null
  return tab.routing.navigationResponse(navigated.url, navigated.status)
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

/** No extension can reach into a `data:` page, so its content is put into a blank one. */
async function showData(tab: Tab, url: string, how: { waitUntil: LoadState; timeout: number }): Promise<null> {
  const html = await (await fetch(url)).text()
  await tab.send('tab.goto', { url: 'about:blank', ...how })
  await tab.inFrame(
    'world.call',
    { query: [], title: 'show the data', timeout: how.timeout },
    { name: 'setContent', args: html },
  )
  return null
}

export async function goto(tab: Tab, url: string, options?: NavigationOptions): Promise<NavigationResponse | null> {
  refuseOptions(options, { referer: 'Follow a link from that page, or set the header with net.override().' })
  const how = { waitUntil: loadStateOf(options?.waitUntil), timeout: tab.navigationTimeoutOf(options) }
  const [address, fragment] = resolveUrl(url, tab.options.baseURL).split('#')
  if (fragment === undefined || address !== tab.url.split('#')[0]) await askToLeave(tab, `go to ${url}`)
  if (/^data:text\/html[;,]/.test(url)) return showData(tab, url, how)
  const going = tab.send('tab.goto', { url: resolveUrl(url, tab.options.baseURL), ...how })
  return responseOf(tab, await going.catch((error: unknown) => tab.routing.explainNavigation(error)), options)
}

export async function traverse(
  tab: Tab,
  delta: -1 | 0 | 1,
  options?: NavigationOptions,
): Promise<NavigationResponse | null> {
  const how = { waitUntil: loadStateOf(options?.waitUntil), timeout: tab.navigationTimeoutOf(options) }
  await askToLeave(tab, 'leave the page')
  return responseOf(tab, await tab.send('tab.traverse', { delta, ...how }), options)
}
