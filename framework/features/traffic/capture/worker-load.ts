/** A document or an asset that a page behind a service worker has loaded, as far as the page can tell. */
import { realUrl } from '../../../shared/protocol/net/mirror.ts'
import type { ReportOf } from '../../../shared/protocol/net/page-reports.ts'
import type { Exchange } from './exchange.ts'
import type { TrafficLog } from './traffic-log.ts'
import { BODY_NOT_SHOWN } from './wire-request.ts'

/** The page times its loads by a steady clock, which drifts from the browser's. */
const CLOCK_SLACK_MS = 100

export function listWorkerLoad(log: TrafficLog, tab: number, frame: number, report: ReportOf<'load'>): void {
  const { type, method, status, form } = report
  const [url, start, end] = [realUrl(report.url), Math.floor(report.time), Math.ceil(report.end)]
  if (start < log.clearedAt) return
  const since = log.requests.findLastIndex((it) => it.start < start - CLOCK_SLACK_MS) + 1
  const alike = log.requests.slice(since).filter((it) => it.tab === tab && it.url === url)
  // The worker has left it to the browser, which has reported it.
  if (alike.some((it) => !it.behindWorker && !it.hooked)) return

  const isUnanswered = (it: Exchange): boolean => it.frame === frame && it.method === 'POST' && it.status === undefined
  const posted = type === 'document' && !form ? alike.findLast(isUnanswered) : undefined
  const exchange = posted ?? log.begin({ tab, frame, type, method, url, start })
  exchange.behindWorker = true
  if (form) exchange.requestBody.setForm(form)
  else exchange.requestBody.close()
  exchange.responseBody.close('unseen', BODY_NOT_SHOWN)
  if (status !== undefined) log.respond(exchange, status, '', end)
  log.end(exchange, end)
}
