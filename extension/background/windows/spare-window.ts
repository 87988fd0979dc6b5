/**
 * The window that a throwaway browser holds ready for its next test. Where it can, that is the last test's own, emptied:
 * a new window and the start of its process cost more than a short test does.
 */
import { RidealongError } from '../../../framework/shared/errors.ts'
import type { Size } from '../../../framework/shared/tree/node.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { allTabs, releaseTab } from '../tabs/tabs.ts'
import { closeTab, createWindow, removeTab, type Opened } from './windows.ts'

/** Long enough for the next test file to start. */
const SPARE_MS = 2000
/** A page that has not left by then may hang. */
const LEAVING_MS = 2000
/** So that no process lives long enough for the leaks of its pages to count. */
const MAX_USES = 50

let spare: { window: Promise<Opened | undefined>; used: boolean } | undefined
let lastViewport: Size | undefined
let uses = 0
let retiring: Promise<void> | undefined
/** A process that hangs may outlive its tab, as the host of a worker, and would hold up the site's later pages. */
let hasHung = false

/** The spare is closed if no test comes for it. */
export function offerSpare(): void {
  const offered = spare
  setTimeout(() => {
    if (spare !== offered) return
    spare = undefined
    void offered?.window.then((window) => window && removeTab(window.tab))
  }, SPARE_MS)
}

export function takeSpare(viewport: Size): Promise<Opened | undefined> | undefined {
  const taken = spare
  ;[spare, lastViewport] = [undefined, viewport]
  if (allTabs().length === 0) uses = taken?.used ? uses + 1 : 1
  return taken?.window
}

/** Has the page go to `about:blank` by itself: any other way there leads to another process. Gives whether it has. */
async function leave({ id }: OwnedTab): Promise<boolean> {
  const { promise: left, resolve } = Promise.withResolvers<boolean>()
  const onCommitted = ({ tabId, frameId, url }: chrome.webNavigation.WebNavigationFramedCallbackDetails): void => {
    if (tabId === id && frameId === TOP_FRAME) resolve(url === 'about:blank')
  }
  const giveUp = setTimeout(() => {
    hasHung = true
    resolve(false)
  }, LEAVING_MS)
  chrome.webNavigation.onCommitted.addListener(onCommitted)
  const func = (): void => (location as unknown as { replace(url: string): void }).replace('about:blank')
  // This is refused on an error page, and on the first blank one.
  chrome.scripting.executeScript({ target: { tabId: id }, func, injectImmediately: true }).catch(() => resolve(false))
  return left.finally(() => {
    clearTimeout(giveUp)
    chrome.webNavigation.onCommitted.removeListener(onCommitted)
  })
}

async function retire(tab: OwnedTab, reason: string): Promise<void> {
  const window = await chrome.windows.get(tab.windowId).catch(() => undefined)
  const isAsMade = window?.state === 'normal' && !window.focused && !tab.hadRealInput
  if (!tab.client.throwaway || !isAsMade || uses >= MAX_USES || tab.closedBecause !== undefined)
    return closeTab(tab, reason)
  const [, left] = await Promise.all([releaseTab(tab, reason), leave(tab)])
  if (left && !spare) spare = { window: Promise.resolve({ tab: tab.id, window: tab.windowId }), used: true }
  else await removeTab(tab.id)
}

/** Ends a test's use of its first window, and keeps that as the spare if it is as it was made. */
export function retireTab(tab: OwnedTab, reason: string): Promise<void> {
  return (retiring = retire(tab, reason))
}

/** Closes every tab but the spare, or opens one. Gives whether the spare has been used. */
export async function leaveOnlySpare(): Promise<boolean> {
  await retiring
  if (hasHung) throw new RidealongError('PageUnresponsive', 'a page of the last test did not end')
  const kept = await spare?.window
  const strays = (await chrome.tabs.query({})).filter(({ id }) => id !== kept?.tab)
  await Promise.allSettled(strays.map(({ id }) => chrome.tabs.remove(id!)))
  if (lastViewport) spare ??= { window: createWindow(lastViewport).catch(() => undefined), used: false }
  return spare?.used ?? false
}
