/**
 * What a service worker answers is no request of the tab to the browser, even if the worker only passes it on. The hooks
 * see the calls of scripts. The page's other loads are known from their timing entries.
 */
import type { ReportOf } from '../../../framework/shared/protocol/net/page-reports.ts'
import { listen, now } from './patch.ts'
import { isBehindWorker, isNetworkUrl, type Tap, withoutFragment, workers } from './tap.ts'

type Type = ReportOf<'load'>['type']

const later = setTimeout.bind(globalThis)
const Observer = PerformanceObserver
const { timeOrigin } = performance

/** Calls are reported by their hooks, and a frame's document by that frame. */
const REPORTED_ELSEWHERE = /^(?:fetch|xmlhttprequest|beacon|iframe|frame)$/

function typeOf({ entryType, initiatorType, name, contentType }: PerformanceResourceTiming): Type {
  if (entryType === 'navigation') return 'document'
  const hints = `${initiatorType} ${contentType} ${/\.\w+$/.exec(new URL(name).pathname)?.[0] ?? ''}`
  if (/^im(?:g|age)|image\/|\.(?:png|jpe?g|gif|webp|avif|svg)$/.test(hints)) return 'image'
  if (/^script|javascript|\.m?js$/.test(hints)) return 'script'
  if (/text\/css|\.css$/.test(hints)) return 'stylesheet'
  if (/font|\.(?:woff2?|[ot]tf)$/.test(hints)) return 'font'
  return /^(?:audio|video)/.test(hints) ? 'media' : 'other'
}

export function hookWorkerLoads(tap: Tap): void {
  function report(entry: PerformanceResourceTiming): void {
    if (!isNetworkUrl(entry.name) || REPORTED_ELSEWHERE.test(entry.initiatorType)) return
    if (entry.name.endsWith('/favicon.ico')) return
    const [time, end] = [timeOrigin + entry.startTime, timeOrigin + Math.max(entry.startTime, entry.responseEnd)]
    const status = entry.responseStatus || undefined
    tap.report({ is: 'load', type: typeOf(entry), method: 'GET', url: withoutFragment(entry.name), time, end, status })
  }

  function reportForm({ formData, destination, defaultPrevented }: NavigateEvent): void {
    // A router that intercepts the form sends it by a call, or not at all.
    if (!formData || defaultPrevented || window.navigation.transition || !isNetworkUrl(destination.url)) return
    const form = Array.from(formData, ([name, value]): [string, string] => [
      name,
      typeof value === 'string' ? value : value.name,
    ])
    const url = withoutFragment(destination.url)
    tap.report({ is: 'load', type: 'document', method: 'POST', url, time: now(), end: now(), form })
  }

  function begin(): void {
    const reportAll = (entries: PerformanceEntryList): void => (entries as PerformanceResourceTiming[]).forEach(report)
    const observer = new Observer((list) => reportAll(list.getEntries()))
    observer.observe({ type: 'resource' })
    // An observer is called when the page is idle, which a page that is left soon may never be.
    const catchUp = (): void => reportAll(observer.takeRecords())
    listen(window, 'pagehide', catchUp)
    if (window.navigation) listen(window.navigation, 'navigate', catchUp)
    if (window.navigation)
      listen<NavigateEvent>(window.navigation, 'navigate', (event) => later(() => reportForm(event)))
  }

  if (isBehindWorker()) {
    // The browser looks ahead in the HTML, so an asset may have loaded before the first script, ours included.
    const early = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type))
    for (const entry of early) report(entry as PerformanceResourceTiming)
    begin()
  } else workers?.addEventListener('controllerchange', begin, { once: true })
}
