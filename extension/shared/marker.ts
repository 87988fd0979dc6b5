import { MARKER_NAME, type TabSettings } from '../../framework/shared/protocol/tab-settings.ts'

export function navigationEntry(): PerformanceNavigationTiming | undefined {
  return performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined
}

/**
 * The settings that this document was marked with, or `undefined` in a tab that is not ours. Scripts are registered
 * by URL and not by tab, so this is all that runs in a personal tab.
 *
 * `inherited` gives the settings of a same-origin window, for documents that no server sent.
 */
export function readMarker(inherited: (other: Window) => TabSettings | undefined): TabSettings | undefined {
  try {
    const metric = navigationEntry()?.serverTiming.findLast(({ name }) => name === MARKER_NAME)
    if (metric) return JSON.parse(decodeURIComponent(metric.description)) as TabSettings
    if (window.parent !== window) return inherited(window.parent)
    return opener && location.href === 'about:blank' ? inherited(opener as Window) : undefined
  } catch {
    // The parent or the opener is on another origin, or a site sent a metric of the same name.
    return undefined
  }
}

/** Whether the marker, or the lack of one, is not to be trusted: no server sent this document, or may not have. */
export function mayLackMarker(marked: TabSettings | undefined): boolean {
  if (!location.protocol.startsWith('http')) return !marked
  // Reading `serviceWorker` throws in a sandbox.
  return origin !== 'null' && Boolean(navigator.serviceWorker?.controller)
}

/** Whether this is a tab of a normal window. Ours are popups. */
export function isOrdinaryTab(): boolean {
  return matchMedia('(display-mode: browser)').matches
}

const ASK = 'ridealong:settings?'
const ANSWER = 'ridealong:settings'

/** The content script runs first, and leaves its verdict for the page's world. */
export function offerSettings(settings: TabSettings): void {
  const answer = (): void => void dispatchEvent(new CustomEvent(ANSWER, { detail: JSON.stringify(settings) }))
  addEventListener(ASK, answer, { once: true })
}

export function offeredSettings(): TabSettings | undefined {
  let settings: TabSettings | undefined
  const take = (event: Event): void =>
    void (settings = JSON.parse((event as CustomEvent<string>).detail) as TabSettings)
  addEventListener(ANSWER, take)
  dispatchEvent(new Event(ASK))
  removeEventListener(ANSWER, take)
  return settings
}
