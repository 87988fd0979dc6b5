/** Reloading a form's answer sends the form again. Chrome asks first, in a dialog that takes the person's keyboard. */
import { RidealongError } from '../../../framework/shared/errors.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks, findTab } from '../tabs/tabs.ts'

interface Details {
  tabId: number
  frameId: number
  url: string
}

const stops = new WeakMap<OwnedTab, () => void>()
const showsAnswer = new WeakSet<OwnedTab>()

const withoutFragment = (url: string): string => url.split('#')[0]!

function watch(tab: OwnedTab): () => void {
  const { onCommitted, onErrorOccurred, onHistoryStateUpdated } = chrome.webNavigation
  const isTop = ({ tabId, frameId }: Details): boolean => findTab(tabId) === tab && frameId === TOP_FRAME
  let posted: string | undefined
  // This comes again for each redirect, which mostly turns the method into GET.
  const requested = ({ method, url }: { method: string; url: string }): undefined => {
    posted = method === 'POST' ? withoutFragment(url) : undefined
  }
  const arrived = (details: Details & { error?: string }): void => {
    if (!isTop(details)) return
    if (details.error === 'net::ERR_ABORTED') return
    if (posted === withoutFragment(details.url)) showsAnswer.add(tab)
    else showsAnswer.delete(tab)
  }
  // Chrome forgets the form when the page rewrites its entry.
  const rewritten = (details: Details): void => {
    if (isTop(details)) showsAnswer.delete(tab)
  }
  chrome.webRequest.onBeforeRequest.addListener(requested, {
    urls: ['<all_urls>'],
    tabId: tab.id,
    types: ['main_frame'],
  })
  for (const event of [onCommitted, onErrorOccurred]) event.addListener(arrived)
  onHistoryStateUpdated.addListener(rewritten)
  return () => {
    chrome.webRequest.onBeforeRequest.removeListener(requested)
    for (const event of [onCommitted, onErrorOccurred]) event.removeListener(arrived)
    onHistoryStateUpdated.removeListener(rewritten)
  }
}

export function assertMayReload(tab: OwnedTab): void {
  if (!showsAnswer.has(tab)) return
  throw new RidealongError(
    'Unsupported',
    'could not reload: the page is the answer to a form, which a reload would send again, as you',
    'To load its address anew, call page.goto(page.url()).',
    'To send the form again on purpose, call page.evaluate(() => location.reload()).',
  )
}

addTabHooks({
  adopted(tab) {
    // A launched browser sends it without asking.
    if (!tab.client.throwaway) stops.set(tab, watch(tab))
  },
  released: (tab) => stops.get(tab)?.(),
})
